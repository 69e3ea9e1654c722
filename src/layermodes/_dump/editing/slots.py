"""Lines up a value, its draft and the file that it was loaded from."""

from collections.abc import Iterable, Iterator, Set
from typing import Any, NamedTuple

from ..._findings.finding import FullPath, KeyPath
from ..._formats.documents import ABSENT, as_python, dates_as_text
from ..._outline.outline import Field, Outline
from ..._outline.parts import parts_of, unwrapped
from ..._outline.sources import Lookup, Part, Place, parts_in
from .lists import has_a_moved_item


class Slot(NamedTuple):
    """Holds one part of a value in its three forms."""

    value: Any
    draft: Any
    """What `dump` would write for it, or `ABSENT`."""
    data: Any
    """What the file has, or `ABSENT`. No file has the new value yet."""
    path: FullPath
    """Where the file has it, or should get it."""

    def shape(self) -> type | None:
        """Return `dict` or `list` if the draft and the file can be compared part by part."""
        if type(self.draft) is dict and type(self.data) is dict:
            return dict
        if type(self.draft) is not list or type(self.data) is not list:
            return None
        if isinstance(self.value, Set):  # Its items have no positions.
            return None
        if len(self.draft) != len(self.data):  # A validator has filtered it, or added to it.
            return None
        if has_a_moved_item(list(zip(self.data, self.draft, strict=True))):  # Or has sorted it.
            return None
        return list


def differ(first: Slot, second: Slot) -> bool:
    """Tell whether two drafts differ. To `==`, 1 is `True` and NaN is not NaN."""
    return repr(first.draft) != repr(second.draft)


def items_of(slot: Slot) -> list[Slot]:
    """Return the slots of a list that has the `shape` of one, or that no file has."""
    values = dict(parts_of(slot.value))
    items = []
    for index, draft in enumerate(slot.draft):
        data = ABSENT if slot.data is ABSENT else slot.data[index]
        items.append(Slot(unwrapped(values.get(index)), draft, data, (*slot.path, index)))
    return items


def entries_of(outline: Outline, slot: Slot, more_keys: Iterable[Any] = ()) -> dict[Any, Slot]:
    """Return the slots of a mapping by their keys in the draft. The file may have other keys."""
    slots = {}
    for key, part in _by_drafted_key(outline, slot):
        path = _path_for(key, part.field) if part.data is ABSENT else part.path
        draft = slot.draft.get(key, ABSENT)
        slots[key] = Slot(unwrapped(part.value), draft, part.data, slot.path + path)

    lookup = Lookup()
    for key in (*slot.draft, *more_keys):
        if key not in slots:  # It is computed, or a serializer adds it, or it is new.
            found = next(lookup.follow(slot.data, [(key,)]), Place((key,), ABSENT))
            slots[key] = Slot(None, slot.draft.get(key, ABSENT), found.data, slot.path + found.path)
    return slots


def _by_drafted_key(outline: Outline, slot: Slot) -> Iterable[tuple[Any, Part]]:
    parts = list(parts_in(outline, slot.value, slot.data))
    if not isinstance(slot.value, dict):
        return [(part.field.key if part.field else part.name, part) for part in parts]
    if len(slot.draft) != len(parts):  # A serializer has changed the dict.
        return []
    # The keys of a dict are written in order, but perhaps in a dialect.
    return zip(slot.draft, parts, strict=True)


def _path_for(key: Any, field: Field | None) -> KeyPath:
    """Return where a file should get a key. A model may not read the alias that it writes."""
    if field and (key,) not in field.paths:
        return field.paths[0]
    return (key,)


def walk(outline: Outline, slot: Slot) -> Iterator[tuple[Slot, list[Slot] | None]]:
    """Yield each slot at or below one, with its children, or with `None` if it has no shape."""
    slots = [slot]
    for slot in slots:  # The list grows as we go.
        children, shape = None, slot.shape()
        if shape is list:
            children = items_of(slot)
        elif shape is dict:
            children = list(entries_of(outline, slot).values())
        yield slot, children
        slots += children or ()


def with_written_computed_fields(outline: Outline, root: Slot) -> Slot:
    """Copy a root with the file's own computed fields in its draft, so that stale ones differ."""
    if not outline.computed_keys:
        return root
    root = root._replace(draft=as_python(root.draft))
    for slot, _ in list(walk(outline, root)):
        for key in outline.computed_keys.get(type(slot.value), ()):
            if slot.shape() is dict and key in slot.data:
                slot.draft[key] = as_python(dates_as_text(slot.data[key]))
    return root
