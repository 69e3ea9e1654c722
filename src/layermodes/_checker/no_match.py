"""What to say of a path that matches nothing: the key that it was most likely meant to match."""

from .._display import show_path
from .._explain.likeness import closest, meant_to_be, similar
from .._findings import Code, Path, Problem
from .._formats.config import Config
from .jsonpath import JsonPath


def no_match(at: JsonPath, config: Config) -> Problem:
    reason = "" if config.documents else ": the file is empty"
    problem = Problem(Code.NO_MATCH, f"nothing matches {at.text}{reason}")
    keys: dict[str, Path] = {}
    for parent, key, _ in config.entries():
        if isinstance(key, str) and key not in keys and key.isprintable():
            keys[key] = (*parent, key)

    for name in at.names:
        for key in similar(name, keys.keys() - {name}):
            for path, _ in at.renamed(name, key).find(config.documents):
                # A key that only a filter reads is not on the path, so point at its first use.
                path = path[: path.index(key) + 1] if key in path else keys[key]
                return problem._replace(hint=meant_to_be(key, name), path=path, on_key=True)

    if at.names and (near := closest(at.names[-1], keys)):
        return problem._replace(hint=f"the file has {show_path(keys[near[0]])}")
    return problem
