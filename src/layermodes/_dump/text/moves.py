"""Puts the texts of a collection's entries into another order."""

from collections.abc import Sequence, Set
from itertools import pairwise

from .spans import Splice


def reordered(
    text: str, entries: Sequence[Splice], order: Sequence[int], moved: Set[int]
) -> Splice:
    """Return the splice that moves entries, each of which is given with its range and its text.

    `order` lists indices of entries, and need not have them all. What is between them stays.
    """
    gaps = [text[first.end : second.start] for first, second in pairwise(entries)]
    if all(gap and "#" not in gap for gap in gaps):
        # Commas or blank lines keep all entries apart, and should still do so afterwards.
        texts = _swapped(entries, order)
    else:
        texts = _reinserted(entries, order, moved)
    pieces = [piece for pair in zip(texts, [*gaps, ""], strict=True) for piece in pair]
    return Splice(entries[0].start, entries[-1].end, "".join(pieces))


def _swapped(entries: Sequence[Splice], order: Sequence[int]) -> list[str]:
    """Give each place the text of the entry that belongs there."""
    texts = [entry.text for entry in entries]
    for place, index in zip(sorted(order), order, strict=True):
        texts[place] = entries[index].text
    return texts


def _reinserted(entries: Sequence[Splice], order: Sequence[int], moved: Set[int]) -> list[str]:
    """Put each entry that moves directly after the one before it. The others keep their places."""
    places = [[] if index in moved else [entry.text] for index, entry in enumerate(entries)]
    leading: list[str] = []
    run = leading
    for index in order:
        if index in moved:
            run.append(entries[index].text)
        else:
            run = places[index]
    places[min(order)][:0] = leading
    return list(map("".join, places))
