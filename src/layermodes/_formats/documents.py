"""Defines the plain data that every format is read as, and walks through it."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from datetime import date, time
from typing import Any, Self

from .._findings.finding import FullPath, KeyPath

_INTEGER = re.compile("0|-?[1-9][0-9]{0,99}")

TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d[\d.:Z+-]*)?")
"""Matches the text of a date, which YAML 1.1 has as a type of its own."""


class _Computed(str):
    """The class of `COMPUTED`. It is text, so that a document that holds it is still JSON."""


COMPUTED = _Computed("<computed>")
"""Stands for a value that only running something would give."""

UNKNOWN_KEYS = "**"
"""A mapping has this key, with the value `COMPUTED`, if it may have keys that are not written."""

ROOT: FullPath = (0,)
"""The path of a file's first document."""

SCALARS = {str, int, float, bool, type(None)}
"""The types of a document's ordinary scalars."""

ABSENT = object()
"""What is at a path that leads nowhere. `None` would be null."""


class Key(str):
    """The text of a key that is not a string. JSONPath and JSON have only text keys."""

    integer: int | None = None
    """The key's value, if that is an integer."""

    @classmethod
    def of(cls, value: object, text: str | None = None) -> Self:
        """Make the key for a value. Its `text` is how the file writes it, as in `0x7`."""
        if text is None:
            text = value if isinstance(value, str) else json.dumps(value)
        key = cls(text)
        key.integer = value if type(value) is int else getattr(value, "integer", None)
        return key


class TwinKey(Key):
    """A key with the same text as another in its mapping, as `1` has beside `"1"`."""

    def __eq__(self, other: object) -> bool:
        return type(other) is TwinKey and str(self) == str(other)

    __hash__ = str.__hash__


def as_python_key(key: Any) -> Any:
    """Return a key as a model gets it: an integer if it is written as one, and otherwise text."""
    if not isinstance(key, Key):
        return key
    return str(key) if key.integer is None else key.integer


def as_python(data: Any) -> Any:
    """Copy a document as plain data with integer keys. A validator may then change it at will."""
    if type(data) is dict:
        copy = {}
        for key, value in data.items():
            # Most keys and values are plain, and a call for each would double the time.
            if type(key) is not str:
                key = as_python_key(key)
            if type(value) not in SCALARS:
                value = as_python(value)
            copy[key] = value
        return copy
    if type(data) is list:
        if SCALARS.issuperset(map(type, data)):
            return data.copy()
        return list(map(as_python, data))
    if data is COMPUTED:
        return str(data)
    return data


def other_form(key: Any) -> str | int | None:
    """Return the text of an integer key, or the integer that a text key spells."""
    if type(as_python_key(key)) is int:
        return str(key)
    return int(key) if type(key) is str and _INTEGER.fullmatch(key) else None


def value_at(data: Any, path: KeyPath) -> Any:
    """Return the value that a path leads to from `data`, or `ABSENT`."""
    for segment in path:
        container = type(data)
        is_index = container is list and isinstance(segment, int) and segment < len(data)
        if not (is_index or (container is dict and segment in data)):
            return ABSENT
        data = data[segment]
    return data


def with_scalars(data: Any, convert: Callable[[Any], object]) -> Any:
    """Copy a document with each of its scalars converted."""
    if type(data) is dict:
        return {key: with_scalars(value, convert) for key, value in data.items()}
    if type(data) is list:
        return [with_scalars(item, convert) for item in data]
    return convert(data)


def rebuilt(data: Any, change: Callable[[KeyPath, Any], object], path: KeyPath = ()) -> Any:
    """Copy a document with what a function makes of each path and value, inner values first.

    A key is left out if the function makes `ABSENT` of its value.
    """
    if type(data) is list:
        data = [rebuilt(item, change, (*path, index)) for index, item in enumerate(data)]
    elif type(data) is dict:
        copies = {key: rebuilt(value, change, (*path, key)) for key, value in data.items()}
        data = {key: value for key, value in copies.items() if value is not ABSENT}
    return change(path, data)


def dates_as_text(data: Any) -> Any:
    """Copy a document with text in place of TOML's dates and times."""
    return with_scalars(data, date_as_text)


def date_as_text(scalar: object) -> object:
    return scalar.isoformat() if isinstance(scalar, date | time) else scalar


def each_item(found: Iterable[tuple[FullPath, Any]]) -> Iterator[tuple[FullPath, Any]]:
    """Flatten one level: a `(path, list)` pair becomes a pair for each item."""
    for path, value in found:
        if type(value) is list:
            yield from (((*path, index), item) for index, item in enumerate(value))
        else:
            yield path, value


def entries(root: Any) -> Iterator[tuple[KeyPath, str | int, Any]]:
    """Yield the parent's path, the key and the value of all below `root`, shallow ones first."""
    queue: deque[tuple[KeyPath, Any]] = deque([((), root)] if type(root) in (dict, list) else [])
    while queue:
        path, data = queue.popleft()
        for key, value in data.items() if type(data) is dict else enumerate(data):
            yield path, key, value
            if type(value) is dict or type(value) is list:
                queue.append(((*path, key), value))


def scalars_in(data: Any) -> Iterator[tuple[KeyPath, Any]]:
    """Yield each value of a document that is no mapping and no list, after its path."""
    if type(data) not in (dict, list):
        yield (), data
    for parent, key, value in entries(data):
        if type(value) not in (dict, list):
            yield (*parent, key), value


def keys_in(data: Any) -> set[object]:
    """Return the keys of all mappings in a document."""
    keys: set[object] = set()
    stack = [data]
    for part in stack:
        if type(part) in SCALARS:  # Most are.
            continue
        if type(part) is dict:
            keys.update(part)
            stack += part.values()
        elif type(part) is list:
            stack += part
    return keys
