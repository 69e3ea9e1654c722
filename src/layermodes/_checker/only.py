"""Applies the setting `only`, which lists the modes that the user's runtime has."""

from collections.abc import Callable, Iterable

from .._bases import Mode
from .._enums import InterpolateModeDescription
from .._explain.likeness import choose
from .._findings import Code, Problem, UsageError
from .._spelling import either
from .notes import RANDOM, Note, comparable, show_meaning

Only = dict[type[Mode], list[Mode | str]]
"""The modes that are allowed, for each type that is restricted. A string is none of ours."""


def parse_only(names: Iterable[str], modes: Iterable[Mode]) -> Only:
    """Look up each name among `modes`, or else among the interpolations that are none of ours."""
    ours = {mode.name: mode for mode in modes}
    may_interpolate = any(type(mode) is InterpolateModeDescription for mode in ours.values())
    only: Only = {}
    for name in dict.fromkeys(names):
        if name.lower() == RANDOM:
            raise UsageError(f'"only" cannot have "{name}", which is a choice among modes')
        if name not in ours and may_interpolate and _is_another_interpolation(name):
            only.setdefault(InterpolateModeDescription, []).append(name)
        else:
            mode = choose('mode in "only"', name, ours)
            only.setdefault(type(mode), []).append(mode)
    return only


def held_to(only: Only, note: Note, class_name: Callable[[], str] | None = None) -> Note:
    """Add a problem to a note if its mode is surely used and is not in `only`."""
    if not only or note.meaning is None or note.is_unused or note.doubt:
        return note
    meaning = comparable(note.meaning)
    mode_type = type(meaning) if isinstance(meaning, Mode) else note.type
    if mode_type not in only or meaning in map(comparable, only[mode_type]):
        return note
    start = f"{class_name()} is given" if class_name else "the mode is"
    message = f'{start} {note.show()}, but "only" has {either(map(show_meaning, only[mode_type]))}'
    return note.with_problem(Problem(Code.EXCLUDED_MODE, message))


def _is_another_interpolation(name: str) -> bool:
    from .families.tables import TABLES  # A run with rules alone does not pay for the tables.

    rows = (row for table in TABLES for row in table.rows)
    return any(
        type(meaning) is str and comparable(meaning) == comparable(name)
        for row in rows
        if row.spelling.type is InterpolateModeDescription
        for meaning in (*row.accepts.values(), *row.members.values())
    )
