"""Tells whether a mapping's lost key has become one of its new keys.

This is about the keys of a dict, and a model's extra keys. A field is never renamed.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from typing import Any

from ..drafted import DraftedPart
from ..refusals import TWO_SAVES, not_editable
from ..text.edits import has_a_comment
from .old_text import OldText


def renamed_keys(
    old: DraftedPart,
    new: DraftedPart,
    lost: Mapping[Any, DraftedPart],
    gained: Mapping[Any, DraftedPart],
    text: OldText,
) -> dict[Any, Any]:
    """Return the old key of each gained one that is a rename. Raises `Refusal`."""
    if not (lost and gained):
        return {}
    old_places, new_places = _places(old.draft, new.draft), _places(new.draft, old.draft)
    is_the_only_change = len(lost) == len(gained) == 1

    renamed = {}
    gained_by_value = _by_value(gained)
    for value, old_keys in _by_value(lost).items():
        if not len(old_keys) == len(gained_by_value[value]) == 1:
            continue
        [old_key], [new_key] = old_keys, gained_by_value[value]
        if old_places[old_key] == new_places[new_key]:
            renamed[new_key] = old_key
        elif is_the_only_change:
            _check_is_no_coincidence(lost[old_key], text)
            renamed[new_key] = old_key

    added = [part for key, part in gained.items() if key not in renamed]
    if added:
        gains_a_collection = any(type(part.draft) in (dict, list) for part in added)
        kept = set(renamed.values())
        for key, part in lost.items():
            if key not in kept:
                _check_may_be_deleted(part, gains_a_collection, text)
    return renamed


def _by_value(entries: Mapping[Any, DraftedPart]) -> dict[str, list[Any]]:
    keys = defaultdict(list)
    for key, part in entries.items():
        keys[repr(part.draft)].append(key)
    return keys


def _places(keys: Iterable[Any], other_side: Container[Any]) -> dict[Any, Any]:
    """Return for each key the last one before it that both sides have."""
    places: dict[Any, Any] = {}
    previous = None
    for key in keys:
        places[key] = previous
        if key in other_side:
            previous = key
    return places


def _check_is_no_coincidence(lost: DraftedPart, text: OldText) -> None:
    """Refuse to carry a comment to another place only because two keys are both true, say."""
    if lost.draft is not None and type(lost.draft) is not bool:
        return
    if has_a_comment(text.editor.marks_of(lost.path)) or text.editor.has_a_comment_above(lost.path):
        cause = "may have been renamed or deleted, and has a comment"
        raise not_editable(lost.path, cause, TWO_SAVES)


def _check_may_be_deleted(lost: DraftedPart, gains_a_collection: bool, text: OldText) -> None:
    """Refuse to delete what a person wrote about an entry that may have a new key and value."""
    change = "may have been renamed and changed"
    text.check_is_all_read(lost, change, TWO_SAVES)
    may_be_that_collection = gains_a_collection and type(lost.data) is dict
    if may_be_that_collection and has_a_comment(text.editor.marks_of(lost.path)):
        raise not_editable(lost.path, f"{change}, but has a comment", TWO_SAVES)
