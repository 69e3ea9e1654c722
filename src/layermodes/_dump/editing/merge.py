"""Compares the old value's draft with the new one's, and turns each difference into an edit."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.documents import ABSENT, dates_as_text, entries, value_at
from ..._formats.parsed_file import ParsedFile
from ..._load.outline import Outline
from ..._load.sources import is_typed_dict
from ..._load.validate import as_python
from .edits import Edit, Refusal, Replace, Resize, own_data, would_lose
from .lists import has_a_moved_item, start_of_run
from .slots import Slot, entries_of, has_ignored_key, items_of, walk


@dataclass
class Merge:
    outline: Outline
    config: ParsedFile
    tags: Container[str]
    """The tags that have a function."""
    keeps_order: bool
    """Whether the format keeps the order of a dict."""
    edits_aliases: bool = False
    """Whether to edit what an alias or a merge key gives. It may yet follow its anchor."""

    def edits(self, root: Slot, new: Any) -> list[Edit]:
        """Return the edits, inner ones first. Raises `Refusal`."""
        for slot, _ in walk(self.outline, root) if self.outline.computed_keys else ():
            for key in self._computed_keys(slot) if slot.shape is dict else ():
                if key in slot.data:
                    slot.base[key] = as_python(dates_as_text(slot.data[key]))
        return list(self._compare(root, new))

    def write_anew(self, slot: Slot, new: Any) -> Replace:
        """Replace a whole value. A section that becomes null may take all that is in it along."""
        self._spare_tags(slot)
        if type(new) is not type(slot.data) and (tag := self.config.tag_at(slot.path)):
            raise Refusal(slot.path, f"has the tag {tag.name}, which does not fit the new value")
        is_anew = type(slot.data) in (dict, list) and new is not None
        if is_anew and has_ignored_key(self.outline, slot):
            raise would_lose(slot.path, "a key that the model ignores")
        return Replace(slot.path, new, is_anew)

    def _compare(self, slot: Slot, new: Any) -> Iterator[Edit]:
        if repr(slot.base) == repr(new):  # To `==`, 1 is `True` and NaN is not NaN.
            return
        if self._is_borrowed(slot.path):
            if not self.edits_aliases:
                return
            is_inside = type(new) is type(slot.data) and type(new) in (dict, list)
            if is_inside or self._is_borrowed(slot.path[:-1]):
                raise Refusal(slot.path, "is shared through an alias, but would have to differ")
            self._spare_tags(slot)
            yield Replace(slot.path, new)
        elif slot.shape is type(new) is dict and not self._is_reordered(slot, new):
            yield from self._mapping(slot, new)
        elif slot.shape is type(new) is list:
            yield from self._list(slot, new)
        else:
            yield self.write_anew(slot, new)

    def _mapping(self, slot: Slot, new: dict[Any, Any]) -> Iterator[Edit]:
        deleted, added = [], {}
        children = entries_of(self.outline, slot, new)
        for key, child in children.items():
            if child.data is ABSENT:
                continue
            if key in new:
                yield from self._compare(child, new[key])
            elif child.base is not ABSENT and (
                self.edits_aliases or not self._is_borrowed(child.path)
            ):
                self._spare_tags(child)
                deleted.append(self._key_of(child, slot))
        for key, value in new.items():
            child = children[key]
            is_new = child.data is ABSENT and repr(child.base) != repr(value)
            if is_new and key not in self._computed_keys(slot):
                added[self._key_of(child, slot)] = value
        if deleted or added:
            yield Resize(slot.path, deleted, added)

    def _list(self, slot: Slot, new: list[Any]) -> Iterator[Edit]:
        items, growth = items_of(slot), len(new) - len(slot.base)
        if (start := start_of_run(slot.base, new)) is not None:
            deleted = range(start, start - growth)
            for index in deleted:
                self._spare_tags(items[index])
            yield Resize(slot.path, deleted, new[start:][: max(growth, 0)], start)
        elif growth >= 0 and not has_a_moved_item(slot.base, new):
            for item, value in zip(items, new, strict=False):
                yield from self._compare(item, value)
            if growth:
                yield Resize(slot.path, (), new[-growth:])
        else:
            yield self.write_anew(slot, new)

    def _is_reordered(self, slot: Slot, new: dict[Any, Any]) -> bool:
        """Tell whether a dict has another order than deleting and appending keys would give."""
        if not (self.keeps_order and isinstance(slot.value, dict)):
            return False
        if is_typed_dict(self.outline, slot.value):
            return False  # A `TypedDict` loads in the order of its fields.
        return list(new) != [key for key in slot.base | new if key in new]

    def _key_of(self, child: Slot, parent: Slot) -> Any:
        if child.path[:-1] != parent.path:
            raise Refusal(child.path, "is the path of an alias, which cannot be added or deleted")
        return child.path[-1]

    def _computed_keys(self, slot: Slot) -> list[str]:
        return self.outline.computed_keys.get(type(slot.value), [])

    def _spare_tags(self, slot: Slot) -> None:
        """Refuse to replace or delete what a tag's function reads. Its result may be a secret."""
        inner = entries(slot.data) if self.tags and self.config.has_tags else ()
        for path in (slot.path, *((*slot.path, *parent, key) for parent, key, _ in inner)):
            if (tag := self.config.tag_at(path)) and tag.name in self.tags:
                raise Refusal(path, f"has the tag {tag.name}, whose value may be a secret")

    def _is_borrowed(self, path: FullPath) -> bool:
        return self.config.has_aliases and value_at(self._own_data, path) is ABSENT

    @cached_property
    def _own_data(self) -> Any:
        return own_data(self.config)
