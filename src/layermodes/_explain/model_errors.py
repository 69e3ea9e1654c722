"""From pydantic's errors to the mistakes in a file.

An error's `loc` is not a path: a union adds a label for each member that it tried, with that
member's errors, and a field may go by its name where the file has its alias.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pydantic_core import ErrorDetails

from .._display import MESSAGE_WIDTH, clip, show
from .._findings import Code, Path, Problem
from .hints import placeholder_hint
from .likeness import closest, did_you_mean, meant_to_be
from .model_outline import Outline
from .verdicts import refusal

_KEY_MARK = "[key]"
_MISSING = ("missing", "missing_argument")
_EXTRA = ("extra_forbidden", "unexpected_keyword_argument")
_FROM_VALIDATORS = ("value_error", "assertion_error")
_MODE_CODES = (Code.INVALID_MODE, Code.UNSUPPORTED_MODE)


class Mistake(NamedTuple):
    error: ErrorDetails
    labels: frozenset[int]
    """The indices in the error's `loc` that are union labels."""
    value: Any
    problem: Problem


def mistakes(errors: Iterable[ErrorDetails], data: Any, outline: Outline) -> list[Mistake]:
    """One for each thing to change in the file."""
    causes = (error for error in errors if error["type"] != "default_factory_not_called")
    found = _likeliest([_explain(error, data, outline) for error in causes], 0)
    # A misspelt key is both missing and extra, and a tuple is too short once its items fail.
    misspelt = {m.problem.path for m in found if m.problem.on_key and m.error["type"] in _MISSING}
    parents = {m.problem.path[:-1] for m in found if m.problem.path}
    return [
        mistake
        for mistake in found
        if not (mistake.error["type"] in _EXTRA and mistake.problem.path in misspelt)
        and not (mistake.error["type"] == "too_short" and mistake.problem.path in parents)
    ]


def _explain(error: ErrorDetails, data: Any, outline: Outline) -> Mistake:
    loc, kind = error["loc"], error["type"]
    on_key = _KEY_MARK in loc
    path, value, passed = _trace(error, data, outline)
    if on_key and path:
        value = path[-1]
    labels = frozenset(
        index
        for index in passed
        if isinstance(step := loc[index], str) and step != _KEY_MARK and not outline.is_field(step)
    )

    spelling = outline.spelling_for(error.get("ctx", {}))
    message, hint = clip(error["msg"], MESSAGE_WIDTH), None
    if spelling and kind in _MODE_CODES:
        problem = refusal(spelling, value, spelling.table, Code(kind), message)
        return Mistake(error, labels, value, problem._replace(path=path, on_key=on_key))

    if kind in _MISSING and loc:
        message = f"the model needs {show(loc[-1])}, which is missing"
        others = value.keys() - outline.keys if isinstance(value, dict) else ()
        if near := closest(str(loc[-1]), sorted(others)):
            path, on_key, hint = (*path, near[0]), True, meant_to_be(near[0], loc[-1])
    elif kind in _EXTRA and loc:
        message, on_key = f"the model has no field {show(loc[-1])} here", True
        hint = did_you_mean(str(loc[-1]), outline.keys - {loc[-1]})
    elif kind == "union_tag_invalid" and isinstance(value, dict):
        if tags := [key for key in value if repr(key) in error["ctx"]["discriminator"]]:
            path, value = (*path, tags[0]), value[tags[0]]
    elif not isinstance(value, dict | list):
        message, hint = f"{message}, found {show(value)}", placeholder_hint(value)
    return Mistake(error, labels, value, Problem(Code.MODEL_ERROR, message, hint, path, on_key))


class _Trace(NamedTuple):
    path: Path
    value: Any
    passed: tuple[int, ...]
    """The indices in `loc` that lead nowhere in the data."""


def _trace(error: ErrorDetails, data: Any, outline: Outline) -> _Trace:
    """Follow `loc` through the data.

    A label can be a key as well, so prefer the way that ends at the error's input. There is
    none if a validator has changed the input; then take the first, which follows every key.
    """
    loc = error["loc"]
    tried: set[tuple[int, Path]] = set()

    def ways(index: int, at: _Trace) -> Iterator[_Trace]:
        if (index, at.path) in tried:
            return
        tried.add((index, at.path))
        if index == len(loc):
            yield at
            return
        if _KEY_MARK not in loc[:index]:
            for steps, value in outline.follow(at.value, loc[index]):
                yield from ways(index + 1, _Trace(at.path + steps, value, at.passed))
        yield from ways(index + 1, at._replace(passed=(*at.passed, index)))

    def ends_at_input(way: _Trace) -> bool:
        found = way.path[-1] if _KEY_MARK in loc and way.path else way.value
        return type(found) is type(error["input"]) and bool(found == error["input"])

    others = ways(0, _Trace((), data, ()))
    first = next(others)
    return first if ends_at_input(first) else next(filter(ends_at_input, others), first)


def _likeliest(found: list[Mistake], depth: int) -> list[Mistake]:
    """Of each union's members, keep the mistakes of the one that the file most likely meant."""
    if len(found) == 1:
        return found
    groups: dict[Path, list[Mistake]] = defaultdict(list)
    for mistake in found:
        groups[mistake.error["loc"][depth : depth + 1]].append(mistake)

    kept, members = [], []
    for step, group in groups.items():
        if not step:  # Members can share a label.
            kept.append(min(group, key=lambda mistake: _misfit([mistake], depth)))
        elif depth in group[0].labels:
            members.append(_likeliest(group, depth + 1))
        else:
            kept += _likeliest(group, depth + 1)
    if not members:
        return kept
    best, *others = sorted(members, key=lambda member: _misfit(member, depth))
    return kept + [_with_literals(mistake, others) for mistake in best]


def _with_literals(mistake: Mistake, others: list[list[Mistake]]) -> Mistake:
    """In `ScaleMode | Literal["auto"]`, the modes are not all that may be written."""
    code, message = mistake.problem[:2]
    for other, *_ in others if code in _MODE_CODES else ():
        if other.error["type"] == "literal_error" and other.problem.path == mistake.problem.path:
            message += f"; the field also takes {other.error['ctx']['expected']}"
    return mistake._replace(problem=mistake.problem._replace(message=message))


def _misfit(member: list[Mistake], depth: int) -> tuple[int, ...]:
    """How badly a union's member fits, with the surest sign first."""
    kinds = [mistake.error["type"] for mistake in member]
    fails_whole = all(m.labels.issuperset(range(depth, len(m.error["loc"]))) for m in member)
    return (
        fails_whole and kinds[0] not in _FROM_VALIDATORS,  # The value has another shape.
        kinds.count("literal_error"),  # Most often the field that tells the members apart.
        sum(kind in _MISSING + _EXTRA for kind in kinds),
        len(member),
        sum(kind not in _MODE_CODES for kind in kinds),
        sum(m.problem.hint is None and m.problem.code != Code.UNSUPPORTED_MODE for m in member),
    )
