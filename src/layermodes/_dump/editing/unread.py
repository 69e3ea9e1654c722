"""Finds what a file has at a part that the value does not: ignored keys, and dropped items."""

from collections.abc import Set
from typing import Any

from ..._formats.documents import ABSENT, keys_in, scalars_in
from ..._outline.outline import Outline
from ..._types.enum_bases import Mode
from ..drafted import DraftedPart, walk
from ..resemblance import loosely

_IGNORED_KEY = "a key that the model ignores"
_DROPPED_ITEM = "an item that a validator drops or changes"


def unread_in(outline: Outline, part: DraftedPart) -> str | None:
    """Name the first such thing at or below a part, if there is one."""
    for inner, children in walk(outline, part):
        if children is None:
            if what := _unread_without_a_shape(inner):
                return what
        elif type(inner.data) is dict:
            read = {child.path for child in children if child.data is not ABSENT}
            if any((*inner.path, key) not in read for key in inner.data):
                return _IGNORED_KEY
    return None


def _unread_without_a_shape(part: DraftedPart) -> str | None:
    """Judge a collection whose parts we cannot pair with the value's, such as a set."""
    if type(part.data) not in (dict, list):
        return None
    if isinstance(part.value, Mode):  # It is in serde's longer form, `{"Name": null}`.
        return None
    is_a_set = isinstance(part.value, Set)
    if type(part.data) is list and type(part.draft) is list:
        written = set(map(repr, part.data)) if is_a_set else part.data
        if len(written) > len(part.draft):
            return _DROPPED_ITEM
    if set(map(str, keys_in(part.data))) - set(map(str, keys_in(part.draft))):
        return _IGNORED_KEY
    # A set has all of its items, though its field may have converted them.
    if not is_a_set and _scalars_of(part.data) - _scalars_of(part.draft):
        return _DROPPED_ITEM
    return None


def _scalars_of(data: Any) -> set[tuple[str | None, str]]:
    """Return each scalar with its key, or with `None` if it is an item of a list."""
    scalars = set()
    for path, value in scalars_in(data):
        key = path[-1] if path else None
        is_a_word = isinstance(key, str) and not key.isdigit()
        scalars.add((str(key) if is_a_word else None, loosely(value)))
    return scalars
