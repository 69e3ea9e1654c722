"""Turns a value into the document that `dump` writes, which is called its *draft*.

Only pydantic's JSON has the dialects' spellings, so the document starts as that. But JSON quotes
integer keys, lists a set in any order, and lacks infinity and dates. The value gives those back.
"""

import math
import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from datetime import date, time
from enum import Enum
from functools import partial
from typing import Any, NamedTuple, TypeGuard

from pydantic_core import PydanticSerializationError

from .._findings.finding import FullPath
from .._formats import JSON, TOML, YAML, Format
from .._formats.documents import ABSENT, ROOT, SCALARS, other_form
from .._formats.json import JsonFile
from .._formats.parsed_file import Unreadable
from .._json.codec import to_json
from .._json.error_texts import is_about_a_mode
from .._load.reader import ModelReader
from .._load.tags import Tags
from .._outline.outline import Outline
from .._outline.parts import SEQUENCES, as_segment, parts_of, unwrapped
from .._types.enum_bases import Mode
from .._types.spelling import REFUSALS
from .._types.values import set_order
from .refusals import Refusal, lossy

UNWRITABLE = f"unwritable {os.urandom(8).hex()}"
"""What a draft has for an object that pydantic cannot write. No file ever gets it."""

_NOT_FINITE = (None, "Infinity", "-Infinity", "NaN")
"""What pydantic may write for a float that JSON lacks."""


class Moment(str):
    """The ISO text of a date or a time, which TOML writes without quotes."""


class Target(NamedTuple):
    """Says how a value is written, and how its file is read back."""

    model: ModelReader
    format: Format
    tags: Tags
    as_input: bool = False
    """Whether to write only what the model reads, and so to leave out the computed fields."""


class Draft(NamedTuple):
    """Holds a value, and the document that stands for it."""

    value: object
    text: bytes
    """The value's JSON, as pydantic wrote it."""
    data: Any
    refused_modes: dict[Mode, str]
    """The members that some field's dialect could not write, each with the reason."""


def draft_of(value: object, target: Target) -> Draft:
    """Make the document for a value. Raises `Refusal`."""
    write = _writer(value, target)
    refusals: list[tuple[object, str]] = []
    token = REFUSALS.set(refusals)
    try:
        text = write()
    except PydanticSerializationError as error:
        is_a_wrong_mode = is_about_a_mode(error) and bool(refusals)
        reason = refusals[-1][1] if is_a_wrong_mode else None
        raise _failed(value, write, reason) from None
    finally:
        REFUSALS.reset(token)

    try:
        parsed = JsonFile(text.decode())
    except Unreadable as error:
        raise lossy(ROOT, f"is past a limit: {error.finding('', is_secret=True).message}") from None
    if parsed.repeats:
        cause = 'has keys that would merge, as 1 and "1" do; give them one type'
        raise lossy(parsed.repeats[0].path[:-1], cause)
    modes = {member: reason for member, reason in refusals if isinstance(member, Mode)}
    return Draft(value, text, _restored(value, parsed.documents[0], target), modes)


def is_written_as(value: object, draft: Draft, target: Target) -> bool:
    """Tell whether a value has the JSON of a draft. That is much faster than to make its own."""
    try:
        return _writer(value, target)() == draft.text
    except PydanticSerializationError:
        return False


def _writer(value: object, target: Target) -> Callable[..., bytes]:
    return partial(
        to_json,
        value,
        target.model.type,
        target.model.serde,
        round_trip=target.as_input,
        fallback=lambda _: UNWRITABLE,
        warnings=False,  # They quote values. Reading the text back finds all that they would.
    )


def drafted_keys(outline: Outline, value: object, names: Iterable[Any], draft: Any) -> list[Any]:
    """Return the key that a draft has, or would have, for each named part of its value."""
    if not isinstance(value, dict):
        fields = outline.classes.get(type(value), {})
        return [fields[name].key if name in fields else name for name in names]
    if type(draft) is dict and len(draft) == len(value):
        return list(draft)  # The keys of a dict are written in order, but perhaps in a dialect.
    if type(draft) is dict and len(draft) == sum(item is not None for item in value.values()):
        keys = iter(draft)  # TOML has dropped the nulls.
        return [str(name) if item is None else next(keys) for name, item in value.items()]
    # A serializer has changed the dict.
    return list(map(str, names))


def _restored(value: Any, data: Any, target: Target) -> Any:
    """Give data what JSON has dropped from its value, and take from it what the format lacks."""
    if type(data) is type(value) and type(data) in SCALARS:
        return data
    if type(data) is type(value) and target.format is not TOML:
        with suppress(Exception):  # An array has no truth value.
            if data == value:  # Plain data mostly comes through whole, and this is quick.
                return data
    if type(data) is dict:
        return _restored_mapping(unwrapped(value), data, target)
    if type(data) is list:
        return _restored_list(unwrapped(value), data, target)
    if target.format is JSON:
        return data
    value = unwrapped(value)
    if is_not_finite(value) and data in _NOT_FINITE:
        return float(value)
    if target.format is TOML and _is_written_as_a_moment(value, data):
        return Moment(value.isoformat())
    return data


def _restored_list(value: Any, data: list[Any], target: Target) -> list[Any]:
    items = list(value) if isinstance(value, (*SEQUENCES, Set)) else []
    if SCALARS.issuperset(map(type, items)) and items == data and not isinstance(value, Set):
        return data
    if len(items) != len(data):  # A serializer has made the list.
        return [_restored(ABSENT, item, target) for item in data]
    data = [_restored(*pair, target) for pair in zip(items, data, strict=True)]
    if isinstance(value, Set):
        data.sort(key=set_order)
    return data


def _restored_mapping(value: Any, data: dict[Any, Any], target: Target) -> dict[Any, Any]:
    parts = dict(parts_of(value))
    keys = drafted_keys(target.model.outline, value, parts, data)
    by_key = dict(zip(keys, parts.values(), strict=True))
    for key, item in data.items():
        part = by_key.get(key, ABSENT)
        if type(item) is not type(part) or type(item) not in SCALARS:  # This saves most calls.
            data[key] = _restored(part, item, target)
    if target.format is YAML and isinstance(value, Mapping):
        _restore_integer_keys(value, data)
    elif target.format is TOML and None in data.values():
        data = {key: item for key, item in data.items() if item is not None}
    return data


def _restore_integer_keys(value: Mapping[Any, Any], data: dict[Any, Any]) -> None:
    if not any(map(_is_number, value)):
        return
    for key in list(data):  # Each key is put back, so that their order stays.
        item = data.pop(key)
        if key not in value and other_form(key) is not None:
            key = other_form(key)
        data[key] = item


def _is_number(key: object) -> bool:
    """Tell whether a key is a number, or a mode that a dialect may spell as one."""
    key = unwrapped(key)
    return isinstance(key, int | Mode) or (isinstance(key, Enum) and isinstance(key.value, int))


def _is_written_as_a_moment(value: object, data: object) -> bool:
    """Tell whether a date or a time has its ISO text. TOML has no time with a zone."""
    if not isinstance(value, date | time) or (isinstance(value, time) and value.tzinfo):
        return False
    return isinstance(data, str) and data.replace("Z", "+00:00") == value.isoformat()


def is_not_finite(value: object) -> TypeGuard[float]:
    return isinstance(value, float) and not math.isfinite(value)


def unwritable(path: FullPath, part: object) -> Refusal:
    """Refuse a part of a value that must be written, and that pydantic cannot write."""
    return lossy(
        path,
        f"is of type {type(part).__name__}, and is not JSON serializable there; "
        "give the field another value, or a serializer that accepts this one",
    )


def _failed(value: object, write: Callable[..., bytes], wrong_mode: str | None) -> Refusal:
    path, part = _unwritable_part(value, write)
    if wrong_mode:
        return lossy(path, f"has a wrong mode: {wrong_mode}")
    return unwritable(path, part)


def _unwritable_part(value: object, write: Callable[..., bytes]) -> tuple[FullPath, object]:
    """Find the part that pydantic cannot write. Its error has no path, so search by bisection."""
    path: list[Any] = []

    def fails(names: list[Any]) -> bool:
        """Tell whether writing fails with only these parts of the value at `path`."""
        include: Any = set(names)
        for name in reversed(path):
            include = {name: include}
        try:
            write(include=include)
        except PydanticSerializationError:
            return True
        return False

    seen = set()
    while id(value) not in seen:  # This ends when we go no deeper, or when a value holds itself.
        seen.add(id(value))
        parts = dict(parts_of(unwrapped(value)))
        names = list(parts)
        first = bisect_left(range(len(names)), True, key=lambda last: fails(names[: last + 1]))
        if first < len(names):
            path.append(names[first])
            value = parts[names[first]]
    return (*ROOT, *map(as_segment, path)), value
