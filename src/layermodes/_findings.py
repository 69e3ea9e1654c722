"""What a check can have to say."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from ._spelling import EXCLUDED, INVALID, UNSUPPORTED


class UsageError(Exception):
    """The arguments or the settings are wrong, so nothing is checked."""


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
    """What is wrong, apart from where."""

    code: Code
    message: str
    hint: str | None = None

    def in_one_line(self) -> str:
        return f"{self.message}; {self.hint}" if self.hint else self.message


class Where(NamedTuple):
    file: str
    line: int = 1
    column: int = 1
    path: str = "$"


@dataclass
class Report:
    files: int = 0
    values: int = 0
    skipped: int = 0
    uncovered: int = 0
    findings: list[tuple[Where, Problem]] = field(default_factory=list)
    meanings: list[tuple[Where, str]] = field(default_factory=list)
