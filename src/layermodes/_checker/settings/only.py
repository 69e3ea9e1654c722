"""The modes that a user's runtime has, from `--only` and the setting of that name."""

from collections.abc import Iterable

from ..._bases import Mode
from ..._dialect import spellings_of
from ..._explain.likeness import choose
from ...dialects import NAMES

Only = dict[type[Mode], list[Mode]]
"""For each type that is restricted, the modes that are left."""

_MODES: dict[str, Mode] = {
    mode.name: mode for spelling in spellings_of(NAMES).values() for mode in spelling.table
}


def only_these(names: Iterable[str]) -> Only:
    only: Only = {}
    for name in dict.fromkeys(names):
        mode = choose('mode in "only"', name, _MODES)
        only.setdefault(type(mode), []).append(mode)
    return only
