"""Finds where a document has each part of a validated value."""

from collections.abc import Iterable, Iterator, Set
from typing import Any, NamedTuple

from .._findings.finding import FullPath
from .._formats.documents import ABSENT, as_python_key
from .._types.enum_bases import Mode
from .._types.values import is_value
from .outline import Field, Outline
from .parts import as_segment, parts_of, unwrapped


class Lookup:
    """Follows a model's keys into a document. The model's key 7 may be written as `007`."""

    def __init__(self) -> None:
        self._indexes: dict[int, dict[object, str]] = {}

    def follow(self, data: Any, paths: Iterable[FullPath]) -> Iterator[tuple[FullPath, Any]]:
        """Yield each of the paths that is in `data`, as the document has it, with its value."""
        for path in paths:
            value, found = data, []
            for segment in path:
                if (key := self._key(value, segment)) is None:
                    break
                value = value[key]
                found.append(key)
            else:
                yield tuple(found), value

    def _key(self, data: Any, segment: str | int) -> str | int | None:
        if type(data) is list and type(segment) is int:
            return segment % len(data) if -len(data) <= segment < len(data) else None
        if type(data) is not dict:
            return None
        if type(segment) is str and segment.isidentifier():
            return segment if segment in data else None
        if id(data) not in self._indexes:
            by_text: dict[object, str] = {str(key): key for key in data}
            self._indexes[id(data)] = by_text | {as_python_key(key): key for key in data}
        index = self._indexes[id(data)]
        return index.get(segment, index.get(str(segment)))


class Part(NamedTuple):
    """Holds a field or an item of a value, and says where a document has it."""

    name: Any
    value: Any
    path: FullPath
    """From the parent's data. If the part is not written, this is its name."""
    data: Any
    """What is written, or `ABSENT`."""
    field: Field | None


def parts_in(outline: Outline, value: object, data: Any) -> Iterator[Part]:
    """Yield each field or item of a value, given the value's data."""
    lookup, fields = Lookup(), outline.classes.get(type(value), {})
    keys = _converted_keys(outline, value, data)
    aliases = outline.dict_aliases if isinstance(value, dict) else {}
    for name, part in parts_of(value):
        field, own = fields.get(name), (as_segment(name),)
        if name in keys:
            yield Part(name, part, (keys[name],), data[keys[name]], None)
        else:
            paths = field.paths if field else [own, *aliases.get(name, ())]
            path, written = next(lookup.follow(data, paths), (own, ABSENT))
            yield Part(name, part, path, written, field)


def sources(
    outline: Outline, value: object, data: Any, at: FullPath
) -> Iterator[tuple[FullPath, Any, Any]]:
    """Walk a value beside its document, and yield each written part's path, data and value."""
    value = unwrapped(value)
    yield at, data, value
    if isinstance(value, Set | dict):  # Members of a set, and keys, have no path of their own.
        yield from ((at, ABSENT, member) for member in value if isinstance(member, Mode))
    for part in parts_in(outline, value, data):
        if part.data is not ABSENT:
            yield from sources(outline, part.value, part.data, at + part.path)


def modes_in(outline: Outline, default: Part) -> Iterator[tuple[FullPath, Mode]]:
    """Yield each mode in a default, after the names that lead to it.

    pydantic does not validate a default, so it may be a spelling that its field has yet to read.
    """
    value, name, field = unwrapped(default.value), as_segment(default.name), default.field
    if is_value(value) and field:
        value = next(filter(None, (one.members.get(value) for one in field.spellings)), None)
    if isinstance(value, Set):
        value = sorted(value, key=repr)
    keys = value if isinstance(value, dict) else ()
    yield from (((name,), mode) for mode in (value, *keys) if isinstance(mode, Mode))
    of_items = field and field._replace(spellings=field.item_spellings, item_spellings=[])
    for part in parts_in(outline, value, ABSENT):
        inner = modes_in(outline, part._replace(field=part.field or of_items))
        yield from (((name, *names), mode) for names, mode in inner)


def _converted_keys(outline: Outline, value: object, data: Any) -> dict[Any, Any]:
    """Pair a dict's keys with the file's by their order, if a dialect or a validator made them."""
    if not (isinstance(value, dict) and type(data) is dict and len(value) == len(data)):
        return {}
    are_renamed = data.keys().isdisjoint(map(str, value)) and not is_typed_dict(outline, value)
    return (
        dict(zip(value, data, strict=True)) if are_renamed or not all(map(is_value, value)) else {}
    )


def is_typed_dict(outline: Outline, value: dict[Any, Any]) -> bool:
    return bool(value) and value.keys() <= outline.dict_aliases.keys()
