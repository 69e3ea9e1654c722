"""Tells how a list has changed, so that each comment can stay with its item."""

from collections import defaultdict
from itertools import chain, islice
from typing import Any

from ..._formats.documents import entries

_MAX_CANDIDATES = 64
"""How many other positions an item is compared with. Trying all would take quadratic time."""


def start_of_run(old: list[Any], new: list[Any]) -> int | None:
    """Return where one run of items was added or deleted, if that fits in one place only."""
    before, after = list(map(repr, old)), list(map(repr, new))
    shorter = min(len(old), len(new))
    head = next((i for i in range(shorter) if before[i] != after[i]), shorter)
    tail = next((i for i in range(shorter) if before[~i] != after[~i]), shorter)
    return head if len(old) != len(new) and head + tail == shorter else None


def has_a_moved_item(old: list[Any], new: list[Any]) -> bool:
    """Tell whether another changed position shares more of an item's values than its own does."""
    changed = {
        index: _values(item)
        for index, item in enumerate(new)
        if index >= len(old) or repr(item) != repr(old[index])
    }
    holders = defaultdict(list)
    for index, values in changed.items():
        for value in values:
            holders[value].append(index)
    for index in changed.keys() & range(len(old)):
        values = _values(old[index])
        rarest_first = sorted((holders[value] for value in sorted(values)), key=len)
        others = islice(chain.from_iterable(rarest_first), _MAX_CANDIDATES)
        kept = len(values & changed[index])
        if any(len(values & changed[other]) > kept for other in others):
            return True
    return False


def _values(item: object) -> set[str]:
    """Return what shows which item this is. A bare number shows nothing, and so never moves."""
    if isinstance(item, str):
        return {item}
    return {repr(entry) for entry in entries(item) if type(entry[2]) not in (dict, list)}
