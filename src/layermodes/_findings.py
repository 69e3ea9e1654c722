"""What a check can have to say."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ._display import Paint, Style, inert, show_position, unpainted, with_path
from ._spelling import EXCLUDED, INVALID, UNSUPPORTED

Path = tuple[str | int, ...]
"""The way to a value in a file: the index of its document, then keys and indices."""


class UsageError(ValueError):
    """The arguments or the settings are wrong."""


class Code(StrEnum):
    INVALID_MODE = INVALID
    UNSUPPORTED_MODE = UNSUPPORTED
    NOT_A_MODE = auto()
    EXCLUDED_MODE = EXCLUDED
    MODEL_ERROR = auto()
    NO_MATCH = auto()
    STRAY_CHARACTER = auto()
    REPEATED_KEY = auto()
    SYNTAX_ERROR = auto()
    BAD_ENCODING = auto()
    OVER_LIMIT = auto()
    UNREADABLE_FILE = auto()


class Problem(NamedTuple):
    """A finding that has no line and column yet. Those are slow to find, so they come last."""

    code: Code
    message: str
    hint: str | None = None
    path: Path = ()
    on_key: bool = False
    offset: int | None = None
    """Where it is in the text, if a format's reader found it."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing to change in a file. Lines and columns count characters, from 1."""

    file: str
    line: int
    column: int
    path: str
    """A JSONPath; `$` for the whole file."""
    code: str
    message: str
    hint: str | None


def as_text(finding: Finding, paint: Paint = unpainted) -> str:
    """As the command prints it: one line, and a second for a hint."""
    position = inert(show_position(finding.file, finding.line, finding.column))
    said = inert(with_path(finding.path, finding.message))
    hint = f"\n  {paint(Style.CYAN, 'hint:')} {inert(finding.hint)}" if finding.hint else ""
    return f"{paint(Style.BOLD, position)} {said} {paint(Style.RED, f'[{finding.code}]')}{hint}"


def with_hint(finding: Finding) -> str:
    return f"{finding.message}; {finding.hint}" if finding.hint else finding.message
