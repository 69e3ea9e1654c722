"""Finds the keys that were meant for a mode field, which so has silently kept its default."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .._explain.hidden_keys import hidden_by_key
from .._explain.likeness import is_misspelling_of, meant_to_be
from .._findings.display import show
from .._findings.finding import Code, FullPath, Problem
from .._formats.documents import ABSENT, keys_in
from .._outline.outline import Field, Outline
from .._outline.parts import unwrapped
from .._outline.sources import Part, member_for, parts_in, sources
from .._types.enum_bases import Mode
from .._types.values import CLIP


class MisspeltKeys:
    """Searches valid documents for one type."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._mode_fields = [
            (name, field)
            for fields in outline.classes.values()
            for name, field in fields.items()
            if field.spellings
        ]
        self._is_suspect = lru_cache(maxsize=4096)(self._is_like_a_mode_field)

    def find(self, instance: object, data: Any, root: FullPath) -> Iterator[Problem]:
        """Search the models and dataclasses of the instance that a document gave."""
        # The walk is slow, and most documents have no key that needs it.
        if not self._mode_fields or not any(map(self._is_suspect, self._keys(instance, data))):
            return
        for path, mapping, value, *_ in sources(self._outline, instance, data):
            if type(mapping) is not dict or type(value) not in self._outline.classes:
                continue
            for key in mapping:
                if problem := self._problem_with(key, mapping, value):
                    yield problem._replace(path=(*root, *path, key), on_key=True)

    def _keys(self, instance: object, data: Any) -> set[object]:
        """Return a document's keys, without those inside the sections that the type ignores."""
        if type(data) is not dict or type(instance) not in self._outline.classes:
            return keys_in(data)
        if getattr(instance, "model_extra", None):  # The model keeps those sections too.
            return keys_in(data)
        read = self._outline.keys_of(type(instance))
        return keys_in([data[key] for key in data if key in read]).union(data)

    def _is_like_a_mode_field(self, key: object) -> bool:
        if type(key) is not str:
            return False
        for own_name, field in self._mode_fields:
            if (key,) in field.paths:
                continue
            for name in _names(own_name, field):
                if is_misspelling_of(key[:CLIP], name):
                    return True
                if hidden_by_key(key, None, [name], field.spellings[0]):
                    return True
        return False

    def _problem_with(self, key: str, mapping: dict[str, Any], owner: object) -> Problem | None:
        if key in self._outline.keys_of(type(owner)) or not self._is_suspect(key):
            return None
        for part in parts_in(self._outline, owner, mapping):
            if part.data is ABSENT and (problem := _meant_for(part, key, mapping[key])):
                return problem
        return None


def _meant_for(absent: Part, key: str, value: object) -> Problem | None:
    """Make a problem if a key and its value were meant for a field that the file leaves out."""
    if not absent.field:
        return None
    names = _names(absent.name, absent.field)
    for spelling in absent.field.spellings:
        if hidden := hidden_by_key(key, value, names, spelling):
            return hidden
        meant = member_for(value, [spelling])
        default = member_for(unwrapped(absent.value), absent.field.spellings)
        if not isinstance(meant, Mode) or meant is default:
            continue
        if any(is_misspelling_of(key, name) for name in names):
            message = f"the model does not read the key {show(key)}, so {show(value)} has no effect"
            return Problem(Code.MISSPELT_KEY, message, meant_to_be(key, names[-1]))
    return None


def _names(name: str, field: Field) -> list[str]:
    """Return a field's name and its aliases. The last is the key that pydantic looks for first."""
    aliases = [str(path[0]) for path in field.paths if len(path) == 1]
    return [name, *reversed(aliases)]
