"""Edits a file in rounds, until it loads as the value."""

from collections.abc import Set

from ..._findings.finding import FullPath
from ..draft import draft_of, is_written_as
from ..drafted import root_of
from ..guard import Guard
from ..refusals import DoesNotLoad
from ..round_trip import RoundTrip, Version
from ..text.edits import WriteOut
from .additions import Additions, Detail
from .merge import Merge
from .old_text import OldText
from .passes import applied

_ROUNDS = 12
"""An edit may shift a default or what an alias gives, which the next round then writes."""


def merged(version: Version, trip: RoundTrip, guard: Guard) -> Version:
    """Return a file with the fewest edits that make it load as the value. Raises `Refusal`."""
    target = trip.target
    troubles: set[FullPath] = set()
    failure: DoesNotLoad | None = None
    before = ""
    for _ in range(_ROUNDS):
        text = OldText(version.config, target)
        edits = _merge(version, text, trip, guard, troubles).edits()
        if write_outs := [edit for edit in edits if isinstance(edit, WriteOut)]:
            # These come before their anchors change. The value stays, and so is not loaded again.
            version = Version(
                *applied(write_outs, version.data, text, target.format), version.value
            )
            continue
        # A validator may undo an edit, or a field may convert the value that was written.
        if not edits or repr(edits) == before:
            break
        before, failure = repr(edits), None
        try:
            version = trip.load(*applied(edits, version.data, text, target.format))
        except DoesNotLoad as error:  # What is added is short at first. Now it gets more.
            failure = error
            troubles.update(error.troubles)
            continue
        if is_written_as(version.value, trip.draft, target):
            break
    if failure:
        raise failure
    return trip.checked(version)


def rewritten(old: Version, trip: RoundTrip, guard: Guard) -> Version:
    """Return a file with its whole document written anew, if that loses nothing."""
    text = OldText(old.config, trip.target)
    edit = _merge(old, text, trip, guard, troubles=set()).whole_document()
    return merged(trip.load(*applied([edit], old.data, text, trip.target.format)), trip, guard)


def _merge(
    version: Version, text: OldText, trip: RoundTrip, guard: Guard, troubles: Set[FullPath]
) -> Merge:
    target = trip.target
    old = root_of(draft_of(version.value, target), version.document)
    detail = Detail.EVERY_FIELD if target.model.serde else Detail.SET_FIELDS
    additions = Additions(target, guard, detail, old, troubles)
    return Merge(old, root_of(trip.draft), text, target, additions)
