"""Lists the ways to write a value, and takes the first that loses nothing."""

import codecs
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial

import pydantic_core

from .._formats import JSON, module_of
from .draft import Loss, Target
from .editing.rounds import merged, rewritten
from .round_trip import RoundTrip, Version
from .tag_results import TagGuard
from .text.edits import REMEDY

Way = Callable[[RoundTrip], Version]
"""Makes a text that loads as the value, or raises `Loss`."""


def edited(value: object, old: Version, target: Target, guard: TagGuard) -> bytes:
    """Return the bytes of a file that has a document, changed so that they load as the value."""
    ways = [partial(merged, old), partial(rewritten, old)]
    try:
        return _by_the_first(ways, value, target, guard)
    except Loss as loss:
        reason = str(loss)
    if REMEDY not in reason:
        with suppress(Loss):
            written_whole(value, b"", target, guard)
            reason += f"; {REMEDY}"  # The value can be saved, only not in this text.
    raise Loss(reason)


def written_whole(value: object, comments: bytes, target: Target, guard: TagGuard) -> bytes:
    """Return the bytes of a new document, below any comments that were all of the old file."""
    ways = [partial(_with_every_field, comments), partial(_with_the_fields_set, comments)]
    return _by_the_first(ways, value, target, guard)


def _by_the_first(ways: Sequence[Way], value: object, target: Target, guard: TagGuard) -> bytes:
    """Try each way, first with the computed fields and then without. Raises the first `Loss`."""

    @cache
    def trip(round_trip: bool) -> RoundTrip:
        return RoundTrip(value, target._replace(as_input=round_trip))

    losses = []
    for way in ways:
        for round_trip in (False, True):
            try:
                version = way(trip(round_trip))
                guard.check(version.config.documents)
            except Loss as loss:
                losses.append(loss)
            else:
                return version.data
    raise losses[0]


def _with_every_field(comments: bytes, trip: RoundTrip) -> Version:
    """Write all fields, since serde needs them."""
    return trip.checked(trip.load(_text_of(trip.draft.data, comments, trip.target)))


def _with_the_fields_set(comments: bytes, trip: RoundTrip) -> Version:
    """Write only the fields that were set, since many validators trip over an explicit null."""
    start = trip.load(_text_of(trip.fields_set(), comments, trip.target))
    # pydantic does not count a field as set if its default was changed in place.
    return merged(start, trip)


def _text_of(document: object, comments: bytes, target: Target) -> bytes:
    if target.format is JSON:
        data = pydantic_core.to_json(document, indent=2) + b"\n"
    else:
        data = module_of(target.format).write(document).encode()
    if not comments.removeprefix(codecs.BOM_UTF8).strip():
        return data
    ending = b"\r\n" if b"\r\n" in comments else b"\n"
    if not comments.endswith(b"\n"):
        comments += ending
    return comments + data.replace(b"\n", ending)
