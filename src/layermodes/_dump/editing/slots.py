"""Lines up an old value, its draft and the file that it was loaded from."""

from collections.abc import Iterable, Iterator, Set
from typing import Any, NamedTuple

from ..._findings.finding import FullPath
from ..._formats.documents import ABSENT, keys_in
from ..._load.outline import Outline
from ..._load.parts import parts_of, unwrapped
from ..._load.sources import Lookup, parts_in
from ..._types.enum_bases import Mode


class Slot(NamedTuple):
    """Holds one part of the old value in its three forms."""

    value: object
    base: Any
    """Its draft, which is what `dump` would write for it."""
    data: Any
    """What the file has, or `ABSENT`."""
    path: FullPath
    """Where the file has it, or should get it."""

    @property
    def shape(self) -> type | None:
        """Return `dict` or `list` if the draft and the file can be compared part by part."""
        if type(self.base) is type(self.data) is list and len(self.base) == len(self.data):
            return None if isinstance(self.value, Set) else list
        return dict if type(self.base) is type(self.data) is dict else None


def items_of(slot: Slot) -> list[Slot]:
    values = dict(parts_of(slot.value))
    return [
        Slot(unwrapped(values.get(index)), base, slot.data[index], (*slot.path, index))
        for index, base in enumerate(slot.base)
    ]


def entries_of(outline: Outline, slot: Slot, more_keys: Iterable[Any] = ()) -> dict[Any, Slot]:
    """Return the slots of a mapping by their keys in the draft. The file may have other keys."""
    slots = {}
    parts = list(parts_in(outline, slot.value, slot.data))
    keys = [part.field.key if part.field else part.name for part in parts]
    if isinstance(slot.value, dict):  # Its keys are written in order, but perhaps in a dialect.
        keys, parts = (list(slot.base), parts) if len(slot.base) == len(parts) else ([], [])
    for key, (_, value, path, data, field) in zip(keys, parts, strict=True):
        if data is ABSENT:
            path = field.paths[0] if field and (key,) not in field.paths else (key,)
        slots[key] = Slot(unwrapped(value), slot.base.get(key, ABSENT), data, slot.path + path)
    lookup = Lookup()
    for key in (key for key in (*slot.base, *more_keys) if key not in slots):
        path, data = next(lookup.follow(slot.data, [(key,)]), ((key,), ABSENT))
        slots[key] = Slot(None, slot.base.get(key, ABSENT), data, slot.path + path)
    return slots


def walk(outline: Outline, slot: Slot) -> Iterator[tuple[Slot, list[Slot]]]:
    """Yield a slot and all below it, each with its children."""
    children = items_of(slot) if slot.shape is list else []
    if slot.shape is dict:
        children += entries_of(outline, slot).values()
    yield slot, children
    for child in children:
        yield from walk(outline, child)


def has_ignored_key(outline: Outline, slot: Slot) -> bool:
    """Tell whether the file has a key in a slot that the model neither reads nor writes."""
    for inner, children in walk(outline, slot):
        if inner.shape is dict:
            used = {child.path for child in children if child.data is not ABSENT}
            if any((*inner.path, key) not in used for key in inner.data):
                return True
        elif not (inner.shape or isinstance(inner.value, Mode)):  # As a set's items are.
            written = set(map(str, keys_in(inner.base)))
            if keys_in(inner.data) - written - outline.keys:
                return True
    return False
