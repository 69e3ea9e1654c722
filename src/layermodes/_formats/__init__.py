"""Reads a file and parses it, with a module for each format."""

import errno
import os
import re
import stat
from importlib import import_module
from typing import NamedTuple

from .._findings.finding import Code, Problem
from .._types.spelling import either
from . import limits
from .parsed_file import ParsedFile, Unreadable, cannot_read


class Format(NamedTuple):
    module: str
    """It is imported on first use, so that a check pays only for the formats that it meets."""
    parser: str
    """The module's subclass of `ParsedFile`."""
    max_bytes: int = limits.MAX_BYTES


JSON = Format("json", "JsonFile")
YAML = Format("yaml", "YamlFile")
TOML = Format("toml", "TomlFile")
PYTHON = Format("python", "PythonFile", limits.MAX_PYTHON_BYTES)
ONNX = Format("onnx", "OnnxFile", limits.MAX_ONNX_BYTES)

DATA_FORMATS = (JSON, YAML, TOML)
"""The formats that hold only data: JSON, YAML and TOML. Only families search for the others."""

EXTENSIONS = {
    ".json": JSON,
    ".yaml": YAML,
    ".yml": YAML,
    ".toml": TOML,
    ".py": PYTHON,
    ".onnx": ONNX,
}

LFS_POINTER = b"version https://git-lfs"
"""How a file starts if git has only a pointer to its content."""

_NOT_UTF8 = re.compile("[\0\udc80-\udcff]")


def format_of(file: str) -> Format | None:
    return EXTENSIONS.get(os.path.splitext(file)[1].lower())


def known_format(file: str) -> Format:
    """Return a file's format. If it has none, raise `OSError` or else `Unreadable`."""
    if format := format_of(file):
        return format
    read_bytes(file, Format("", "", max_bytes=0))
    raise cannot_read(f"its name does not end in {either(EXTENSIONS)}")


def read_bytes(file: str, format: Format) -> bytes:
    """Read a file, or only its start if it is too large. Raises `OSError` or `Unreadable`."""
    status = os.stat(file)
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        raise OSError(errno.EINVAL, "not a regular file", file)  # A pipe may never end.
    is_too_large = status.st_size > format.max_bytes
    if is_too_large and format is ONNX:
        raise Unreadable(limits.too_large(format.max_bytes))
    if is_too_large:
        with open(file, "rb") as stream:
            return stream.read(format.max_bytes + 1)
    with open(file, "rb", buffering=0) as whole:
        return whole.readall()


def parse(data: bytes, format: Format) -> ParsedFile:
    """Parse a file's bytes. Raises `Unreadable`."""
    if len(data) > format.max_bytes:
        raise Unreadable(limits.too_large(format.max_bytes))
    if data.startswith(LFS_POINTER):
        raise cannot_read("it is a Git LFS pointer, not the content", "run git lfs pull")
    parser = getattr(import_module(f".{format.module}", __name__), format.parser)
    try:
        config: ParsedFile = parser(data if format is ONNX else _decode(data))
    except RecursionError:
        raise Unreadable(limits.TOO_DEEP) from None
    except ValueError:  # From `int()`; each parser's own errors are `Unreadable` by now.
        raise Unreadable(limits.TOO_LONG) from None
    return config


def _decode(data: bytes) -> str:
    text = data.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n").replace("\r", "\n")
    if ("\0" in text or not text.isascii()) and (bad := _NOT_UTF8.search(text)):
        message = f"the file is not UTF-8 text: it has the byte 0x{ord(bad[0]) & 0xFF:02X}"
        hint = "save it as UTF-8, not as UTF-16 or a legacy code page"
        raise Unreadable(Problem(Code.BAD_ENCODING, message, hint), text, bad.start())
    return text
