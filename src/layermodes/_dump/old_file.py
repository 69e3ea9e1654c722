"""Reads the file that a save is about to change, and refuses if someone else has changed it."""

import codecs
from collections.abc import Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from .._findings.finding import Finding, FullPath
from .._formats import TOML, Format, parse, read_bytes
from .._formats.documents import ROOT
from .._formats.parsed_file import ParsedFile, Unreadable
from .._load.history import History, Seen, digest_of
from .._load.outside import Origins
from .._load.tags import TagReader
from .draft import Target, draft_of
from .equality import are_equal
from .refusals import Reason, Refusal
from .round_trip import Version


class OldFile(NamedTuple):
    """Holds what a save found at its path."""

    data: bytes | None
    """It is `None` if there is no file."""
    to_edit: Version | None = None
    """It is `None` if the file is written whole."""
    comments: bytes = b""
    """What to keep above the new text, if the file has no document."""
    documents: Sequence[Any] = ()
    origins: Origins = MappingProxyType({})
    """The texts that its tags give."""


def read_old_file(file: str, target: Target, history: History, *, overwrite: bool) -> OldFile:
    """Read the file at a path, if there is one. Raises `Refusal` or `OSError`."""
    try:
        data = read_bytes(file, target.format)
    except FileNotFoundError:
        return OldFile(data=None)
    if overwrite:
        return _to_overwrite(data, target)
    seen = history.last_seen()
    old = _to_edit(data, target, seen)
    if seen is None or old.to_edit is None:
        return old
    if _has_changed(old.to_edit, seen, target) and not history.is_a_known_copy(data, seen):
        raise Refusal(
            Reason.CHANGED,
            "it has changed since it was loaded or saved, and this would undo that",
            remedy="load it again and repeat your change, or pass overwrite=True",
        )
    return old


def _to_overwrite(data: bytes, target: Target) -> OldFile:
    """Read only the tags of a file, whose results must not take their place. It need not load."""
    if not target.tags:
        return OldFile(data)
    try:
        config = parse(data, target.format)
    except Unreadable:
        return OldFile(data)
    reader = TagReader(config, target.tags, is_secret=True)
    for index, document in enumerate(config.documents):
        reader.read(document, (index,))
    return OldFile(data, documents=config.documents, origins=reader.origins)


def _to_edit(data: bytes, target: Target, seen: Seen | None) -> OldFile:
    without_a_document = OldFile(data, comments=data)
    if target.format is not TOML and not data.removeprefix(codecs.BOM_UTF8).strip():
        return without_a_document
    try:
        config = _parsed(data, target.format, seen)
    except Unreadable as error:
        raise _does_not_load(error.finding("", is_secret=True)) from None
    # An empty TOML file is a config that has all of the defaults, if it has been used as one.
    if not config.documents and not (seen and config.documents_to_load()):
        return without_a_document
    reading = target.model.read_file(config, target.tags)
    if not reading.problems:
        version = Version(data, config, reading.instance)
        return OldFile(data, version, documents=config.documents, origins=reading.origins)
    if not config.documents:
        return without_a_document
    [(first, _), *_] = config.with_positions("", reading.problems)
    raise _does_not_load(config.findings("", [first])[0], first.path)


def _parsed(data: bytes, format: Format, seen: Seen | None) -> ParsedFile:
    # A link may give one file two extensions.
    if seen and seen.config and seen.data == data and type(seen.config).__name__ == format.parser:
        return seen.config
    return parse(data, format)


def _does_not_load(finding: Finding, path: FullPath = ROOT) -> Refusal:
    return Refusal(
        Reason.UNREADABLE,
        f"it does not load, for a {finding.code} at {finding.path} on line {finding.line}",
        path,
        remedy="correct what load reports, give dump the same tags= and serde= as load, "
        "or pass overwrite=True",
    )


def _has_changed(now: Version, seen: Seen, target: Target) -> bool:
    """Tell whether a file may load as another value than it did. A save would undo that edit."""
    if hash(now.data) == seen.text_digest or not now.config.documents:
        return False
    if digest_of(now.config) == seen.data_digest:
        return False  # Only comments differ. A default such as the time would give two values.
    if seen.data is None:
        return True
    try:
        before = _to_edit(seen.data, target, seen).to_edit
        if before is None:
            return True
        # A draft tells 1 from `True`, but hides secrets and excluded fields.
        drafts = [repr(draft_of(version.value, target).data) for version in (before, now)]
    except Refusal:
        return True
    return drafts[0] != drafts[1] or not are_equal(before.value, now.value)
