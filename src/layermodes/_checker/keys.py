"""Tells from the words in a key what its value is for."""

import re
from functools import lru_cache

from .._findings import Path

_END_OF_WORD = re.compile(r"[_.-]|(?<=[a-z])(?=[A-Z])")
_MASK_WORDS = {"mask", "seg", "label"}


@lru_cache(maxsize=4096)
def words_of(key: str) -> list[str]:
    """Split a key into words in lower case. `resizeMode` and `RESIZE_MODE` give the same two."""
    return [word.lower() for word in _END_OF_WORD.split(key) if word]


def is_for_a_mask(path: Path) -> bool:
    """Tell whether a value's own key says that it is for a mask, and not for the image."""
    key = next((part for part in reversed(path) if isinstance(part, str)), "")
    return not _MASK_WORDS.isdisjoint(words_of(key))
