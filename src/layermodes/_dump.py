"""Saving a value as a config file that `load` reads back."""

import builtins
import errno
import json
import os
import stat
from contextlib import suppress
from typing import Any

from ._display import clip, printable, show, show_path, with_path
from ._findings import ConfigError, Path, with_hint
from ._formats import DATA_FORMATS, EXTENSIONS, JSON, Format, format_of, module_of
from ._json import dumps
from ._load import Model, parts_of, read_config
from ._spelling import either


def dump(value: object, path: str | os.PathLike[str], *, type: object = None) -> None:
    """Write a value to a JSON, YAML or TOML file, by its extension. It keeps no comments.

    The text is first read back, as `type` or else as the value's class. If that does not give an
    equal value, this raises `ValueError` and leaves the file as it was.
    """
    file = os.fspath(path)
    try:
        data = _checked_bytes(value, file, type)
    except (TypeError, ValueError) as error:
        raise ValueError(f"cannot write {printable(file)}: {error}") from error
    _replace(file, data)


def _checked_bytes(value: object, file: str, type: object) -> bytes:
    format = format_of(file)
    if format is None or format not in DATA_FORMATS:
        endings = (ending for ending, known in EXTENSIONS.items() if known in DATA_FORMATS)
        raise ValueError(f"its name does not end in {either(endings)}")
    if type is None and isinstance(value, list | dict):
        raise ValueError("a list or a dict needs its type, as in type=list[ScaleMode]")

    data = _encoded(dumps(value, type=type, indent=True), format)
    try:
        copy = read_config(Model(builtins.type(value) if type is None else type), file, data)
    except ConfigError as error:
        first = error.findings[0]
        reason = with_path(first.path, with_hint(first))
        raise ValueError(f"it would not load again: {reason}") from None
    if copy != value:
        raise ValueError(_difference(value, copy, (0,)))
    return data


def _encoded(text: bytes, format: Format) -> bytes:
    if format is JSON:
        return text + b"\n"
    return str(module_of(format).write(json.loads(text))).encode()


def _difference(given: Any, copy: Any, path: Path) -> str:
    """Say where two unequal values first differ. The given one may be secret, so is not shown."""
    ours, theirs = dict(parts_of(given)), dict(parts_of(copy))
    if type(given) is not type(copy) and (ours or theirs):
        return f"{show_path(path)} would load again as a {type(copy).__name__}"
    for step, part in ours.items():
        if step not in theirs:
            return f"{show_path((*path, step))} would be lost"
        if part != theirs[step]:
            return _difference(part, theirs[step], (*path, step))
    shown = show(copy) if copy is None else clip(repr(copy))
    return f"{show_path(path)} would load again as {shown}, which is not what was given"


def _replace(file: str, data: bytes) -> None:
    """Replace the file that a name leads to in one step, and keep its owner and permissions."""
    target, before = os.path.realpath(file), None
    with suppress(FileNotFoundError):
        before = os.stat(file)
    if before and not stat.S_ISREG(before.st_mode):
        raise OSError(errno.EINVAL, "not a regular file", file)
    temporary = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as stream:
            if before:
                with suppress(AttributeError, OSError):  # Only root can, and not on Windows.
                    os.chown(temporary, before.st_uid, before.st_gid)
                os.chmod(temporary, stat.S_IMODE(before.st_mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, file) from None
    finally:
        with suppress(OSError):
            os.remove(temporary)
