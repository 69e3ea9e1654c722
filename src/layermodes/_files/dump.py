"""Saves a value as a config file that `load` reads back."""

import builtins
import errno
import os
import stat
from contextlib import suppress
from typing import Any

import pydantic_core
from pydantic import PydanticUserError

from .._display import printable
from .._formats import DATA_FORMATS, EXTENSIONS, JSON, Format, format_of, module_of
from .._model.reader import ModelReader
from .._spelling import either
from .draft import Loss, draft_of
from .losses import RoundTrip


def dump(value: object, path: str | os.PathLike[str], *, type: object = None) -> None:
    """Write a value to a JSON, YAML or TOML file, by its extension. It keeps no comments.

    The text is first read back, as `type` or else as the value's class. If something would be
    lost, this raises `ValueError` and leaves the file as it was.
    """
    file = os.fspath(path)
    try:
        text = _checked_text(value, file, type)
    except (Loss, TypeError, ValueError, PydanticUserError) as error:
        reason = str(error)
    else:
        return _replace(file, text)
    # Raised outside the handler, so that it carries none of pydantic's errors, which quote values.
    raise ValueError(printable(f"cannot write {file}: {reason}"))


def _checked_text(value: object, file: str, type: object) -> bytes:
    format = format_of(file)
    if format is None or format not in DATA_FORMATS:
        endings = (ending for ending, known in EXTENSIONS.items() if known in DATA_FORMATS)
        raise ValueError(f"its name does not end in {either(endings)}")
    if type is None and isinstance(value, list | dict):
        raise ValueError("a list or a dict needs its type, as in type=list[ScaleMode]")
    type = builtins.type(value) if type is None else type
    model = ModelReader(type)

    def write(**options: bool) -> bytes:
        draft = draft_of(value, type, model, format, **options)
        text = _encoded(draft.data, format)
        RoundTrip(draft, model, format).check(text)
        return text

    with suppress(Loss):
        return write()
    return write(round_trip=True)  # This leaves out the computed fields.


def _encoded(data: Any, format: Format) -> bytes:
    if format is JSON:
        return pydantic_core.to_json(data, indent=2) + b"\n"
    return str(module_of(format).write(data)).encode()


def _replace(file: str, data: bytes) -> None:
    """Replace the file that a name leads to atomically, and keep its owner and permissions."""
    target, before = os.path.realpath(file), None
    with suppress(FileNotFoundError):
        before = os.stat(file)
    if before and not stat.S_ISREG(before.st_mode):
        raise OSError(errno.EINVAL, "not a regular file", file)
    if before:  # Renaming needs only the folder's permission, so ask for the file's.
        os.close(os.open(file, os.O_WRONLY))
    temporary = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as stream:
            if before:
                with suppress(AttributeError, OSError):  # Windows has no owners.
                    os.chown(temporary, -1, before.st_gid)
                    os.chown(temporary, before.st_uid, -1)  # Only root may, so this comes last.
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
