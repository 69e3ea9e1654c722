"""Finds the key by which the items of a list are named, if they have one."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from ..._formats.documents import ABSENT
from ..._formats.parsed_file import ParsedFile
from ..._outline.outline import Outline
from ..._outline.secrets import SECRETS
from ..._types.enum_bases import Mode
from ..drafted import DraftedPart, entries_of

KIND_KEYS = ("type", "kind")
"""These say what an item is, and not which one it is."""

_NAME_KEYS = ("name", "id")


def name_key_of(
    outline: Outline, config: ParsedFile, olds: Sequence[DraftedPart], news: Sequence[DraftedPart]
) -> Hashable:
    """Return `name` or `id`, or else the first key whose text is unique on each side."""
    mappings = [item for item in olds if item.shape() is dict]
    for key in _NAME_KEYS:
        if any(key in item.data and name_of(item, key) is not None for item in mappings):
            return key
    repeating = {*KIND_KEYS, *_keys_that_repeat(olds), *_keys_that_repeat(news)}
    for item in mappings:
        for candidate in _keys_with_text(outline, config, item):
            if candidate not in repeating:
                return candidate
    return ABSENT


def name_of(item: DraftedPart, key: Hashable) -> Hashable:
    """Return an item's name, or `None`."""
    if type(item.draft) is not dict:
        return None
    name = item.draft.get(key)
    if isinstance(name, str) or (key in _NAME_KEYS and type(name) is int):
        return name
    return sole_key_of(item)


def sole_key_of(item: DraftedPart) -> Hashable:
    """Return the key of an item such as `Resize: {size: 8}`, or `None` for any other item."""
    if type(item.draft) is not dict or len(item.draft) != 1:
        return None
    [(key, arguments)] = item.draft.items()
    if arguments is None or type(arguments) is dict:
        return (key,)  # It equals no name.
    return None


def _keys_that_repeat(items: Sequence[DraftedPart]) -> Iterator[Any]:
    seen: dict[Any, set[str]] = defaultdict(set)
    for item in items:
        if type(item.draft) is not dict:
            continue
        for key, value in item.draft.items():
            if isinstance(value, str):
                if value in seen[key]:
                    yield key
                seen[key].add(value)


def _keys_with_text(outline: Outline, config: ParsedFile, item: DraftedPart) -> list[Hashable]:
    """Return the keys that the file gives plain text. Its own come before those of `<<`."""
    places = {key: place for place, key in enumerate(item.data)}
    ranks = {}
    for key, part in entries_of(outline, item).items():
        is_text = isinstance(part.data, str) and isinstance(part.draft, str)
        if is_text and not isinstance(part.value, (Mode, *SECRETS)):
            ranks[key] = config.is_from_a_merge_key(part.path), places[part.path[len(item.path)]]
    return sorted(ranks, key=ranks.__getitem__)
