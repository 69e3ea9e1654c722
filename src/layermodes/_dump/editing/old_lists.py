"""Tells which item of a changed list is which, so that each comment can stay with its item.

An item's *name* is the text under one key that the caller chooses for the whole list.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import chain, islice, takewhile
from typing import Any

from ..._formats.documents import ABSENT, dates_as_text, scalars_in

Pair = tuple[Any, Any]
"""An item before and after. One side is `ABSENT` if the item is added or deleted."""

_MAX_RIVALS = 64
"""How many other items an item is compared with. Trying all would take quadratic time."""


def name_of(item: object, key: Hashable) -> str | None:
    if type(item) is dict and isinstance(name := item.get(key), str):
        return name
    return None


def start_of_run(old: list[Any], new: list[Any], name_key: Hashable) -> int | None:
    """Return where one run of items was added or deleted, if it fits in one place only."""

    def is_equal(before: object, after: object) -> bool:
        return repr(before) == repr(after)

    def keeps_its_name(before: object, after: object) -> bool:
        name = name_of(before, name_key)
        return is_equal(before, after) or (name is not None and name == name_of(after, name_key))

    # If no other item need have changed, names that repeat are no reason for doubt.
    starts = _starts(old, new, is_equal) or _starts(old, new, keeps_its_name)
    if len(starts) != 1:
        return None
    start, growth = starts[0], len(new) - len(old)
    before = [*old[:start], *[ABSENT] * growth, *old[start:]]
    after = [*new[:start], *[ABSENT] * -growth, *new[start:]]
    if has_a_moved_item(list(zip(before, after, strict=True)), name_key):
        return None
    return start


def _starts(old: list[Any], new: list[Any], match: Callable[[Any, Any], bool]) -> range:
    """Return each position where a run may start, so that all other items match in pairs."""
    head = len(list(takewhile(bool, map(match, old, new))))
    tail = len(list(takewhile(bool, map(match, reversed(old), reversed(new)))))
    return range(min(len(old), len(new)) - tail, head + 1)


def has_a_moved_item(pairs: Sequence[Pair], name_key: Hashable = ABSENT) -> bool:
    """Tell whether an item that has changed seems to belong to another pair."""
    names = [(name_of(before, name_key), name_of(after, name_key)) for before, after in pairs]
    uses = Counter(chain.from_iterable(names))
    changed, lost_names, gained_names = [], set(), set()
    for (before, after), (old_name, new_name) in zip(pairs, names, strict=True):
        if repr(before) == repr(after):
            continue
        if old_name != new_name:
            lost_names.add(old_name)
            gained_names.add(new_name)
        elif old_name is not None and uses[old_name] == 2:
            continue  # It keeps a name that no other item has.
        changed.append((before, after))

    if (lost_names & gained_names) - {None}:
        return True
    if len(changed) < 2:
        return False
    olds, news = ([_marks_of(item) for item in side] for side in zip(*changed, strict=True))
    return _fits_better_elsewhere(olds, news) or _fits_better_elsewhere(news, olds)


def _fits_better_elsewhere(items: list[set[str] | None], others: list[set[str] | None]) -> bool:
    """Tell whether an item shares more marks with another of `others` than with its own."""
    holders = defaultdict(list)
    for other in filter(None, others):
        for mark in other:
            holders[mark].append(other)
    for item, own in zip(items, others, strict=True):
        if item is None or own is None:  # It is in the run, and has no partner.
            continue
        shared = len(item & own)
        rarest_first = sorted((holders[mark] for mark in sorted(item - own)), key=len)
        for rival in islice(chain.from_iterable(rarest_first), _MAX_RIVALS):
            if len(item & rival) > shared:
                return True
    return False


def _marks_of(item: object) -> set[str] | None:
    """Return what shows which item this is: each scalar in it, with its place."""
    if item is ABSENT:
        return None
    return {f"{list(map(str, path))} {loosely(value)}" for path, value in scalars_in(item)}


def loosely(scalar: Any) -> str:
    """Return a text that stays the same if a field makes a float of an integer, or folds case."""
    if type(scalar) is float and scalar.is_integer():
        scalar = int(scalar)
    return str(dates_as_text(scalar)).casefold()
