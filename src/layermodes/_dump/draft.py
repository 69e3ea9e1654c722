"""Turns a value into the document that `dump` writes, which is called its *draft*.

Only pydantic's JSON has the dialects' spellings, so the document starts as that. But JSON quotes
integer keys, lists a set in any order, and lacks infinity and dates. The value gives those back.
"""

import json
import math
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence, Set
from datetime import date, time
from enum import Enum
from functools import partial
from typing import Any, NamedTuple, TypeGuard

from pydantic_core import PydanticSerializationError

from .._findings.display import show_path
from .._findings.finding import FullPath
from .._formats import JSON, TOML, YAML, Format
from .._formats.documents import ROOT, SCALARS, other_form, value_at
from .._formats.toml import Moment
from .._json.codec import to_json
from .._json.error_texts import is_about_a_mode
from .._load.reader import ModelReader
from .._load.tags import Tags
from .._outline.parts import all_parts, as_segment, parts_of, unwrapped
from .._outline.sources import sources
from .._types.enum_bases import Mode
from .._types.spelling import REFUSALS
from .._types.values import set_order

_NOT_FINITE = (None, "Infinity", "-Infinity", "NaN")
"""What pydantic may write for a float that JSON lacks."""


class Loss(Exception):
    """Says why a value cannot be saved. It shows no value but a mode's: any may be a password."""

    def __init__(self, reason: str, paths: Sequence[FullPath] = ()) -> None:
        super().__init__(reason)
        self.paths = paths
        """Where a text that we wrote did not load as the value, if that is the reason."""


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
    data: Any
    refused_modes: dict[Mode, str]
    """The members that some field's dialect could not write, each with the reason."""


def draft_of(value: object, target: Target, *, exclude_unset: bool = False) -> Draft:
    """Make the document for a value. Raises `Loss`."""
    write = _writer(value, target, exclude_unset)
    refusals: list[tuple[object, str]] = []
    token = REFUSALS.set(refusals)
    try:
        text = write()
    except PydanticSerializationError as error:
        reason = refusals[-1][1] if is_about_a_mode(error) and refusals else None
        raise _unwritable(value, write, reason) from None
    finally:
        REFUSALS.reset(token)

    has_repeats = False

    def to_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal has_repeats
        mapping = dict(pairs)
        if len(mapping) == len(pairs):
            return mapping
        has_repeats = True
        return _WithRepeats(mapping)

    documents = [json.loads(text, object_pairs_hook=to_dict)]
    # The walk beside the document is slow, and most values have nothing that needs it.
    if has_repeats or any(map(_may_be_changed_by_json, all_parts(value))):
        _restore(value, documents, ROOT, target)
    modes = {member: reason for member, reason in refusals if isinstance(member, Mode)}
    return Draft(value, documents[0], modes)


def are_written_alike(first: object, second: object, target: Target) -> bool:
    """Tell whether two values have the same JSON. That is much faster than to make two drafts."""
    try:
        return _writer(first, target)() == _writer(second, target)()
    except PydanticSerializationError:
        return False


def _writer(value: object, target: Target, exclude_unset: bool = False) -> Callable[..., bytes]:
    return partial(
        to_json,
        value,
        target.model.type,
        target.model.serde,
        round_trip=target.as_input,
        exclude_unset=exclude_unset,
        warnings=False,  # They quote values. Reading the text back finds all that they would.
    )


class _WithRepeats(dict[str, Any]):
    """Marks a JSON object that had a key twice."""


def _may_be_changed_by_json(value: Any) -> bool:
    if type(value) in SCALARS:
        return is_not_finite(value)
    if isinstance(value, Mapping):
        return any(type(key) is not str for key in value)
    return isinstance(value, Set | date | time | float)


def _restore(value: object, documents: list[Any], at: FullPath, target: Target) -> None:
    """Give the data at a path what JSON has dropped from its value."""
    parts = list(sources(target.model.outline, value, value_at(documents, at)))
    for keys, data, part, *_ in reversed(parts):  # Inner parts first, since a key may change.
        path = at + keys
        if isinstance(data, _WithRepeats):
            cause = 'has keys that would merge, as 1 and "1" do; give them one type'
            raise Loss(f"{show_path(path)} {cause}")
        if type(data) is list and isinstance(part, Set) and len(data) == len(part):
            for index, item in enumerate(part):
                _restore(item, documents, (*path, index), target)
            data.sort(key=set_order)
        elif target.format is YAML and type(data) is dict and isinstance(part, Mapping):
            _restore_integer_keys(part, data)
        elif target.format is not JSON and is_not_finite(part) and data in _NOT_FINITE:
            value_at(documents, path[:-1])[path[-1]] = float(part)
        elif target.format is TOML and _is_written_as_a_moment(part, data):
            value_at(documents, path[:-1])[path[-1]] = Moment(part.isoformat())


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


def _unwritable(value: object, write: Callable[..., bytes], wrong_mode: str | None) -> Loss:
    path, part = _unwritable_part(value, write)
    if wrong_mode:
        return Loss(f"{show_path(path)} has a wrong mode: {wrong_mode}")
    return Loss(
        f"{show_path(path)} is of type {type(part).__name__}, and is not JSON serializable "
        "there; give the field another value, or a serializer that accepts this one"
    )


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
