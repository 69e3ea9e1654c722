"""Turns pydantic's errors into problems at the right places in a document."""

from collections.abc import Sequence
from functools import cache
from typing import Any, get_args

from pydantic_core import ErrorDetails, core_schema

from .._explain.hints import placeholder_hint
from .._explain.likeness import closest, did_you_mean, meant_to_be
from .._explain.messages import explain_error
from .._findings.display import MESSAGE_WIDTH, clip, show
from .._findings.finding import Code, Problem
from .._formats.documents import keys_in
from .._types.values import is_value
from .outline import Outline
from .trace import KEY_MARK, Trace, Tracer, is_about_a_key
from .unions import EXTRA, FROM_VALIDATORS, MISSING, MODE_CODES, Candidate, likeliest, thinned

PYDANTICS_OWN = set(get_args(core_schema.ErrorType)) - set(FROM_VALIDATORS)
"""The types of error whose wording is pydantic's, and no validator's."""


def problems_in(data: Any, errors: Sequence[ErrorDetails], outline: Outline) -> list[Problem]:
    """Return one problem for each thing to change. Their paths start at the root of `data`."""
    keys = cache(lambda: keys_in(data))
    # pydantic does not call a default's factory after an error, and counts that as another.
    causes = [error for error in errors if error["type"] != "default_factory_not_called"]
    causes = thinned(causes, lambda name: _may_be_label(name, outline) and name not in keys())
    tracer = Tracer(data, outline)
    found = likeliest([_candidate(error, tracer.trace(error), outline) for error in causes])

    # pydantic reports a misspelt key twice, as a missing field and as an extra one.
    misspelt = {m.problem.path for m in found if m.problem.on_key and m.error["type"] in MISSING}
    # It also leaves the refused items out of a tuple, and then finds the tuple too short.
    parents = {m.problem.path[:-1] for m in found if m.problem.path}
    return [
        problem
        for problem, error, _ in found
        if not (error["type"] in EXTRA and problem.path in misspelt)
        and not (error["type"] == "too_short" and problem.path in parents)
    ]


def _may_be_label(segment: str | int, outline: Outline) -> bool:
    return isinstance(segment, str) and segment != KEY_MARK and not outline.is_field(segment)


def _candidate(error: ErrorDetails, trace: Trace, outline: Outline) -> Candidate:
    labels = frozenset(i for i in trace.unused if _may_be_label(error["loc"][i], outline))
    return Candidate(_explain(error, trace, outline), error, labels)


def _explain(error: ErrorDetails, trace: Trace, outline: Outline) -> Problem:
    loc, kind = error["loc"], error["type"]
    path, on_key = trace.path, is_about_a_key(error)
    value = trace.value if trace.is_sure else error["input"]
    message, hint = clip(error["msg"], MESSAGE_WIDTH), None

    if kind in MODE_CODES and (spelling := outline.spelling_for(error.get("ctx", {}))):
        if not trace.is_sure and is_value(trace.value) and trace.value in spelling.members:
            path = path[:-2]  # A validator has moved things, so do not point at a good value.
        problem = explain_error(spelling, value, spelling.table, Code(kind), message)
        field = spelling if trace.is_sure else None
        return problem._replace(path=path, on_key=on_key, value=value, spelling=field)

    if kind in MISSING and loc:
        message = f"the model needs {show(loc[-1])}, which is missing"
        if key := _misspelt_key(loc[-1], trace.value, outline):
            path, on_key, hint = (*path, key), True, meant_to_be(key, loc[-1])
    elif kind in EXTRA and loc:
        message, on_key = f"the model has no field {show(loc[-1])} here", True
        hint = None if type(value) is dict else did_you_mean(str(loc[-1]), outline.keys - {loc[-1]})
    elif kind == "union_tag_invalid" and isinstance(trace.value, dict):
        if tags := [key for key in trace.value if repr(key) in error["ctx"]["discriminator"]]:
            path, value = (*path, tags[0]), trace.value[tags[0]]
    elif not isinstance(value, dict | list):
        message, hint = f"{message}, found {show(value)}", placeholder_hint(value)
    return Problem(Code.MODEL_ERROR, message, hint, path, on_key, value=value, error=error)


def _misspelt_key(field: str | int, mapping: object, outline: Outline) -> str | None:
    if not isinstance(mapping, dict):
        return None
    # `model: {...}` is not a typo of a field `mode`.
    unread = mapping.keys() - outline.keys
    others = (key for key in unread if isinstance(key, str) and type(mapping[key]) is not dict)
    return next(iter(closest(str(field), sorted(others))), None)
