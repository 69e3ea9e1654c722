"""Makes a user's text short and safe to show."""

import json
import re
import unicodedata
from collections.abc import Sequence
from datetime import date, time

from .._types.spelling import quote
from .._types.values import CLIP

PASTED = re.compile(
    "[\xa0\xad\u1680\u2000-\u200f\u2028-\u202f\u205f-\u2064\u3000\ufeff"  # Spaces and marks.
    "\u2018-\u201f\uff0c\uff1a\uff1d]"  # Curly quotes; a full-width comma, colon and equals sign.
)
"""Characters that come with pasted text, and look like syntax or like nothing."""

MESSAGE_WIDTH = 400
"""For clipping what a user's model or module says, which may quote a whole config."""

_BARE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")

# GitHub's runner obeys `::command` at the start of a line. Anywhere in one, it obeys `##[command]`,
# Azure Pipelines `##vso[command]` and TeamCity `##teamcity[command]`.
_COMMAND = re.compile(r"^ *:(?=:)|#(?=#\w*\[)")

BOLD, DIM, RED, GREEN, CYAN = "1", "2", "31", "32", "36"


def inert(text: str) -> str:
    """Escape what a terminal or a CI runner would act on. JSON reads each escape back."""
    return _COMMAND.sub(lambda at: f"{at[0][:-1]}\\u{ord(at[0][-1]):04x}", printable(text))


def printable(text: str) -> str:
    """Escape line breaks, terminal controls and characters that cannot be seen."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def clip(text: str, width: int = CLIP) -> str:
    return text if len(text) <= width else f"{text[:width]}..."


def show(value: object) -> str:
    """Describe a config's value for a message."""
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        return quote(clip(value))
    if isinstance(value, date | time):
        return value.isoformat()
    # A model's validator may have made anything of it.
    return json.dumps(value) if value is None or type(value) in (bool, float) else clip(str(value))


class Inside(str):
    """A key that stands for some place inside a Python expression. A path shows it as `..`."""

    def __new__(cls, number: int) -> "Inside":
        return super().__new__(cls, f"\0{number}")


def is_inside(path: Sequence[str | int]) -> bool:
    """Tell whether a path leads into a Python expression, where no JSONPath can follow."""
    return any(isinstance(segment, Inside) for segment in path)


def show_path(path: Sequence[str | int]) -> str:
    """Return the JSONPath of a value in its document."""
    text, gap = "$", ""
    for segment in path[1:]:
        if isinstance(segment, Inside):
            gap = ".."
        elif isinstance(segment, str) and _BARE_NAME.fullmatch(segment):
            text, gap = f"{text}{gap or '.'}{clip(segment)}", ""
        else:
            text, gap = f"{text}{gap}[{show(segment)}]", ""
    return text


def show_position(file: str, line: int, column: int) -> str:
    return f"{file}:{line}:{column}:"


def with_path(path: str, message: str) -> str:
    return message if path == "$" else f"{path}: {message}"


def show_character(char: str) -> str:
    return f"U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def show_error(error: BaseException) -> str:
    """Describe an exception from a user's code in one line."""
    first_line = str(error).partition("\n")[0]
    return f"{type(error).__name__}: {clip(first_line, MESSAGE_WIDTH)}"


def paint(style: str, text: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour else text
