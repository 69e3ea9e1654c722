"""Defines the note that a rule or a family returns for each value that it reaches."""

import re
from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from .._findings.display import show
from .._findings.finding import FullPath, Problem
from .._formats.documents import ABSENT
from .._types.enum_bases import Mode
from .._types.enums import InterpolateMode, InterpolateModeDescription
from .._types.spelling import Spelling, name_of
from ..dialects import BURN_NN, COREML, KERAS, ONNX, OPENCV, TENSORRT

Meaning = Mode | str | None
"""One of our modes, the name of a mode that is none of ours, or `None` if we cannot tell."""

RANDOM = "random"
"""Some classes accept this for a mode, and then pick another mode each time."""

_WITHOUT_PILLOW = {dialect.name for dialect in (BURN_NN, COREML, KERAS, ONNX, OPENCV, TENSORRT)}


class Status(IntEnum):  # It is hashed for every note, and a plain enum's hash is slow.
    CHECKED = auto()
    """A rule or a class judged the value."""
    NAME = auto()
    """The value is a mode's name, and its reader is unknown."""
    DEFAULT = auto()
    """A resizing class is given no mode, or is given null, and so uses its default."""
    DOCUMENT = auto()
    """A model judged the whole document, which counts as one value."""
    FIELD = auto()
    """The value is in such a document."""
    IMPLIED = auto()
    """Such a document has a mode with no path of its own: a default, a key or a set's item."""
    PARTLY_CHECKED = auto()
    """A value that was passed over kept a model from its other checks."""
    LIST = auto()
    """The value is a list of modes, and each item has its own note."""
    ALLOWED = auto()
    PASSED_OVER = auto()
    UNRECOGNIZED = auto()
    """The key looks like a mode's, but we do not know which class reads it."""
    UNSEEN = auto()
    """The value may be a mode, or hold one, but the file does not show which."""
    NO_VALUE = auto()
    """The note is only there for its problem."""


class Context(NamedTuple):
    """Holds what the rest of a step says about its mode."""

    is_unused: bool = False
    """Whether the step is switched off. Its value must still be valid."""
    doubt: str = ""
    """Why the mode that runs may be another than the one that is written, and what to do."""
    backend: str | None = None
    """The library that does the resizing, if it is known."""
    may_use_pillow: bool = True
    """Whether it may be Pillow, whose nearest picks other pixels than PyTorch's and OpenCV's."""


class Note(NamedTuple):
    """Says what came of one value. Pass all but its status and its path by keyword."""

    status: Status

    # Where it is.
    path: FullPath
    on_key: bool = False
    """Whether the position is that of the key, and not that of the value."""
    offset: int | None = None
    """The exact position in the text, if it is known."""

    # What it is.
    value: object = None
    type: "type[Mode] | None" = None
    """The type of mode that belongs at the path, if any."""
    meaning: Meaning = None
    may_mean: Sequence[Meaning] = ()
    """The possible meanings, if they depend on something that the file does not show."""
    default_of: str = ""
    """If the mode is a default, this names the argument and the class that it belongs to."""
    context: Context = Context()

    # Who judged it, and how.
    checked_by: Hashable = None
    """The rule or the table's rows that checked the value. An alias of it is not counted again."""
    family: str = ""
    reader: Callable[[], str] | None = None
    """Names the class or the model that is given the value, if that is known."""
    problem: Problem | None = None

    def show(self) -> str:
        """Show the mode for a message, with the value that spells it if there is one."""
        if self.default_of:
            return f"{show_meaning(self.meaning)} (the default {self.default_of})"
        if self.value is ABSENT:
            return show_meaning(self.meaning)
        return show_with_meaning(self.value, self.meaning)

    def with_context(self, **changes: Any) -> "Note":
        return self._replace(context=self.context._replace(**changes))

    def with_problem(self, problem: Problem) -> "Note":
        here = problem._replace(path=self.path, on_key=self.on_key, offset=self.offset)
        return self._replace(problem=here)


def context_of(spelling: Spelling[Any]) -> Context:
    """Return what a dialect says about the library. `TORCH` is also timm's, which uses Pillow."""
    return Context(may_use_pillow=spelling.dialect not in _WITHOUT_PILLOW)


def note_of(problem: Problem, type: type[Mode] | None = None) -> Note:
    """Wrap a problem that is not about a checked value, such as a key that is hidden."""
    note = Note(
        Status.NO_VALUE, problem.path, type=type, problem=problem, checked_by=problem.identity
    )
    return note._replace(on_key=problem.on_key, offset=problem.offset)


def meaning_of_other(name: str) -> Meaning:
    """Return the meaning of a name that is none of our modes."""
    return None if name.lower() == RANDOM else name


def comparable(meaning: Meaning) -> Meaning:
    """Normalize a meaning for comparison, so that `lanczos` equals `Lanczos4`."""
    if isinstance(meaning, InterpolateMode):
        return InterpolateModeDescription.from_mode(meaning)
    return re.sub(r"[\d_-]", "", meaning.lower()) if type(meaning) is str else meaning


def show_meaning(meaning: Meaning) -> str:
    return name_of(meaning) if isinstance(meaning, Mode) else str(meaning)


def show_with_meaning(value: object, meaning: Meaning) -> str:
    """Show a value and what it means, as in `3 (Bicubic)`, unless that is the same word."""
    if meaning is None or show_meaning(meaning) == value:
        return show(value)
    return f"{show(value)} ({show_meaning(meaning)})"
