"""The modes that one side has in one file. This is all that a comparison needs of the file."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from ..._display import Inside, is_inside
from ..._enums import InterpolateMode, InterpolateModeDescription
from ..._findings import Path, Position
from ..._formats.config import Config
from ..keys import is_for_a_mask
from ..notes import Meaning, Note, Status
from .pairs import Side


class SideMode(NamedTuple):
    at: Position
    shown: str
    meaning: Meaning
    """`None` if we cannot tell it."""
    resizes_image: bool
    """Whether it may be an interpolation, and is not a mask's."""
    is_exempt: bool


class SideModes(NamedTuple):
    is_scalar: bool
    modes: Sequence[SideMode]


def modes_on(
    side: Side, file: str, config: Config, notes: Sequence[Note], ignore: Container[str]
) -> SideModes:
    """Gather the notes that are at or below a side's path, in the order of the text."""
    selected = dict(side.at.find(config.documents))
    is_scalar = [isinstance(value, dict | list) for value in selected.values()] == [False]
    lists = {note.path[:-1] for note in notes if note.path[-1:] == (0,)}
    notes = [note for note in notes if _may_be_a_mode(note)]
    found = [note for note in notes if _is_below(note.path, selected)]
    if is_scalar and not found:  # An alias has its note where the value was first reached.
        origin = config.origin(*selected)
        found = [note for note in notes if note.meaning and config.origin(note.path) == origin]
    found = [note for note in found if is_scalar or _resizes_image(note, lists)]

    modes = []
    for note, at in config.with_positions(file, found):
        is_exempt = at.line in config.exempt_lines
        has_finding = note.problem and not (is_exempt or note.problem.code in ignore)
        meaning = None if has_finding or note.doubt or is_inside(note.path) else note.meaning
        modes.append(SideMode(at, note.show(), meaning, _resizes_image(note, lists), is_exempt))
    return SideModes(is_scalar, modes)


def _may_be_a_mode(note: Note) -> bool:
    """Tell whether a note may be of a mode. An accepted null is not, but its default is."""
    is_null = note.status is Status.CHECKED and note.value is None and not note.problem
    return not (is_null or note.is_unused or note.status in (Status.DOCUMENT, Status.LIST))


def _is_below(path: Path, selected: Container[Path]) -> bool:
    path = tuple(step for step in path if not isinstance(step, Inside))
    return any(path[:length] in selected for length in range(1, len(path) + 1))


def _resizes_image(note: Note, lists: Container[Path]) -> bool:
    """Tell whether a note may be of the image's interpolation. In a list, that is the first."""
    is_mask = is_for_a_mask(note.path) or (note.path[:-1] in lists and note.path[-1] != 0)
    return not is_mask and note.type in (InterpolateModeDescription, InterpolateMode, None)
