"""Decides how much of a new section or item is written.

A person's file should not fill up with defaults, and a default may be a password from the
environment. If too little is written, the next round of edits adds the rest.
"""

from collections.abc import Iterable, Set
from dataclasses import MISSING, fields, is_dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from ..._findings.finding import FullPath
from ..._formats.documents import ABSENT
from ..._outline.outline import Outline
from .slots import Slot, differ, entries_of, items_of, walk


class Siblings:
    """Holds what a file has in the places that are like a new one, such as a list's other items."""

    def __init__(self, data: Iterable[Any] = ()) -> None:
        self._data = list(data)
        self._mappings = [one for one in self._data if type(one) is dict]
        self._under: dict[Any, Siblings] = {}

    @cached_property
    def keys(self) -> set[Any]:
        """Return the keys that all of them have."""
        if not self._mappings:
            return set()
        return set(self._mappings[0]).intersection(*self._mappings)

    @cached_property
    def items(self) -> "Siblings":
        """Return their items, or the values of their entries."""
        items = [item for one in self._data if type(one) is list for item in one]
        return Siblings(items + [value for one in self._mappings for value in one.values()])

    def of_entry(self, mapping: Slot, key: Any) -> "Siblings":
        """Return the siblings of one entry of the new mapping."""
        if isinstance(mapping.value, dict):  # Its values are alike, whatever their keys.
            return self.items
        if key not in self._under:
            self._under[key] = Siblings(one[key] for one in self._mappings if key in one)
        return self._under[key]


class Additions:
    """Shortens the drafts that are added to one file."""

    def __init__(self, outline: Outline, root: Slot, troubles: Set[FullPath], serde: bool) -> None:
        """`troubles` are the paths where a short form has not loaded as the value."""
        self._outline = outline
        self._root = root
        self._serde = serde
        self._troubles = set(map(_without_indices, troubles))
        self._above_troubles = {path[:end] for path in self._troubles for end in range(len(path))}

    def data_for(self, new: Slot, old: Slot | None, siblings: Siblings) -> Any:
        """Return what to write for `new`. `old` is what was in its place, if anything."""
        if type(new.draft) not in (dict, list):
            return new.draft
        if self._serde or self._is_in_trouble(new.path) or self._file_has_every_field:
            return new.draft
        return self._short(new, old, siblings)

    def _short(self, new: Slot, old: Slot | None, siblings: Siblings) -> Any:
        if type(new.draft) is list:
            return [self._short(item, None, siblings.items) for item in items_of(new)]
        if type(new.draft) is not dict:
            return new.draft
        if old is None:
            return self._as_it_was_set(new, siblings)
        if type(old.draft) is dict and type(old.value) is type(new.value):
            return self._as_it_differs(new, old, siblings)
        if section := self._as_it_was_set(new, siblings):
            return section
        return new.draft  # Nothing in the new section is set, and `{}` would tell a reader nothing.

    def _as_it_was_set(self, new: Slot, siblings: Siblings) -> dict[Any, Any]:
        """Return the fields that were set, and those that all siblings have."""
        left_out = self._unset_keys(new.value) - siblings.keys
        children = entries_of(self._outline, new)
        return {
            key: self._short(children[key], None, siblings.of_entry(new, key))
            for key in new.draft
            if key not in left_out
        }

    def _as_it_differs(self, new: Slot, old: Slot, siblings: Siblings) -> dict[Any, Any]:
        """Return the keys that the file has, and those that differ from what it gives without."""
        olds, news = entries_of(self._outline, old, new.draft), entries_of(self._outline, new)
        computed = self._outline.computed_keys.get(type(new.value), ())
        keys = []
        for key in new.draft:
            is_written = olds[key].data is not ABSENT
            if is_written or (differ(olds[key], news[key]) and key not in computed):
                keys.append(key)
        if type(old.data) is dict and not isinstance(new.value, dict):
            # The order of fields means nothing to a model, so keep the file's.
            places = {key: place for place, key in enumerate(old.data)}
            keys.sort(key=lambda key: places.get(key, len(places)))
        return {key: self._short(news[key], olds[key], siblings.of_entry(new, key)) for key in keys}

    def _unset_keys(self, value: Any) -> set[str]:
        """Return the keys of the computed fields, and of those that were given no value."""
        known = self._outline.classes.get(type(value), {})
        unset: Iterable[str] = ()
        if isinstance(value, BaseModel):
            unset = known.keys() - value.model_fields_set
        elif is_dataclass(value):  # It does not record what was set.
            unset = [
                field.name
                for field in fields(value)
                if getattr(value, field.name, MISSING) is field.default
                or field.default_factory is not MISSING
            ]
        keys = {known[name].key for name in unset if name in known}
        return keys.union(self._outline.computed_keys.get(type(value), ()))

    def _is_in_trouble(self, path: FullPath) -> bool:
        """Tell whether a trouble was at, above or below a path."""
        path = _without_indices(path)
        is_below_one = any(path[:end] in self._troubles for end in range(len(path) + 1))
        return is_below_one or path in self._above_troubles

    @cached_property
    def _file_has_every_field(self) -> bool:
        """Tell whether the file is as `dump` writes a new one. serde may need it to stay so."""
        if not self._outline.classes:
            return True
        for slot, children in walk(self._outline, self._root):
            computed = self._outline.computed_keys.get(type(slot.value), ())
            for child in children or ():
                is_left_out = child.data is ABSENT and child.draft is not ABSENT
                if is_left_out and child.path[-1] not in computed:
                    return False
        return True


def _without_indices(path: FullPath) -> tuple[str, ...]:
    """Return the keys of a path. Its indices may differ before and after the edits."""
    return tuple(key for key in path if isinstance(key, str))
