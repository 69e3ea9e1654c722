"""Reading a file into documents, with a module for each format."""

import os
import re
import stat
from importlib import import_module

from .._findings import Code, Problem
from .._spelling import either
from . import limits
from .config import Config, Unreadable

# Each is imported on first use, so that a check pays only for the formats that it meets.
_MODULES = {".json": ".json", ".yaml": ".yaml", ".yml": ".yaml", ".toml": ".toml"}

_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")


def is_config(path: str) -> bool:
    return _extension(path) in _MODULES


def read_config(path: str) -> Config:
    """Raises `Unreadable`."""
    text = _read_text(path)
    parse = import_module(_MODULES[_extension(path)], __name__).parse
    try:
        config: Config = parse(text)
    except RecursionError:
        raise Unreadable(limits.TOO_DEEP) from None
    except ValueError:  # From `int()`; each parser's own errors are `Unreadable` by now.
        raise Unreadable(limits.TOO_LONG) from None
    for document in config.documents:
        limits.enforce(document.data)
    return config


def _extension(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _read_text(path: str) -> str:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise _cannot_read("not a regular file")
        if not is_config(path):
            raise _cannot_read(f"its name does not end in {either(_MODULES)}")
        if status.st_size > limits.MAX_BYTES:
            raise Unreadable(limits.TOO_LARGE)
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            text = file.read()
    except OSError as error:
        raise _cannot_read(error.strerror) from None
    if bad := _NOT_UTF8.search(text):
        message = f"the file is not UTF-8 text: it has the byte 0x{ord(bad[0]) & 0xFF:02X}"
        hint = "save it as UTF-8, not as UTF-16 or a legacy code page"
        raise Unreadable(Problem(Code.BAD_ENCODING, message, hint), text, bad.start())
    return text


def _cannot_read(reason: str | None) -> Unreadable:
    return Unreadable(Problem(Code.UNREADABLE_FILE, f"cannot read the file: {reason}"))
