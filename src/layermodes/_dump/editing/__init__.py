"""Saves a value over an existing file, and changes only what differs.

This is a three-way merge. The *base* is the draft of the value that the old file loads as. Where
the new value's draft equals the base, the file is not touched, however it spells that part.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from ..._findings.finding import FullPath
from ..._formats import JSON, TOML, Format, parse
from ..._formats.parsed_file import Unreadable
from ..._formats.toml import without_nulls
from ..._load.parts import unwrapped
from ..draft import Draft, Target, draft_of
from ..losses import RoundTrip, Version
from .block import edit_yaml
from .edits import REMEDY, Edit, Refusal, has_just
from .flow import edit_json
from .lines import saved_like
from .merge import Merge
from .slots import Slot

__all__ = ["REMEDY", "Refusal", "merged", "rewritten"]

_ROUNDS = 4
"""An edit may shift a default or an alias, which the next round then writes."""


def merged(old: Version, trip: RoundTrip) -> bytes:
    """Return a file with the fewest edits that make it load as the value. Raises `Loss`."""
    new = _document(trip.draft, trip.format)
    for _ in range(_ROUNDS):
        merge, root = _merge_with(old, trip.target)
        if not (edits := merge.edits(root, new)):
            if not (loss := trip.loss_in(old)):
                return old.data
            merge.edits_aliases = True
            if not (edits := merge.edits(root, new)):
                raise loss
        old = _edited(old, edits, trip)
        if not trip.loss_in(old):
            return old.data
    return trip.checked(old)


def rewritten(old: Version, trip: RoundTrip) -> bytes:
    """Return a file with its whole document written anew, if that loses nothing."""
    merge, root = _merge_with(old, trip.target)
    edit = merge.write_anew(root, _document(trip.draft, trip.format))
    return trip.checked(_edited(old, [edit], trip))


def _merge_with(old: Version, target: Target) -> tuple[Merge, Slot]:
    base = _document(draft_of(old.value, target), target.format)
    merge = Merge(target.model.outline, old.config, target.tags, target.format is not TOML)
    return merge, Slot(unwrapped(old.value), base, (old.config.documents or [{}])[0], (0,))


def _document(draft: Draft, format: Format) -> Any:
    return without_nulls(draft.data) if format is TOML else draft.data


def _edited(old: Version, edits: Sequence[Edit], trip: RoundTrip) -> Version:
    """Apply the edits, check that nothing else has changed, and load the result."""
    text = old.config.text.removesuffix("\n") + "\n"
    data = saved_like(old.data, _editor_for(trip.format)(text, edits))
    try:
        config = parse(data, trip.format)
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


def _editor_for(format: Format) -> Callable[[str, Sequence[Edit]], str]:
    if format is TOML:
        from .toml import edit_toml  # tomlrt is slow to import.

        return edit_toml
    return edit_json if format is JSON else edit_yaml
