"""Edits a file in rounds, until it loads as the value."""

from collections.abc import Sequence, Set
from itertools import takewhile

from ..._findings.finding import FullPath
from ..._formats import TOML, parse
from ..._formats.documents import ABSENT, ROOT
from ..._formats.parsed_file import Unreadable
from ..._formats.toml import without_nulls
from ..._outline.parts import unwrapped
from ..draft import Draft, Loss, Target, are_written_alike, draft_of
from ..round_trip import RoundTrip, Version
from ..text import apply_edits
from ..text.edits import Edit, Refusal
from .merge import Merge
from .slots import Slot
from .verify import has_just

_ROUNDS = 8
"""An edit may shift a default or what an alias gives, which the next round then writes."""

_TRIES = 3
"""pydantic runs a model's own validators only once its fields are valid."""


def merged(old: Version, trip: RoundTrip) -> Version:
    """Return a file with the fewest edits that make it load as the value. Raises `Loss`.

    What is added is short at first. Where that does not load as the value, it is written whole.
    """
    losses = []
    troubles: set[FullPath] = set()
    for _ in range(_TRIES):
        try:
            return trip.checked(_in_rounds(old, trip, troubles))
        except Loss as loss:
            losses.append(loss)
        if troubles.issuperset(losses[-1].paths):
            break
        troubles.update(losses[-1].paths)
    raise losses[0]


def rewritten(old: Version, trip: RoundTrip) -> Version:
    """Return a file with its whole document written anew, if that loses nothing."""
    edit = _merge_with(old, trip, troubles=set()).whole_document()
    return merged(_edited(old, [edit], trip), trip)


def _in_rounds(version: Version, trip: RoundTrip, troubles: Set[FullPath]) -> Version:
    before: Sequence[Edit] = []
    for _ in range(_ROUNDS):
        edits = _merge_with(version, trip, troubles).edits()
        # A validator may undo an edit, or a field may convert the value that was written.
        if not edits or repr(edits) == repr(before):
            break
        version, before = _edited(version, edits, trip), edits
        if are_written_alike(version.value, trip.draft.value, trip.target):
            break
    return version


def _merge_with(version: Version, trip: RoundTrip, troubles: Set[FullPath]) -> Merge:
    target = trip.target
    old = _root(draft_of(version.value, target), version.document, target)
    new = _root(trip.draft, ABSENT, target)
    return Merge(old, new, version.config, target, troubles)


def _root(draft: Draft, data: object, target: Target) -> Slot:
    drafted = without_nulls(draft.data) if target.format is TOML else draft.data
    return Slot(unwrapped(draft.value), drafted, data, ROOT)


def _edited(old: Version, edits: Sequence[Edit], trip: RoundTrip) -> Version:
    """Apply the edits, check that nothing else has changed, and load the result."""
    data = apply_edits(old.data, old.config, edits)
    try:
        config = parse(data, trip.target.format)
    except Unreadable as error:
        reason = error.finding("", is_secret=True).message
        cause = f"would break the file if it were edited ({reason})"
        raise Refusal(_above(edits), cause) from None
    if not has_just(edits, old.config, config):
        raise Refusal(_above(edits), "has a layout in which an edit would change other values")
    return trip.load(data, config)


def _above(edits: Sequence[Edit]) -> FullPath:
    """Return the longest path that the paths of all edits start with."""
    levels = zip(*(edit.path for edit in edits), strict=False)
    return tuple(keys[0] for keys in takewhile(lambda keys: len(set(keys)) == 1, levels))
