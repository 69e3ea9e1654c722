"""Defines findings, their codes, and the errors that carry them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from .._types.public import public
from .._types.spelling import EXCLUDED, INVALID, UNSUPPORTED, Spelling
from .display import BOLD, CYAN, RED, inert, paint, printable, show_position, with_path

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

KeyPath = tuple[str | int, ...]
"""The keys and indices that lead from one value to another inside it."""

FullPath = tuple[str | int, ...]
"""Where a value is in a file: the index of its document, and then its `KeyPath` from the root."""


class UsageError(ValueError):
    """The arguments or the settings are wrong."""


class Code(StrEnum):
    INVALID_MODE = INVALID
    UNSUPPORTED_MODE = UNSUPPORTED
    NOT_A_MODE = auto()
    EXCLUDED_MODE = EXCLUDED
    DIFFERENT_MODE = auto()
    DIFFERENT_BACKEND = auto()
    NOT_COMPARED = auto()
    BLENDED_LABEL = auto()
    MODEL_ERROR = auto()
    NO_MATCH = auto()
    MISSPELT_KEY = auto()
    STRAY_CHARACTER = auto()
    REPEATED_KEY = auto()
    SYNTAX_ERROR = auto()
    BAD_ENCODING = auto()
    OVER_LIMIT = auto()
    UNREADABLE_FILE = auto()


class Problem(NamedTuple):
    """Holds a finding that has no line and column yet. Those are slow to find, and come last."""

    code: str
    message: str
    hint: str | None = None
    path: FullPath = ()
    on_key: bool = False
    """Whether the position is that of the key, and not that of the value."""
    offset: int | None = None
    """The exact position in the text, if it is known."""
    value: object = None
    """What a model refused. After a validator, that may differ from what is at the path."""
    spelling: Spelling[Any] | None = None
    """The spelling of the model's field, if a mode belongs at the path."""
    error: "ErrorDetails | None" = None
    """What pydantic said, if it is about no mode."""

    @property
    def identity(self) -> Hashable:
        """Return what two problems share if they say the same thing about the same place."""
        return self.code, self.message, self.hint, self.path if self.offset is None else self.offset


@public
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

    def __str__(self) -> str:
        return as_text(self)


class Position(NamedTuple):
    """Says where a value is, as a report shows it."""

    file: str
    line: int = 1
    column: int = 1
    path: str = "$"
    subject: str | None = None
    """What to name in place of a line, in a format that has no lines."""

    def __str__(self) -> str:
        return show_position(self.file, self.line, self.column).removesuffix(":")

    def about(self, text: str) -> str:
        """Add the subject, if there is one, to a text about the value."""
        return printable(f"{text}, in {self.subject}" if self.subject else text)

    def finding(self, code: str, message: str, hint: str | None = None) -> Finding:
        where = self.file, self.line, self.column, self.path
        return Finding(*where, str(code), self.about(message), hint and printable(hint))


@public
class ConfigError(ValueError):
    """Reports a file that `load` refuses. Its text is what the command prints for the findings."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = list(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def as_text(finding: Finding, colour: bool = False) -> str:
    """Format a finding as one line, with a second for its hint."""
    position = inert(show_position(finding.file, finding.line, finding.column))
    said = inert(with_path(finding.path, finding.message))
    text = f"{paint(BOLD, position, colour)} {said} {paint(RED, f'[{finding.code}]', colour)}"
    if finding.hint:
        text += f"\n  {paint(CYAN, 'hint:', colour)} {inert(finding.hint)}"
    return text


def with_hint(finding: Finding | Problem) -> str:
    return f"{finding.message}; {finding.hint}" if finding.hint else finding.message
