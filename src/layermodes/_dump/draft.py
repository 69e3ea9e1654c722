"""Turns a value into the document that `dump` writes.

Only pydantic's JSON has the dialects' spellings, so the document starts as that. But JSON quotes
integer keys, lists a set in any order, and lacks infinity and dates. The value gives those back.
"""

import json
import math
from bisect import bisect_left
from collections.abc import Callable, Mapping, Set
from datetime import date, time
from enum import Enum
from functools import partial
from typing import Any, NamedTuple, TypeGuard

from pydantic_core import PydanticSerializationError

from .._findings.display import show_path
from .._findings.finding import FullPath
from .._formats import JSON, TOML, YAML, Format
from .._formats.documents import other_form, value_at
from .._formats.toml import Moment
from .._json.codec import WRONG_MODE, to_json
from .._load.parts import as_segment, parts_of, unwrapped
from .._load.reader import ModelReader
from .._load.sources import sources
from .._load.tags import Tags
from .._types.enum_bases import Mode
from .._types.spelling import REFUSALS
from .._types.values import set_order

_NOT_FINITE = (None, "Infinity", "-Infinity", "NaN")
"""What pydantic may write for a float that JSON lacks."""


class Loss(Exception):
    """Says why a value cannot be saved. It shows no value but a mode's: any may be a password."""


class Target(NamedTuple):
    """Says how a value is written, and how its file is read back."""

    type: object
    model: ModelReader
    format: Format
    tags: Tags
    round_trip: bool = False
    """pydantic's option, which leaves out the computed fields."""


class Draft(NamedTuple):
    value: object
    data: Any
    refused_modes: dict[Mode, str]
    """The members that some field's dialect could not write, each with the reason."""


def draft_of(value: object, target: Target) -> Draft:
    """Make the document for a value. Raises `Loss`."""
    # pydantic's warnings quote values. Reading the text back finds all that they would.
    write = partial(to_json, value, target.type, warnings=False, round_trip=target.round_trip)
    refusals: list[tuple[object, str]] = []
    token = REFUSALS.set(refusals)
    try:
        documents = [json.loads(write(), object_pairs_hook=_mapping)]
    except PydanticSerializationError as error:
        reason = refusals[-1][1] if WRONG_MODE in str(error) and refusals else None
        raise _unwritable(value, write, reason) from None
    finally:
        REFUSALS.reset(token)
    _restore(value, documents, (0,), target)
    modes = {member: reason for member, reason in refusals if isinstance(member, Mode)}
    return Draft(value, documents[0], modes)


class _Merged(dict[str, Any]):
    """A JSON object that had a key twice."""


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    return mapping if len(mapping) == len(pairs) else _Merged(mapping)


def _restore(value: object, documents: list[Any], at: FullPath, target: Target) -> None:
    """Give the data at a path what JSON has dropped from its value."""
    model, format = target.model, target.format
    parts = list(sources(model.outline, value, value_at(documents, at), at))
    for path, data, part in reversed(parts):  # Inner parts first, since a key may change.
        if isinstance(data, _Merged):
            cause = 'has keys that would merge, as 1 and "1" do; give them one type'
            raise Loss(f"{show_path(path)} {cause}")
        if isinstance(part, Set) and type(data) is list and len(data) == len(part):
            for index, member in enumerate(part):
                _restore(member, documents, (*path, index), target)
            data.sort(key=set_order)
        elif isinstance(part, Mapping) and type(data) is dict and any(map(_is_number, part)):
            for key in list(data) if format is YAML else ():
                number = None if key in part else other_form(key)
                data[key if number is None else number] = data.pop(key)
        elif is_not_finite(part) and data in _NOT_FINITE and format is not JSON:
            value_at(documents, path[:-1])[path[-1]] = float(part)
        elif format is TOML and _is_written_as_a_moment(part, data):
            value_at(documents, path[:-1])[path[-1]] = Moment(part.isoformat())


def _is_written_as_a_moment(value: object, data: object) -> bool:
    """Tell whether a date or a time has its ISO text. TOML has no time with a zone."""
    if not isinstance(value, date | time) or (isinstance(value, time) and value.tzinfo):
        return False
    return isinstance(data, str) and data.replace("Z", "+00:00") == value.isoformat()


def is_not_finite(value: object) -> TypeGuard[float]:
    return isinstance(value, float) and not math.isfinite(value)


def _is_number(key: object) -> bool:
    """Tell whether a key is a number, or a mode that a dialect may spell as one."""
    key = unwrapped(key)
    return isinstance(key, int | Mode) or (isinstance(key, Enum) and isinstance(key.value, int))


def _unwritable(value: object, write: Callable[..., bytes], reason: str | None) -> Loss:
    """Find the part that pydantic cannot write. Its error has no path, so search by bisection."""
    path: list[Any] = []

    def fails(names: list[Any]) -> bool:
        include: Any = set(names)
        for name in reversed(path):
            include = {name: include}
        try:
            write(include=include)
        except PydanticSerializationError:
            return True
        return False

    seen = set()
    while id(value) not in seen:  # A value may hold itself.
        seen.add(id(value))
        parts = dict(parts_of(unwrapped(value)))
        names = list(parts)
        first = bisect_left(range(len(names)), True, key=lambda last: fails(names[: last + 1]))
        if first < len(names):
            path.append(names[first])
            value = parts[names[first]]
    place = show_path((0, *map(as_segment, path)))
    if reason:
        return Loss(f"{place} has a wrong mode: {reason}")
    return Loss(
        f"{place} is of type {type(value).__name__}, and is not JSON serializable there; "
        "give the field another value, or a serializer that accepts this one"
    )
