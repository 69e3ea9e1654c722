"""Reads a config file as an instance of a user's model."""

import os
from typing import TYPE_CHECKING, Any, TypeVar, overload

from .._findings.finding import ConfigError
from .._formats import ONNX, known_format, parse, read_bytes
from .._formats.parsed_file import Unreadable, cannot_read
from .reader import NO_CONFIG, ModelReader
from .tags import Tags

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")
_Name = str | os.PathLike[str]


@overload
def load(type: type[T], path: _Name, *, tags: Tags | None = None) -> T: ...
@overload
def load(type: "TypeForm[T]", path: _Name, *, tags: Tags | None = None) -> T: ...
@overload
def load(type: object, path: _Name, *, tags: Tags | None = None) -> Any: ...
def load(type: object, path: _Name, *, tags: Tags | None = None) -> Any:
    """Read a config file as any type that pydantic accepts, as `check --model` reads it.

    `tags` gives a YAML tag, such as `!ENV`, the function that reads the value after it.
    Raises `ConfigError` if anything in the file is wrong, and `OSError` if it cannot be opened.
    """
    model, file = ModelReader(type), os.fspath(path)
    try:
        if (format := known_format(file)) is ONNX:
            raise cannot_read(NO_CONFIG)
        config = parse(read_bytes(file, format), format)
    except Unreadable as error:
        raise ConfigError([error.finding(file, is_secret=model.is_secret)]) from None
    reading = model.read_file(config, format, tags or {})
    if reading.problems:
        raise ConfigError(config.findings(file, reading.problems))
    return reading.instance
