"""Reads the file that a save is about to change, and refuses if someone else has changed it."""

import codecs
from contextlib import suppress

from .._findings.finding import Finding
from .._formats import TOML, parse
from .._formats.parsed_file import Unreadable
from .._load.history import Seen
from .._load.tags import TagReader, TagResults
from .draft import Loss, Target, draft_of
from .losses import Comparison
from .round_trip import Version
from .tag_results import TagGuard


def load_old(data: bytes, target: Target, *, was_seen: bool) -> Version | None:
    """Load a file to edit it. Return `None` if it has no document, and so is written whole."""
    if target.format is not TOML and not data.removeprefix(codecs.BOM_UTF8).strip():
        return None
    try:
        config = parse(data, target.format)
    except Unreadable as error:
        raise _does_not_load(error.finding("", is_secret=True)) from None
    # An empty TOML file is a config that has all of the defaults, if it has been used as one.
    if not config.documents and not (was_seen and config.documents_to_load()):
        return None
    reading = target.model.read_file(config, target.tags)
    if not reading.problems:
        return Version(data, config, reading.instance, reading.tag_results)
    if not config.documents:
        return None
    raise _does_not_load(config.findings("", reading.problems)[0])


def _does_not_load(finding: Finding) -> Loss:
    return Loss(
        f"it does not load, for a {finding.code} at {finding.path} on line {finding.line}; "
        "correct what load reports, give dump the same tags= as load, or pass overwrite=True"
    )


def check_unchanged(now: Version, seen: Seen, target: Target) -> None:
    """Raise `Loss` if the file loads as another value than it did. A save would undo that edit."""
    if now.data in (seen.data, seen.template) or not now.config.documents:
        return
    with suppress(Loss):
        before = load_old(seen.data, target, was_seen=True)
        if before and _have_one_value(before, now, target):
            return
    raise Loss(
        "it has changed since it was loaded or saved, and this would undo that; "
        "load it again and repeat your change, or pass overwrite=True"
    )


def _have_one_value(before: Version, now: Version, target: Target) -> bool:
    if repr(before.config.documents) == repr(now.config.documents) and not now.config.has_tags:
        return True  # Only comments differ. A default such as the time would still give two values.
    draft = draft_of(before.value, target)
    if repr(draft.data) != repr(draft_of(now.value, target).data):
        return False
    # A draft hides secrets and excluded fields, so compare the values too.
    return Comparison(draft, target).first_loss(now.value, written=None) is None


def overwritten(data: bytes, target: Target, tag_results: TagResults) -> TagGuard:
    """Make the guard for a file that is written whole. Its old text need not load."""
    if not (target.tags or tag_results):
        return TagGuard([], {})
    try:
        config = parse(data, target.format)
    except Unreadable:
        return TagGuard([], tag_results)
    reader = TagReader(config, target.tags, is_secret=True)
    for index, document in enumerate(config.documents):
        reader.read(document, (index,))
    return TagGuard(config.documents, {**tag_results, **reader.results})
