"""What to say of a path that matches nothing: the key that it was most likely meant to match."""

from typing import Any

from ..._display import show_path
from ..._explain.hints import looks_like_a_mode
from ..._explain.likeness import closest, meant_to_be, similar
from ..._findings import Code, Problem
from ..._formats.config import Config, entries
from ..._spelling import Spelling
from .jsonpath import JsonPath


def no_match(at: JsonPath, spelling: Spelling[Any], config: Config) -> Problem:
    """Another key is suggested only if it holds something like a mode: `model` is no `mode`."""
    reason = "" if config.documents else ": the file is empty"
    problem = Problem(Code.NO_MATCH, f"nothing matches {at.text}{reason}")
    found = [
        ((*parent, key), key, value)
        for parent, key, value in entries(config.documents)
        if isinstance(key, str) and key.isprintable()
    ]
    first_paths = {key: path for path, key, _ in reversed(found)}

    for name in at.names:
        for key in similar(name, first_paths.keys() - {name}):
            for path, value in at.renamed(name, key).find(config.documents):
                if looks_like_a_mode(spelling, value):
                    # A key that only a filter reads is not on the path, so point at its first use.
                    path = path[: path.index(key) + 1] if key in path else first_paths[key]
                    return problem._replace(hint=meant_to_be(key, name), path=path, on_key=True)

    near = closest(at.names[-1], first_paths) if at.names else []
    for path, key, value in found:
        if key in near and looks_like_a_mode(spelling, value):
            return problem._replace(hint=f"the file has {show_path(path)}")
    return problem
