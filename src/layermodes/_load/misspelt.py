"""Finds the keys that were meant for a mode field, which so has silently kept its default."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .._explain.hidden_keys import hidden_by_key
from .._explain.likeness import is_misspelling_of, meant_to_be
from .._findings.display import show
from .._findings.finding import Code, FullPath, Problem
from .._formats.documents import ABSENT, keys_in
from .._types.values import CLIP, is_value
from .outline import Field, Outline
from .parts import unwrapped
from .sources import Part, parts_in, sources


class MisspeltKeys:
    """Searches valid documents for one type."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        named = (item for fields in outline.classes.values() for item in fields.items())
        self._fields = [(name, field) for name, field in named if field.spellings]
        self._is_suspect = lru_cache(maxsize=4096)(self._is_like_a_field)

    def find(self, instance: object, data: Any) -> Iterator[Problem]:
        """Search an instance's models and dataclasses. That is slow, so first look at the keys."""
        if not (self._fields and any(map(self._is_suspect, self._keys_to_try(instance, data)))):
            return
        for at, mapping, value in sources(self._outline, instance, data, ()):
            if type(mapping) is dict and type(value) in self._outline.classes:
                yield from self._in_mapping(value, mapping, at)

    def _keys_to_try(self, instance: object, data: Any) -> set[object]:
        """Return a document's keys, without those inside the sections that the type ignores."""
        if type(data) is not dict or type(instance) not in self._outline.classes:
            return keys_in(data)
        return {*data, *keys_in([part.data for part in parts_in(self._outline, instance, data)])}

    def _is_like_a_field(self, key: object) -> bool:
        return type(key) is str and any(
            is_misspelling_of(key[:CLIP], name)
            or hidden_by_key(key, None, [name], field.spellings[0])
            for own_name, field in self._fields
            if (key,) not in field.paths
            for name in _names(own_name, field)
        )

    def _in_mapping(
        self, owner: object, mapping: dict[str, Any], at: FullPath
    ) -> Iterator[Problem]:
        read = self._outline.keys_of(type(owner))
        for key in (key for key in mapping if key not in read and self._is_suspect(key)):
            absent = (p for p in parts_in(self._outline, owner, mapping) if p.data is ABSENT)
            problems = (_meant_for(part, key, mapping[key]) for part in absent)
            if problem := next(filter(None, problems), None):
                yield problem._replace(path=(*at, key), on_key=True)


def _meant_for(absent: Part, key: str, value: object) -> Problem | None:
    """Make a problem if a key and its value were meant for a field that the file leaves out."""
    if not absent.field:
        return None
    names, loaded = _names(absent.name, absent.field), unwrapped(absent.value)
    for spelling in absent.field.spellings:
        if hidden := hidden_by_key(key, value, names, spelling):
            return hidden
        meant = spelling.members.get(value) if is_value(value) else None
        # pydantic does not validate a default, so it may still be a spelling.
        held = spelling.members.get(loaded) if is_value(loaded) else loaded
        if meant and meant is not held and any(is_misspelling_of(key, name) for name in names):
            message = f"the model does not read the key {show(key)}, so {show(value)} has no effect"
            return Problem(Code.MISSPELT_KEY, message, meant_to_be(key, names[-1]))
    return None


def _names(name: str, field: Field) -> list[str]:
    """Return a field's name and its aliases. The last is the key that pydantic looks for first."""
    return [name, *(str(path[0]) for path in reversed(field.paths) if len(path) == 1)]
