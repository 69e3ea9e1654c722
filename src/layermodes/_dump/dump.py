"""Saves a value as a config file that `load` reads back."""

import builtins
import os

from pydantic import PydanticUserError

from .._findings.display import printable
from .._formats import DATA_FORMATS, EXTENSIONS, format_of
from .._json.ambiguity import call_for
from .._load.history import History
from .._load.reader import reader_for
from .._load.tags import Tags
from .._types.spelling import either
from .draft import Loss, Target
from .old_file import check_unchanged, load_old, overwritten
from .replacing import read_existing, replace_file
from .tag_results import TagGuard
from .ways import edited, written_whole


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
    as `load` reads it with these `tags`, as `type` or else as the value's class. If something would
    be lost, this raises `ValueError` and leaves the file as it was.
    """
    file = os.fspath(path)
    call_for(type or builtins.type(value), serde)
    try:
        return _save(value, file, _target(value, file, type, tags or {}, serde), overwrite)
    except (Loss, TypeError, ValueError, PydanticUserError) as error:
        reason = str(error)
    except RecursionError:
        reason = "the value is nested too deeply, or holds itself"
    # Raised outside the handler, so that it carries none of pydantic's errors, which quote values.
    raise ValueError(printable(f"cannot write {file}: {reason}"))


def _target(value: object, file: str, type: object, tags: Tags, serde: bool) -> Target:
    format = format_of(file)
    if format is None or format not in DATA_FORMATS:
        endings = (ending for ending, known in EXTENSIONS.items() if known in DATA_FORMATS)
        raise ValueError(f"its name does not end in {either(endings)}")
    if type is None:
        if isinstance(value, list | dict):
            raise ValueError("a list or a dict needs its type, as in type=list[ScaleMode]")
        type = builtins.type(value)
    return Target(reader_for(type, serde), format, tags)


def _save(value: object, file: str, target: Target, overwrite: bool) -> None:
    history = History(value, target.model, file)
    seen, tag_results = history.last_seen(), history.tag_results()
    old_data = read_existing(file, target.format)

    if overwrite:
        guard = overwritten(old_data or b"", target, tag_results)
        new_data = written_whole(value, b"", target, guard)
    elif old_data is not None and (old := load_old(old_data, target, was_seen=bool(seen))):
        if seen:
            check_unchanged(old, seen, target)
        guard = TagGuard(old.config.documents, {**tag_results, **old.tag_results})
        new_data = edited(value, old, target, guard)
    else:  # There is no file, or it has nothing but comments.
        guard = TagGuard([], tag_results)
        new_data = written_whole(value, old_data or b"", target, guard)

    if new_data != old_data:
        replace_file(file, new_data)
    history.note_save(old_data or b"", new_data, guard.results)
