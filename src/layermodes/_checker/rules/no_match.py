"""The problem of a path that matches nothing, with the key that it may have been meant to match."""

from typing import Any

from ..._explain.hints import looks_like_a_mode
from ..._explain.likeness import closest, meant_to_be
from ..._findings import Code, Problem
from ..._formats.config import Config, entries
from ..._spelling import Spelling
from .jsonpath import JsonPath


def no_match(at: JsonPath, spelling: Spelling[Any], config: Config) -> Problem:
    """Suggest another key only if it holds something like a mode: `model` is no `mode`."""
    reason = "" if config.documents else ": the file is empty"
    problem = Problem(Code.NO_MATCH, f"nothing matches {at.text}{reason}")
    for name in at.names[-1:]:
        found = [entry for entry in entries(config.documents) if entry[1] != name]
        near = closest(name, {key for _, key, _ in found if isinstance(key, str)})
        for parent, key, value in found:
            if key in near and looks_like_a_mode(spelling, value):
                hint = meant_to_be(str(key), name)
                return problem._replace(hint=hint, path=(*parent, key), on_key=True)
    return problem
