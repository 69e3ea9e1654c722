"""Modes that are known by their name alone: `bicubic` means the same to every reader."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..._bases import Mode
from ..._display import show
from ..._enums import InterpolateModeDescription as Interpolation
from ..._enums import MLCPoolingType as Pooling
from ..._enums import MPSGraphPaddingStyle as Padding
from ..._explain.hints import in_all_dialects, slip_from
from ..._explain.messages import with_suggestion
from ..._findings import Path
from ..notes import Meaning, Note, Status, meaning_of_other
from .tables import TABLES

LIKELY_KEYS = ("interpolation", "interp")
"""Any value under one of these keys is probably a mode, even if we cannot tell which."""

UNDER_ANY_KEY = ("bilinear", "bicubic")

_END_OF_WORD = re.compile(r"[_.-]|(?<=[a-z])(?=[A-Z])")


@cache
def meanings_of(type: type[Mode]) -> dict[str, Meaning]:
    """Return what each name for a type means, in lower case, from all dialects and families."""
    spellings = list(in_all_dialects(type))
    rows = [row for table in TABLES for row in table.rows if row.spelling.type is type]
    others = [value for row in rows for value in (*row.accepts, *row.member_names)]
    others += (value for spelling in spellings for value in spelling.unsupported)
    meanings = {v.lower(): meaning_of_other(v.lower()) for v in others if isinstance(v, str)}
    for spelling in spellings:
        meanings |= {v.lower(): mode for v, mode in spelling.members.items() if isinstance(v, str)}
    return meanings | ({"mean": Pooling.Average} if type is Pooling else {})


class Keys(NamedTuple):
    """The keys that have one of some `words`, and the `names` that are modes under them."""

    type: type[Mode]
    words: Sequence[str]
    names: Sequence[str]

    def slip_from(self, text: str) -> str | None:
        """Return the name that a text is a slip from. Short words such as `max` have too many."""
        return slip_from(self.type, text) if self.type is Interpolation else None


KEYS = (
    Keys(
        Interpolation,
        [*LIKELY_KEYS, "interpolate", "resample", "resampling", "resize", "upsample"],
        list(meanings_of(Interpolation)),
    ),
    Keys(Pooling, ["pool", "pooling"], ["max", "avg", "average", "mean"]),
    Keys(Padding, ["pad", "padding"], ["same", "valid"]),
)


def by_name(path: Path, text: str) -> Note | None:
    """Make a note if a text under a key is a mode's name, or a slip from one."""
    name = text.lower()
    if name in UNDER_ANY_KEY:
        return Note(Status.NAME, path, text, Interpolation, meanings_of(Interpolation)[name])
    for keys in _keys_like(path[-1]):
        if name in keys.names:
            return Note(Status.NAME, path, text, keys.type, meanings_of(keys.type)[name])
        if meant := keys.slip_from(text):
            message = f"no framework that we know has the interpolation {show(text)}"
            problem = with_suggestion(message, text, show(meant))
            return Note(Status.CHECKED, path, text, keys.type).with_problem(problem)
    return None


@lru_cache(maxsize=4096)
def _keys_like(key: str) -> list[Keys]:
    words = set(map(str.lower, _END_OF_WORD.split(key)))
    return [keys for keys in KEYS if not words.isdisjoint(keys.words)]
