"""From a file's bytes to its documents, with a module for each format."""

import errno
import io
import os
import re
import stat
from importlib import import_module

from .._findings import Code, Problem
from .._spelling import either
from . import limits
from .config import Config, Unreadable, cannot_read

# Each module is imported on first use, so that a check pays only for the formats that it meets.
FORMATS = {".json": "json", ".yaml": "yaml", ".yml": "yaml", ".toml": "toml"}

_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")


def format_of(file: str) -> str | None:
    return FORMATS.get(os.path.splitext(file)[1].lower())


def read_bytes(file: str) -> bytes:
    """No more than shows that a file is too large. Raises `OSError`."""
    status = os.stat(file)
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        raise OSError(errno.EINVAL, "not a regular file", file)  # A pipe may never end.
    with open(file, "rb") as stream:
        return stream.read(limits.MAX_BYTES + 1 if status.st_size > limits.MAX_BYTES else -1)


def parse(data: bytes, format: str | None) -> Config:
    """Raises `Unreadable`."""
    if format is None:
        raise cannot_read(f"its name does not end in {either(FORMATS)}")
    if len(data) > limits.MAX_BYTES:
        raise Unreadable(limits.TOO_LARGE)
    reader = import_module(f".{format}", __name__).Reader
    try:
        config: Config = reader(_decode(data))
    except RecursionError:
        raise Unreadable(limits.TOO_DEEP) from None
    except ValueError:  # From `int()`; each parser's own errors are `Unreadable` by now.
        raise Unreadable(limits.TOO_LONG) from None
    limits.enforce(config.documents)
    return config


def _decode(data: bytes) -> str:
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "surrogateescape").read()
    if bad := _NOT_UTF8.search(text):
        message = f"the file is not UTF-8 text: it has the byte 0x{ord(bad[0]) & 0xFF:02X}"
        hint = "save it as UTF-8, not as UTF-16 or a legacy code page"
        raise Unreadable(Problem(Code.BAD_ENCODING, message, hint), text, bad.start())
    return text
