"""The modes that a user's runtime has, from `--only` and the setting of that name."""

from collections.abc import Iterable

from .._bases import Mode, modes_of
from .._enums import TYPES
from .references import choose

Only = dict[type[Mode], list[Mode]]
"""For each type that is restricted, the modes that are left."""

_MODES: dict[str, Mode] = {mode.name: mode for type in TYPES.values() for mode in modes_of(type)}


def only_these(names: Iterable[str]) -> Only:
    only: Only = {}
    for name in dict.fromkeys(names):
        mode = choose('mode in "only"', name, _MODES)
        only.setdefault(type(mode), []).append(mode)
    return only
