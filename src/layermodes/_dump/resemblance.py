"""Tells whether the items of two lists seem to belong together in the order that they have."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

from .._formats.documents import date_as_text, scalars_in

_MAX_RIVALS = 64
"""How many other items an item is compared with. Trying all would take quadratic time."""


def misfits(items: Sequence[Any], partners: Sequence[Any], others: Sequence[Any] = ()) -> set[int]:
    """Return the index of each item that is more like another partner, or one of the `others`."""
    changed = [index for index, item in enumerate(items) if item != partners[index]]
    if len(changed) + len(others) < 2:
        return set()
    own = {index: _traits_of(partners[index]) for index in changed}
    holders = defaultdict(list)
    for rival in [*own.values(), *map(_traits_of, others)]:
        for trait in rival:
            holders[trait].append(rival)

    found = set()
    for index in changed:
        traits = _traits_of(items[index])
        shared = len(traits & own[index])
        rarest_first = sorted((holders[trait] for trait in sorted(traits - own[index])), key=len)
        rivals = islice(chain.from_iterable(rarest_first), _MAX_RIVALS)
        if any(len(traits & rival) > shared for rival in rivals):
            found.add(index)
    return found


def _traits_of(item: object) -> set[str]:
    """Return what shows which item this is: each scalar in it, with its place."""
    return {f"{list(map(str, path))} {loosely(value)}" for path, value in scalars_in(item)}


def loosely(scalar: Any) -> str:
    """Return a text that stays the same if a field makes a float of an integer, or folds case."""
    if type(scalar) is float and scalar.is_integer():
        scalar = int(scalar)
    return str(date_as_text(scalar)).casefold()
