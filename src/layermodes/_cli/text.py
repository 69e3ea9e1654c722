"""Users' text, made short and safe to show."""

import json
import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

INVISIBLE = "\xa0\xad\u1680\u2000-\u200f\u2028-\u202f\u205f-\u2064\u3000\ufeff"
"""For a regex class: spaces and marks that come with pasted text, and that editors hide."""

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
        return json.dumps(clip(value), ensure_ascii=False)
    return clip(json.dumps(value, default=str))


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


def closest(word: str, choices: Iterable[str]) -> list[str]:
    """The choices that `word` is most likely a misspelling of: none, one, or a tie."""
    if len(word) > _CLIP:
        return []
    word = word.casefold()
    folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word, folded, cutoff=_LIKENESS)
    likeness = {choice: SequenceMatcher(None, choice, word).ratio() for choice in near}
    return [folded[choice] for choice in near if likeness[choice] == likeness[near[0]]]


def did_you_mean(word: str, choices: Iterable[str]) -> str | None:
    near = closest(word, choices)
    return f"did you mean {show(near[0])}?" if len(near) == 1 else None
