"""Deals with the values of a Python config that only running it would give."""

from collections.abc import Container, Sequence
from typing import Any

from pydantic_core import ErrorDetails

from .._findings.finding import Code, Problem
from .._formats.documents import COMPUTED, UNKNOWN_KEYS, value_at
from .._outline.outline import Outline
from .error_types import EXTRA
from .opaque import is_opaque

NEVER_RUN = Problem(
    Code.MODEL_ERROR, "the value is computed, and a config is never run", value=COMPUTED
)


def left_to_import(outline: Outline, data: dict[Any, Any]) -> dict[Any, Any]:
    """Give a computed value to each field that `from base import *` may set."""
    fields = list(outline.root_fields())
    if not fields:  # The type is a dict, say, which would read any name.
        return {UNKNOWN_KEYS: COMPUTED}
    unwritten = {}
    for field in fields:
        keys = [path[0] for path in field.paths]
        if data.keys().isdisjoint(keys):
            unwritten[keys[0]] = COMPUTED
    return unwritten


def imported_extras(
    errors: Sequence[ErrorDetails], data: Any, *imported: Container[object]
) -> set[str | int]:
    """Return the extra keys that are only imported names, and so are not meant as settings."""
    extras = set()
    for error in errors:
        if error["type"] in EXTRA:
            name = error["loc"][-1]
            if any(name in names for names in imported) and data.get(name) is COMPUTED:
                extras.add(name)
    return extras


def blaming_computed(problem: Problem, data: Any) -> Problem:
    """If a computed value caused a problem in a document, say that in its place."""
    if problem.on_key and problem.path[-1] != UNKNOWN_KEYS:
        return problem  # An extra key is wrong whatever its value.
    written = value_at(data, problem.path[1:])
    # A list that has `*more` is cut off there, and ends in a computed value.
    is_cut_off = type(written) is list and len(written) > 0 and written[-1] is COMPUTED
    if is_opaque(written) or is_cut_off:
        return NEVER_RUN._replace(path=problem.path, spelling=problem.spelling)
    return problem
