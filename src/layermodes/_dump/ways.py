"""Tries the ways to write a value, and takes the first that loses nothing."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from .draft import Target
from .drafted import root_of
from .editing.additions import Additions, Detail
from .editing.rounds import merged, rewritten
from .guard import Guard
from .old_file import OldFile
from .refusals import BY_HAND, Refusal
from .round_trip import RoundTrip, Version
from .text import new_text

Way = Callable[[RoundTrip, Guard], Version]
"""Makes a text that loads as the value, or raises `Refusal`."""


def new_version(value: object, old: OldFile, target: Target, guard: Guard) -> Version:
    """Return what the file should have, so that it loads as the value. Raises `Refusal`."""
    whole: list[Way] = [partial(_with_every_field, old.comments)]
    if not target.model.serde:  # serde needs every field.
        whole.append(partial(_with_the_fields_set, old.comments))
    if old.to_edit is None:
        return _by_the_first(whole, value, target, guard)

    edits = [partial(merged, old.to_edit), partial(rewritten, old.to_edit)]
    try:
        return _by_the_first(edits, value, target, guard)
    except Refusal as refusal:
        if refusal.remedy is None and _works(whole, value, target, guard):
            refusal.remedy = BY_HAND  # The value can be saved, only not in this text.
        raise


def _by_the_first(ways: Sequence[Way], value: object, target: Target, guard: Guard) -> Version:
    """Try each way, first with the computed fields and then without. Raises the first `Refusal`."""

    @cache
    def trip(as_input: bool) -> RoundTrip:
        return RoundTrip(value, target._replace(as_input=as_input))

    refusals = []
    for way in ways:
        for as_input in (False, True):
            try:
                version = way(trip(as_input), guard)
                guard.check(version.config.documents)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return version
    raise refusals[0]


def _works(ways: Sequence[Way], value: object, target: Target, guard: Guard) -> bool:
    try:
        _by_the_first(ways, value, target, guard)
    except Refusal:
        return False
    return True


def _with_every_field(comments: bytes, trip: RoundTrip, guard: Guard) -> Version:
    """Write all fields, since serde needs them."""
    return trip.checked(_written(Detail.EVERY_FIELD, comments, trip, guard))


def _with_the_fields_set(comments: bytes, trip: RoundTrip, guard: Guard) -> Version:
    """Write only the fields that were set, since many validators trip over an explicit null."""
    # pydantic does not count a field as set if its default was changed in place.
    return merged(_written(Detail.SET_FIELDS, comments, trip, guard), trip, guard)


def _written(detail: Detail, comments: bytes, trip: RoundTrip, guard: Guard) -> Version:
    document = Additions(trip.target, guard, detail).data_for(root_of(trip.draft))
    return trip.load(new_text(document, trip.target.format, comments))
