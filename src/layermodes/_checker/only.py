"""Applies the setting `only`, which lists the modes that the user's runtime has."""

from collections.abc import Iterable
from typing import Any

from .._explain.likeness import choose
from .._findings.finding import Code, Problem, UsageError
from .._types.enum_bases import Mode
from .._types.enums import InterpolateModeDescription
from .._types.spelling import either
from .notes import RANDOM, Meaning, Note, comparable, show_meaning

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


def apply_only(only: Only, notes: Iterable[Note]) -> Iterable[Note]:
    """Add a problem to each note whose mode is surely used and is not in `only`."""
    return (_checked(only, note) for note in notes) if only else notes


def _checked(only: Only, note: Note) -> Note:
    meanings = note.may_mean or [note.meaning]
    if (
        note.context.is_unused
        or note.context.doubt
        or not all(_lacks(only, note, one) for one in meanings)
    ):
        return note
    note = note._replace(meaning=meanings[-1])
    start = f"{note.reader()} is given" if note.reader else "the mode is"
    allowed = either(map(show_meaning, only[_type_of(note, note.meaning)]))
    message = f'{start} {note.show()}, but "only" has {allowed}'
    return note.with_problem(Problem(Code.EXCLUDED_MODE, message))


def _lacks(only: Only, note: Note, meaning: Meaning) -> bool:
    allowed = None if meaning is None else only.get(_type_of(note, meaning))
    return allowed is not None and comparable(meaning) not in map(comparable, allowed)


def _type_of(note: Note, meaning: Meaning) -> Any:
    return type(comparable(meaning)) if isinstance(meaning, Mode) else note.type


def _is_another_interpolation(name: str) -> bool:
    from .families.tables import TABLES  # A run with rules alone does not pay for the tables.

    rows = (row for table in TABLES for row in table.rows)
    return any(
        type(meaning) is str and comparable(meaning) == comparable(name)
        for row in rows
        if row.spelling.type is InterpolateModeDescription
        for meaning in (*row.accepts.values(), *row.members.values())
    )
