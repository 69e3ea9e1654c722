"""Collects the modes that one side has in one file. A comparison needs nothing else of the file."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from ..._findings.display import Inside, is_inside, show
from ..._findings.finding import Code, FullPath, Position
from ..._formats.parsed_file import ParsedFile
from ..._types.enums import InterpolateMode, InterpolateModeDescription
from ..inheritance import inheriting_key
from ..keys import is_for_a_mask
from ..notes import RANDOM, Context, Meaning, Note, Status
from ..pairs import Side
from .unseen import unseen_steps


class SideMode(NamedTuple):
    at: Position
    shown: str
    meaning: Meaning
    context: Context
    doubt: str
    """Why the mode cannot be told, and what to do. It is empty if the mode can be told."""
    resizes_image: bool
    """Whether it may be an interpolation, and is not a mask's."""


class SideModes(NamedTuple):
    modes: Sequence[SideMode] = ()
    is_scalar: bool = False
    is_missing: bool = False
    """Whether the side's path is not in the file."""
    inherits_by: str | None = None
    """The key by which the file inherits from another, if it does."""
    error: str = ""
    """Why the file could not be read, if it could not."""


def modes_on(
    side: Side, file: str, config: ParsedFile, notes: Sequence[Note], ignore: Container[str]
) -> SideModes:
    """Gather the notes that are at or below a side's path, in the order of the text."""
    selected = dict(side.at.find(config.documents))
    is_scalar = [isinstance(value, dict | list) for value in selected.values()] == [False]
    notes = [note for note in notes if not _is_about_a_label(note)]
    lists = {note.path[:-1] for note in notes if note.path[-1:] == (0,)}
    notes = [note for note in notes if _may_be_a_mode(note)]
    found = [note for note in notes if _is_below(note.path, selected)]
    if is_scalar and not found:  # An alias has its note where the value was first reached.
        origin = config.origin(*selected)
        found = [note for note in notes if note.meaning and config.origin(note.path) == origin]
    found = [note for note in found if is_scalar or _resizes_image(note, lists)]
    if found and not is_scalar:
        unseen = unseen_steps(config, [note.path for note in found])
        found += [note for note in unseen if _is_below(note.path, selected)]

    modes = []
    for note, at in config.with_positions(file, found):
        is_exempt = at.line in config.exempt_lines
        has_finding = note.problem and not (is_exempt or note.problem.code in ignore)
        doubt = "it has a finding; mend that first" if has_finding else _doubt(note)
        resizes = _resizes_image(note, lists)
        modes.append(SideMode(at, note.show(), note.meaning, note.context, doubt, resizes))
    inherits_by = next(filter(None, map(inheriting_key, config.documents)), None)
    return SideModes(modes, is_scalar, is_missing=not selected, inherits_by=inherits_by)


def _doubt(note: Note) -> str:
    """Say why a note's mode cannot be told, and what to do. Return `""` if it can be told."""
    if note.context.doubt:
        return note.context.doubt
    if is_inside(note.path):
        return "it is inside a Python expression; write the step in the side's own list"
    if note.meaning is not None:
        return ""
    if note.default_of:
        return f"the default {note.default_of} is unknown; write the mode"
    if str(note.value).lower() == RANDOM:
        return f"{show(note.value)} picks another mode each time; write one mode"
    if note.status is Status.UNRECOGNIZED and type(note.value) is int:
        return f"{show(note.value)} is a number whose reader is unknown; add a rule"
    return f"the file does not show which mode {show(note.value)} is; write the mode, or add a rule"


def _is_about_a_label(note: Note) -> bool:
    return note.problem is not None and note.problem.code == Code.BLENDED_LABEL


def _may_be_a_mode(note: Note) -> bool:
    """Tell whether a note may be of a mode. An accepted null is not, but its default is."""
    is_null = note.status is Status.CHECKED and note.value is None and not note.problem
    is_not_at_a_mode = note.status in (Status.DOCUMENT, Status.LIST, Status.IMPLIED)
    return not (is_null or note.context.is_unused or is_not_at_a_mode)


def _is_below(path: FullPath, selected: Container[FullPath]) -> bool:
    path = tuple(segment for segment in path if not isinstance(segment, Inside))
    return any(path[:length] in selected for length in range(1, len(path) + 1))


def _resizes_image(note: Note, lists: Container[FullPath]) -> bool:
    """Tell whether a note may be of the image's interpolation. In a list, that is the first."""
    is_mask = is_for_a_mask(note.path) or (note.path[:-1] in lists and note.path[-1] != 0)
    return not is_mask and note.type in (InterpolateModeDescription, InterpolateMode, None)
