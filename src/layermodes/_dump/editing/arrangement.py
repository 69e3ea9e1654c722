"""Decides which entries of a collection stay where they are, and where the new ones go."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..text.edits import End


class Arrangement(NamedTuple):
    """Says how to get from the old entries to the new ones. Each goes by its key or its index."""

    runs: dict[Any, list[Any]]
    """The added entries, under the old entry that they follow or replace, or under an `End`."""
    order: list[Any]
    """The new entries whose order matters."""
    moved: set[Any]
    """Those of them that the file has in the wrong place."""


def arrange(
    olds: Sequence[Hashable], news: Iterable[Any], origins: Mapping[Any, Any]
) -> Arrangement:
    """Move as few entries as will do. `origins` has the old entry of each new one that has one."""
    places = {old: place for place, old in enumerate(olds)}
    news, kept = list(news), set(origins.values())
    staying = _longest_rising([places[origins[new]] for new in news if new in origins])

    runs: dict[Any, list[Any]] = {}
    anchor: Any = End.FIRST if olds else End.LAST
    place = 0  # Of the next old entry that a new one could replace.
    for new in news:
        if new in origins:
            if places[origins[new]] in staying:
                anchor, place = origins[new], places[origins[new]] + 1
            continue
        while place < len(olds) and place not in staying and olds[place] in kept:
            place += 1  # That entry moves away.
        if place < len(olds) and olds[place] not in kept:
            anchor, place = olds[place], place + 1
        runs.setdefault(anchor, []).append(new)
    moved = {new for new in news if new in origins and places[origins[new]] not in staying}
    return Arrangement(runs, news, moved)


def indices_before_moving(length: int, origins: Mapping[int, int], plan: Arrangement) -> list[int]:
    """Return for each new item its index in the list of `length` old ones, once that is resized."""
    targets = {old: new for new, old in origins.items()}
    resized = list(plan.runs.get(End.FIRST, ()))
    for old in range(length):
        if old in targets:
            resized.append(targets[old])
        resized += plan.runs.get(old, ())
    return sorted(range(len(resized)), key=resized.__getitem__)


def _longest_rising(numbers: list[int]) -> set[int]:
    """Return as many of the numbers as are in order already. This is patience sorting."""
    ends: list[int] = []  # The lowest last number of a rising sequence of each length.
    previous: dict[int, int | None] = {}
    for number in numbers:
        length = bisect_left(ends, number)
        previous[number] = ends[length - 1] if length else None
        ends[length : length + 1] = [number]

    rising = set()
    last = ends[-1] if ends else None
    while last is not None:
        rising.add(last)
        last = previous[last]
    return rising
