"""Saves a value as a config file that `load` reads back."""

import builtins
import os

from pydantic import PydanticUserError

from .._findings.display import printable, show_path
from .._formats import DATA_FORMATS, EXTENSIONS, format_of
from .._load.history import History
from .._load.reader import reader_for
from .._load.tags import Tags
from .._types.spelling import either
from .draft import Target
from .guard import Guard
from .locking import locked
from .old_file import read_old_file
from .refusals import DumpError, Reason, Refusal
from .replacing import replace_file
from .ways import new_version


def dump(
    value: object,
    path: str | os.PathLike[str],
    *,
    type: object = None,
    tags: Tags | None = None,
    overwrite: bool = False,
    serde: bool = False,
) -> None:
    """Save a value as a JSON, YAML or TOML file, by its extension.

    In an existing file, only what differs is changed, unless `overwrite` is set. The file is read
    as `load` reads it with these `tags` and `serde`, as `type` or else as the value's class. If
    something would be lost, this raises `DumpError` and leaves the file as it was.
    """
    file = os.fspath(path)
    try:
        return _save(value, file, _target(value, file, type, tags or {}, serde), overwrite)
    except Refusal as refusal:
        error = _as_error(refusal, file)
    except RecursionError:
        cause = "the value is nested too deeply, or holds itself"
        error = _as_error(Refusal(Reason.LOSSY, cause), file)
    except Exception as other:
        other.__cause__ = other.__context__ = None  # pydantic's errors quote values.
        raise
    raise error  # It is raised outside the handler, for the same reason.


def _save(value: object, file: str, target: Target, overwrite: bool) -> None:
    history = History(value, target.model, file)
    with locked(history.real_path):
        old = read_old_file(file, target, history, overwrite=overwrite)
        guard = Guard(value, old, target)
        new = new_version(value, old, target, guard)
        if new.data != old.data:
            replace_file(file, old.data, new.data, is_secret=target.model.holds_a_secret)
        history.note_save(old.data, new.data, new.config)


def _target(value: object, file: str, type: object, tags: Tags, serde: bool) -> Target:
    format = format_of(file)
    if format is None or format not in DATA_FORMATS:
        endings = (ending for ending, known in EXTENSIONS.items() if known in DATA_FORMATS)
        raise Refusal(Reason.UNREADABLE, f"its name does not end in {either(endings)}")
    if type is None:
        if isinstance(value, list | dict):  # Without it, the dialects would be lost.
            cause = "a list or a dict needs its type, as in type=list[ScaleMode]"
            raise Refusal(Reason.LOSSY, cause)
        type = builtins.type(value)
    try:
        return Target(reader_for(type, serde), format, tags)
    except PydanticUserError as error:  # It cannot read this type.
        raise Refusal(Reason.LOSSY, error.message) from None


def _as_error(refusal: Refusal, file: str) -> DumpError:
    message = f"cannot write {file}: {refusal.message}"
    if refusal.remedy:
        message += f"; {refusal.remedy}"
    return DumpError(printable(message), show_path(refusal.path), refusal.reason.value)
