"""Lines up a value, its draft and the file that it was loaded from."""

from collections.abc import Iterable, Iterator, Set
from typing import Any, NamedTuple

from .._findings.finding import FullPath, KeyPath
from .._formats.documents import ABSENT, ROOT
from .._outline.outline import Field, Outline
from .._outline.parts import parts_of, unwrapped
from .._outline.sources import Lookup, Place, parts_in
from .draft import UNWRITABLE, Draft, drafted_keys, unwritable
from .refusals import Refusal
from .resemblance import misfits


class DraftedPart(NamedTuple):
    """Holds what a `Part` does, and the part's draft too."""

    path: FullPath
    """Where the file has it, or should get it."""
    data: Any
    """What the file has, or `ABSENT`. No file has the new value yet."""
    value: Any
    draft: Any
    """What `dump` would write for it, or `ABSENT`."""
    name: Any = None
    field: Field | None = None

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
        if misfits(self.data, self.draft):  # Or it has sorted it.
            return None
        return list


def root_of(draft: Draft, data: object = ABSENT) -> DraftedPart:
    return DraftedPart(ROOT, data, unwrapped(draft.value), draft.data)


def differ(first: DraftedPart, second: DraftedPart) -> bool:
    """Tell whether two drafts differ. To `==`, 1 is `True` and NaN is not NaN."""
    return repr(first.draft) != repr(second.draft)


def items_of(parent: DraftedPart) -> list[DraftedPart]:
    """Return the items of a list that has the `shape` of one, or that no file has."""
    values = dict(parts_of(parent.value))
    items = []
    for index, draft in enumerate(parent.draft):
        data = ABSENT if parent.data is ABSENT else parent.data[index]
        items.append(DraftedPart((*parent.path, index), data, unwrapped(values.get(index)), draft))
    return items


def entries_of(
    outline: Outline, parent: DraftedPart, more_keys: Iterable[Any] = ()
) -> dict[Any, DraftedPart]:
    """Return the entries of a mapping by their keys in the draft. The file may have other keys."""
    entries = dict(parts_with_keys(outline, parent))
    lookup = Lookup()
    for key in (*parent.draft, *more_keys):
        if key not in entries:  # It is computed, or a serializer adds it, or it is new.
            path, data = next(lookup.follow(parent.data, [(key,)]), Place((key,), ABSENT))
            entries[key] = DraftedPart(
                parent.path + path, data, None, parent.draft.get(key, ABSENT)
            )
    return entries


def parts_with_keys(outline: Outline, parent: DraftedPart) -> Iterator[tuple[Any, DraftedPart]]:
    """Yield each field or item of a value, after its key or its index in the draft."""
    parts = list(parts_in(outline, parent.value, parent.data))
    keys = drafted_keys(outline, parent.value, (part.name for part in parts), parent.draft)
    drafts = dict(parts_of(parent.draft))
    for key, part in zip(keys, parts, strict=True):
        path = parent.path + (_path_for(key, part.field) if part.data is ABSENT else part.path)
        value, draft = unwrapped(part.value), drafts.get(key, ABSENT)
        yield key, DraftedPart(path, part.data, value, draft, part.name, part.field)


def _path_for(key: Any, field: Field | None) -> KeyPath:
    """Return where a file should get a key. A model may not read the alias that it writes."""
    if field and (key,) not in field.paths:
        return field.paths[0]
    return (key,)


def walk(
    outline: Outline, root: DraftedPart
) -> Iterator[tuple[DraftedPart, list[DraftedPart] | None]]:
    """Yield each part at or below one, with its children, or with `None` if it has no shape."""
    parts = [root]
    for part in parts:  # The list grows as we go.
        children, shape = None, part.shape()
        if shape is list:
            children = items_of(part)
        elif shape is dict:
            children = list(entries_of(outline, part).values())
        yield part, children
        parts += children or ()


def is_unwritable(draft: Any) -> bool:
    """Tell whether a draft is, or lists, what pydantic cannot write. A mapping can omit that."""
    if type(draft) is list:
        return any(map(is_unwritable, draft))
    return bool(draft == UNWRITABLE)


def unwritable_in(outline: Outline, root: DraftedPart) -> Refusal | None:
    """Make the refusal for the first thing in a part that pydantic cannot write, if it has one."""
    if UNWRITABLE not in repr(root.draft):
        return None
    for _, part in parts_with_keys(outline, root):
        if refusal := unwritable_in(outline, part):
            return refusal
    return unwritable(root.path, root.value)
