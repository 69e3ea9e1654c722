"""What rules and families return: a note on each value that they reach."""

from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

from .._bases import Mode
from .._display import show
from .._findings import Code, Path, Problem
from .._spelling import either, name_of

Meaning = Mode | str | None
"""One of our modes, the name of a mode that is none of ours, or `None` if we cannot tell."""

Only = dict[type[Mode], list[Mode]]
"""The modes that the user's runtime has, for each type that `only` restricts."""


class Status(Enum):
    CHECKED = auto()
    """A rule or a class judged the value."""
    DOCUMENT = auto()
    """A model judged the whole document, which counts as one value."""
    FIELD = auto()
    """The value is in such a document."""
    PARTLY_CHECKED = auto()
    """A value that was passed over kept a model from its other checks."""
    LIST = auto()
    """The value is a list of modes, and each item has its own note."""
    ALLOWED = auto()
    PASSED_OVER = auto()
    UNRECOGNIZED = auto()
    """Its key is a likely one for a mode, and we know no more."""
    NO_VALUE = auto()
    """The note is only there for its problem."""


class Note(NamedTuple):
    status: Status
    path: Path
    value: object = None
    type: "type[Mode] | None" = None
    """The type of mode that belongs at the path, if any."""
    meaning: Meaning = None
    problem: Problem | None = None
    reader: Hashable = None
    """Through aliases, one written value is at several paths. It counts once for each reader."""
    family: str = ""

    def with_problem(self, problem: Problem) -> "Note":
        return self._replace(problem=problem._replace(path=self.path))


def note_of(problem: Problem, type: type[Mode] | None = None) -> Note:
    """Wrap a problem that is not about a checked value, such as a key that is hidden."""
    return Note(Status.NO_VALUE, problem.path, type=type, problem=problem, reader=problem[:6])


def is_excluded(note: Note, only: Only) -> bool:
    return note.type in only and not (
        isinstance(note.meaning, Mode) and note.meaning in only[note.type]
    )


def excluded(note: Note, only: Only, said: str) -> Note:
    """Give a note the problem that `only` lacks its mode. `said` starts the message."""
    modes = either(map(name_of, only[note.type])) if note.type else ""
    return note.with_problem(Problem(Code.EXCLUDED_MODE, f'{said}, but "only" has {modes}'))


def show_meaning(meaning: Meaning) -> str:
    return name_of(meaning) if isinstance(meaning, Mode) else str(meaning)


def show_with_meaning(value: object, meaning: Meaning) -> str:
    """Show a value and what it means, as in `3 (Bicubic)`, unless that is the same word."""
    if meaning is None or (type(meaning) is str and meaning == value):
        return show(value)
    return f"{show(value)} ({show_meaning(meaning)})"
