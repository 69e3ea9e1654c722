"""Edits a file in rounds, until it loads as the value."""

from collections.abc import Sequence, Set
from itertools import takewhile

from ..._findings.finding import FullPath
from ..._formats import parse
from ..._formats.parsed_file import Unreadable
from ..draft import draft_of, is_written_as
from ..drafted import root_of
from ..guard import Guard
from ..refusals import DoesNotLoad, not_editable
from ..round_trip import RoundTrip, Version
from ..text import apply_edits
from ..text.edits import Edit
from .additions import Additions, Detail
from .merge import Merge
from .verify import has_just

_ROUNDS = 12
"""An edit may shift a default or what an alias gives, which the next round then writes."""


def merged(version: Version, trip: RoundTrip, guard: Guard) -> Version:
    """Return a file with the fewest edits that make it load as the value. Raises `Refusal`."""
    troubles: set[FullPath] = set()
    failure: DoesNotLoad | None = None
    before = ""
    for _ in range(_ROUNDS):
        edits = _merge_with(version, trip, guard, troubles).edits()
        # A validator may undo an edit, or a field may convert the value that was written.
        if not edits or repr(edits) == before:
            break
        before = repr(edits)
        try:
            version, failure = _edited(version, edits, trip), None
        except DoesNotLoad as error:  # What is added is short at first. Now it gets more.
            failure = error
            troubles.update(error.troubles)
            continue
        if is_written_as(version.value, trip.draft, trip.target):
            break
    if failure:
        raise failure
    return trip.checked(version)


def rewritten(old: Version, trip: RoundTrip, guard: Guard) -> Version:
    """Return a file with its whole document written anew, if that loses nothing."""
    edit = _merge_with(old, trip, guard, troubles=set()).whole_document()
    return merged(_edited(old, [edit], trip), trip, guard)


def _merge_with(version: Version, trip: RoundTrip, guard: Guard, troubles: Set[FullPath]) -> Merge:
    target = trip.target
    old = root_of(draft_of(version.value, target), version.document)
    detail = Detail.EVERY_FIELD if target.model.serde else Detail.SET_FIELDS
    additions = Additions(target, guard, detail, old, troubles)
    return Merge(old, root_of(trip.draft), version.config, target, additions)


def _edited(old: Version, edits: Sequence[Edit], trip: RoundTrip) -> Version:
    """Apply the edits, check that nothing else has changed, and load the result."""
    data = apply_edits(old.data, old.config, edits)
    try:
        config = parse(data, trip.target.format)
    except Unreadable as error:
        reason = error.finding("", is_secret=True).message
        cause = f"would break the file if it were edited ({reason})"
        raise not_editable(_above(edits), cause) from None
    if not has_just(edits, old.config, config):
        raise not_editable(_above(edits), "has a layout in which an edit would change other values")
    return trip.load(data, config)


def _above(edits: Sequence[Edit]) -> FullPath:
    """Return the longest path that the paths of all edits start with."""
    levels = zip(*(edit.path for edit in edits), strict=False)
    return tuple(keys[0] for keys in takewhile(lambda keys: len(set(keys)) == 1, levels))
