"""Finds where a document has each part of a validated value."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any, NamedTuple

from .._findings.finding import KeyPath
from .._formats.documents import ABSENT, as_python_key
from .._types.enum_bases import Mode
from .._types.spelling import Spelling
from .._types.values import is_value
from .outline import Field, Outline
from .parts import as_segment, parts_of, unwrapped

_PADDED = re.compile("0[0-9]{1,99}")


class Place(NamedTuple):
    """Holds a path as a document writes it, and what the document has there. It has no value."""

    path: KeyPath
    data: Any


class Lookup:
    """Follows a model's keys into a document. The model's key 7 may be written as `0x7`."""

    def __init__(self) -> None:
        self._indexes: dict[int, dict[object, str]] = {}

    def follow(self, data: Any, paths: Iterable[KeyPath]) -> Iterator[Place]:
        """Yield what is at each of the paths that `data` has."""
        for path in paths:
            if found := self._follow(data, path):
                yield found

    def _follow(self, data: Any, path: KeyPath) -> Place | None:
        keys = []
        for segment in path:
            key = self._key(data, segment)
            if key is None:
                return None
            keys.append(key)
            data = data[key]
        return Place(tuple(keys), data)

    def _key(self, data: Any, segment: str | int) -> str | int | None:
        if type(data) is list and type(segment) is int:
            # An `AliasPath` may count from the end.
            return segment % len(data) if -len(data) <= segment < len(data) else None
        if type(data) is not dict:
            return None
        if type(segment) is str and segment.isidentifier():  # A word has only one form.
            return segment if segment in data else None
        if id(data) not in self._indexes:
            by_text: dict[object, str] = {str(key): key for key in data}
            self._indexes[id(data)] = by_text | {as_python_key(key): key for key in data}
        index = self._indexes[id(data)]
        return index.get(segment, index.get(str(segment)))


class Part(NamedTuple):
    """Holds a field or an item of a value, beside its `Place` in a document."""

    path: KeyPath
    """If the part is not written, this ends in its name."""
    data: Any
    """What is written, or `ABSENT`."""
    value: Any
    name: Any = None
    """Its name, key or index in the value that holds it."""
    field: Field | None = None


def parts_in(outline: Outline, value: object, data: Any) -> Iterator[Part]:
    """Yield each field or item of a value, with its path from the value's own data."""
    if _has_converted_keys(outline, value, data):
        for (name, part), key in zip(parts_of(value), data, strict=True):
            yield Part((key,), data[key], part, name)
        return

    lookup, fields = Lookup(), outline.classes.get(type(value), {})
    padded = _padded_keys(value, data)
    for name, part in parts_of(value):
        field, own_path = fields.get(name), (as_segment(name),)
        paths: list[KeyPath] = [own_path]
        if field:
            paths = field.paths
        elif isinstance(value, dict):  # It may be a `TypedDict`, whose keys may have aliases.
            paths += outline.dict_aliases.get(name, ())
            if name in padded:
                paths.append((padded[name],))
        found = next(lookup.follow(data, paths), Place(own_path, ABSENT))
        yield Part(found.path, found.data, part, name, field)


def _padded_keys(value: object, data: Any) -> dict[int, str]:
    """Return the keys such as `007` that a dict has made integers of, by those integers."""
    if not (isinstance(value, dict) and type(data) is dict):
        return {}
    return {int(key): key for key in data if key not in value and _PADDED.fullmatch(str(key))}


def _has_converted_keys(outline: Outline, value: object, data: Any) -> bool:
    """Tell whether a dict's keys can be paired with the file's only by their order."""
    if not (isinstance(value, dict) and type(data) is dict and len(value) == len(data)):
        return False
    if not all(map(is_value, value)):  # They are members of a mode, for example.
        return True
    # A validator may have renamed them all.
    return data.keys().isdisjoint(map(str, value)) and not is_typed_dict(outline, value)


def is_typed_dict(outline: Outline, value: dict[Any, Any]) -> bool:
    return bool(value) and value.keys() <= outline.dict_aliases.keys()


def sources(
    outline: Outline, value: object, data: Any, at: KeyPath = (), field: Field | None = None
) -> Iterator[Part]:
    """Walk a value beside its document, and yield each part that is written, with its field."""
    value = unwrapped(value)
    yield Part(at, data, value, field=field)
    if isinstance(value, Set | dict):  # Items of a set, and keys, have no path of their own.
        for member in value:
            if isinstance(member, Mode):
                yield Part(at, ABSENT, member)
    if type(data) not in (dict, list):  # Most values are scalars, so this saves much time.
        return
    for part in parts_in(outline, value, data):
        if part.data is not ABSENT:
            yield from sources(outline, part.value, part.data, at + part.path, part.field or field)


def member_for(value: object, spellings: Sequence[Spelling[Any]]) -> Any:
    """Return the member that a value spells, or else the value.

    pydantic validates neither defaults nor assignments, so a field may hold a spelling.
    """
    if is_value(value):
        for spelling in spellings:
            if value in spelling.members:
                return spelling.members[value]
    return value


def modes_in(outline: Outline, default: Part) -> Iterator[tuple[KeyPath, Mode]]:
    """Yield each mode in a default, after the names that lead to it."""
    value, name, field = unwrapped(default.value), as_segment(default.name), default.field
    item_field = None
    if field:
        value = member_for(value, field.spellings)
        item_field = field._replace(spellings=field.item_spellings, item_spellings=[])
    if isinstance(value, Mode):
        yield (name,), value
    elif isinstance(value, Set):
        value = sorted(value, key=repr)
    elif isinstance(value, dict):
        yield from (((name,), key) for key in value if isinstance(key, Mode))

    for part in parts_in(outline, value, ABSENT):
        if not part.field:
            part = part._replace(field=item_field)
        for names, mode in modes_in(outline, part):
            yield (name, *names), mode
