"""Saves a value as a config file that `load` reads back."""

import builtins
import codecs
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pydantic_core
from pydantic import PydanticUserError

from .._findings.display import printable
from .._findings.finding import Finding
from .._formats import DATA_FORMATS, EXTENSIONS, JSON, format_of, module_of, parse, read_bytes
from .._formats.parsed_file import Unreadable
from .._load.reader import reader_for
from .._load.tags import Tags
from .._types.spelling import either
from .atomic import replace_file, writable_status
from .draft import Loss, Target
from .losses import RoundTrip, Version


def dump(
    value: object,
    path: str | os.PathLike[str],
    *,
    type: object = None,
    tags: Tags | None = None,
    overwrite: bool = False,
) -> None:
    """Save a value as a JSON, YAML or TOML file, by its extension.

    In an existing file, only what differs is changed, unless `overwrite` is set. The file is read
    as `load` reads it with these `tags`, as `type` or else as the value's class. If something would
    be lost, this raises `ValueError` and leaves the file as it was.
    """
    file = os.fspath(path)
    try:
        target = _target(value, file, type, tags or {})
        status = writable_status(file)
        old = read_bytes(file, target.format) if status and not overwrite else b""
        new = _new_bytes(value, old, target)
    except (Loss, TypeError, ValueError, PydanticUserError) as error:
        reason = str(error)
    else:
        if not old or new != old:
            replace_file(file, new, status)
        return
    # Raised outside the handler, so that it carries none of pydantic's errors, which quote values.
    raise ValueError(printable(f"cannot write {file}: {reason}"))


def _target(value: object, file: str, type: object, tags: Tags) -> Target:
    format = format_of(file)
    if format is None or format not in DATA_FORMATS:
        endings = (ending for ending, known in EXTENSIONS.items() if known in DATA_FORMATS)
        raise ValueError(f"its name does not end in {either(endings)}")
    if type is None and isinstance(value, list | dict):
        raise ValueError("a list or a dict needs its type, as in type=list[ScaleMode]")
    type = builtins.type(value) if type is None else type
    return Target(type, reader_for(type), format, tags)


def _new_bytes(value: object, old: bytes, target: Target) -> bytes:
    """Edit the old text, or else write its document anew, or write a file that has none."""

    def attempt(write: Callable[[RoundTrip], bytes]) -> bytes:
        """Try with the computed fields, and then without them."""
        with suppress(Loss):
            return write(RoundTrip(value, target))
        return write(RoundTrip(value, target._replace(round_trip=True)))

    if not old.removeprefix(codecs.BOM_UTF8).strip():
        return attempt(partial(_whole, b""))
    from . import editing

    if not (version := _loaded(old, target)):
        return attempt(partial(_whole, old))
    try:
        return attempt(partial(editing.merged, version))
    except Loss as error:
        reason = str(error)
    with suppress(editing.Refusal):  # Then the first reason says more.
        return attempt(partial(editing.rewritten, version))
    if editing.REMEDY not in reason:
        with suppress(Loss):
            attempt(partial(_whole, b""))
            reason += f"; {editing.REMEDY}"  # The value can be saved, only not in this text.
    raise Loss(reason)


def _loaded(old: bytes, target: Target) -> Version | None:
    """Load the old file, unless it has nothing but comments."""
    try:
        config = parse(old, target.format)
    except Unreadable as error:
        raise _does_not_load(error.finding("", is_secret=True)) from None
    if not config.documents:
        return None
    value, problems, *_ = target.model.read_file(config, target.format, target.tags)
    if problems:
        raise _does_not_load(config.findings("", problems)[0])
    return Version(old, config, value)


def _does_not_load(finding: Finding) -> Loss:
    return Loss(
        f"it does not load, for a {finding.code} at {finding.path} on line {finding.line}; "
        "correct what load reports, give dump the same tags= as load, or pass overwrite=True"
    )


def _whole(comments: bytes, trip: RoundTrip) -> bytes:
    """Write a whole document, below any comments that were all of the old file."""
    if trip.format is JSON:
        data = pydantic_core.to_json(trip.draft.data, indent=2) + b"\n"
    else:
        data = module_of(trip.format).write(trip.draft.data).encode()
    if comments:
        ending = b"\r\n" if b"\r\n" in comments else b"\n"
        data = comments + ending * (not comments.endswith(b"\n")) + data.replace(b"\n", ending)
    try:
        config = parse(data, trip.format)
    except Unreadable as error:
        message = error.finding("", is_secret=True).message
        raise Loss(f"it would not load again: {message}") from None
    return trip.checked(trip.load(data, config))
