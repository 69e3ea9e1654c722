"""Tells from the words in a key what its value is for."""

from .._explain.likeness import words_of
from .._findings.finding import FullPath

_MASK_WORDS = {"mask", "seg", "label"}


def is_for_a_mask(path: FullPath) -> bool:
    """Tell whether a value's own key says that it is for a mask, and not for the image."""
    key = next((part for part in reversed(path) if isinstance(part, str)), "")
    return not _MASK_WORDS.isdisjoint(words_of(key))
