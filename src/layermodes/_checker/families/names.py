"""Recognizes modes by their name alone. `bicubic` means the same to every framework."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..._explain.hints import in_all_dialects
from ..._explain.likeness import is_typo_of, words_of
from ..._explain.messages import with_suggestion
from ..._findings.display import clip, show
from ..._findings.finding import FullPath
from ..._types.enum_bases import Mode
from ..._types.enums import InterpolateModeDescription as Interpolation
from ..._types.enums import MLCPoolingType as Pooling
from ..._types.enums import MPSGraphPaddingStyle as Padding
from ..notes import Meaning, Note, Status, meaning_of_other
from .tables import TABLES

LIKELY_KEYS = ("interpolation", "interp")
"""Any value under one of these keys is probably a mode, even if we cannot tell which."""

UNDER_ANY_KEY = ("bilinear", "bicubic")

MODE_WORDS = ("mode", "method")
"""A key that ends in one of these holds some choice, so a typo of those two names is one there."""

UNAMBIGUOUS_PREFIXES = ("bilinear", "bicubic", "trilinear", "nearest", "lanczos")
"""A name that starts with one of these is always an interpolation. `linear` may be a schedule."""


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
    """Says that under a key with one of these `words`, each of these `names` is a mode."""

    type: type[Mode]
    words: Sequence[str]
    names: Sequence[str]
    names_with_typos: Sequence[str] = ()
    """The names whose typos are reported. A short word such as `max` is too near to others."""

    def has_name(self, key: str, name: str) -> bool:
        """Tell whether a name is a mode under a key that has one of the words."""
        if self.type is Interpolation and not name.startswith(UNAMBIGUOUS_PREFIXES):
            return name in self.names and words_of(key)[-1] in (*self.words, *MODE_WORDS)
        return name in self.names


_POOLING_KEYS = Keys(Pooling, ["pool", "pooling"], ["max", "avg", "average", "mean"])
KEYS = (
    Keys(
        Interpolation,
        [*LIKELY_KEYS, "interpolate", "resample", "resampling", "resize", "upsample"],
        list(meanings_of(Interpolation)),
        [mode.name.lower() for mode in Interpolation],
    ),
    _POOLING_KEYS,
    Keys(Padding, ["pad", "padding"], ["same", "valid"]),
)


def by_name(path: FullPath, text: str) -> Note | None:
    """Make a note if a text under a key is a mode's name, or a typo of one."""
    key, name = str(path[-1]), text.lower()
    if name in UNDER_ANY_KEY:
        return _named(path, text, Interpolation)
    for keys in _keys_like(key):
        if keys.has_name(key, name):
            return _named(path, text, keys.type)
    if (meant := _meant_by_typo(key, text)) and _may_be_a_mode(key, meant):
        message = f"no framework that we know has the interpolation {show(text)}"
        problem = with_suggestion(message, text, show(meant))
        return Note(Status.CHECKED, path, value=text, type=Interpolation).with_problem(problem)
    return None


def _named(path: FullPath, text: str, type: type[Mode]) -> Note | None:
    name = text.lower()
    if not _may_be_a_mode(str(path[-1]), name):
        return None
    return Note(Status.NAME, path, value=text, type=type, meaning=meanings_of(type)[name])


def _may_be_a_mode(key: str, name: str) -> bool:
    if name == "bilinear" and (key.lower() in ("type", "name") or _POOLING_KEYS in _keys_like(key)):
        return False  # It is also a kind of layer, and a kind of pooling.
    # A key that has the name itself holds a caption, as in a translation.
    return not set(words_of(name)) <= set(words_of(key))


def _meant_by_typo(key: str, text: str) -> str | None:
    """Return the name that a text is a typo of, unless some framework has that text."""
    for name in _names_with_typos(key):
        word = clip(text).casefold()
        if word not in meanings_of(Interpolation) and is_typo_of(word, name):
            return name
    return None


@lru_cache(maxsize=4096)
def _names_with_typos(key: str) -> Sequence[str]:
    for keys in _keys_like(key):
        if keys.names_with_typos:
            return keys.names_with_typos
    words = words_of(key)
    return UNDER_ANY_KEY if words and words[-1] in MODE_WORDS else ()


@lru_cache(maxsize=4096)
def _keys_like(key: str) -> list[Keys]:
    return [keys for keys in KEYS if any(word in keys.words for word in words_of(key))]
