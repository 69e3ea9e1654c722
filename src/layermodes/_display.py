"""Users' text, made short and safe to show."""

import json
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, time
from difflib import SequenceMatcher, get_close_matches

from ._spelling import quote

PASTED = re.compile(
    "[\xa0\xad\u1680\u2000-\u200f\u2028-\u202f\u205f-\u2064\u3000\ufeff"  # Spaces and marks.
    "\u2018-\u201f\uff0c\uff1a\uff1d]"  # Curly quotes; a full-width comma, colon and equals sign.
)
"""Characters that come with pasted text, and look like syntax or like nothing."""

MESSAGE_WIDTH = 400
"""For clipping what a user's model or module says, which may quote a whole config."""

_CLIP = 80
_LIKENESS = 0.75
_BARE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def printable(text: str) -> str:
    """Escape line breaks, terminal controls and characters that cannot be seen."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def clip(text: str, width: int = _CLIP) -> str:
    return text if len(text) <= width else f"{text[:width]}..."


def show(value: object) -> str:
    """A value of a config, as a message names it."""
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        return quote(clip(value))
    if isinstance(value, date | time):
        return value.isoformat()
    return clip(str(value) if type(value) is int else json.dumps(value))


def show_path(steps: Iterable[str | int]) -> str:
    """The JSONPath of one value."""
    return "$" + "".join(
        f".{clip(step)}"
        if isinstance(step, str) and _BARE_NAME.fullmatch(step)
        else f"[{show(step)}]"
        for step in steps
    )


def show_character(char: str) -> str:
    return f"U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def similar(word: str, choices: Iterable[str]) -> dict[str, float]:
    """The few choices that are like `word` in any letter case, and how like, the best first."""
    if len(word) > _CLIP:
        return {}
    word = word.casefold()
    folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word, folded, cutoff=_LIKENESS)
    return {folded[choice]: SequenceMatcher(None, choice, word).ratio() for choice in near}


def closest(word: str, choices: Iterable[str]) -> list[str]:
    """The choices that `word` is most likely a misspelling of: none, one, or a tie."""
    near = similar(word, choices)
    return [choice for choice, likeness in near.items() if likeness == max(near.values())]


def meant_to_be(key: str, name: object) -> str:
    return f"is the key {show(key)} meant to be {show(name)}?"


def did_you_mean(word: str, choices: Iterable[str]) -> str | None:
    near = closest(word, choices)
    return f"did you mean {show(near[0])}?" if len(near) == 1 else None
