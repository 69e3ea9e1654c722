"""Finds the known word that a wrong one is most like."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from typing import TypeVar

from .._findings.display import show
from .._findings.finding import UsageError
from .._types.spelling import either
from .._types.values import CLIP

T = TypeVar("T")

_LIKENESS = 0.75
_LETTER = re.compile(r"[^\W\d]")
_END_OF_WORD = re.compile(r"[_.-]|(?<=[a-z])(?=[A-Z])")


def closest(word: str, choices: Iterable[str]) -> list[str]:
    """Return the choices that `word` is most likely a misspelling of: none, one, or a tie."""
    if len(word) > CLIP:
        return []
    word = word.casefold()
    folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word, folded, cutoff=_LIKENESS)
    likeness = {choice: SequenceMatcher(None, choice, word).ratio() for choice in near}
    return [folded[choice] for choice in near if likeness[choice] == max(likeness.values())]


def meant_to_be(key: str, name: object) -> str:
    return f"is the key {show(key)} meant to be {show(name)}?"


def did_you_mean(word: str, choices: Iterable[str]) -> str | None:
    near = closest(word, choices)
    return f"did you mean {show(near[0])}?" if len(near) == 1 else None


def choose(noun: str, name: str, choices: Mapping[str, T]) -> T:
    """Look a name up, or raise a `UsageError` that says what may have been meant."""
    if name not in choices:
        advice = did_you_mean(name, choices) or f"expected {either(choices)}"
        raise UsageError(f"unknown {noun} {show(name)}; {advice}")
    return choices[name]


@lru_cache(maxsize=4096)
def words_of(key: str) -> list[str]:
    """Split a key into words in lower case. `resizeMode` and `RESIZE_MODE` give the same two."""
    return [word.lower() for word in _END_OF_WORD.split(key) if word]


def is_typo_of(typed: str, word: str) -> bool:
    """Tell whether one letter is added, dropped or changed, or two neighbours are swapped."""
    while typed and typed[:1] == word[:1]:
        typed, word = typed[1:], word[1:]
    is_swap = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    return typed != word and (
        is_swap or word in (typed[1:], word[:1] + typed, word[:1] + typed[1:])
    )


def is_misspelling_of(key: str, name: str) -> bool:
    """Tell whether a key is a name but for its case and separators, or for one typo.

    The typo must be of letters, in a word of four or more: `padding_h` is no `padding_w`.
    """
    typed, meant = words_of(key), words_of(name)
    if "".join(typed) == "".join(meant):
        return True
    differences = [pair for pair in zip(typed, meant, strict=False) if pair[0] != pair[1]]
    if len(typed) != len(meant) or len(differences) != 1:
        return False
    [(wrong, word)] = differences
    is_of_letters = _LETTER.sub("", wrong) == _LETTER.sub("", word)
    return is_of_letters and len(_LETTER.findall(word)) >= 4 and is_typo_of(wrong, word)
