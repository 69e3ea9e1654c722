"""Reads a config file as an instance of a user's model."""

import os
from typing import TYPE_CHECKING, Any, TypeVar, overload

from .._findings import ConfigError
from .._formats import ONNX, known_format, parse, read_bytes
from .._formats.config import Unreadable, cannot_read
from .._model.reader import NO_CONFIG, ModelReader

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")


@overload
def load(type: type[T], path: str | os.PathLike[str]) -> T: ...
@overload
def load(type: "TypeForm[T]", path: str | os.PathLike[str]) -> T: ...
@overload
def load(type: object, path: str | os.PathLike[str]) -> Any: ...
def load(type: object, path: str | os.PathLike[str]) -> Any:
    """Read a config file as any type that `loads` accepts, exactly as `check --model` reads it.

    Raises `ConfigError` if anything in it is wrong, and `OSError` if it cannot be opened.
    """
    model, file = ModelReader(type), os.fspath(path)
    try:
        if (format := known_format(file)) is ONNX:
            raise cannot_read(NO_CONFIG)
        config = parse(read_bytes(file, format), format)
    except Unreadable as error:
        raise ConfigError([error.finding(file)]) from None
    reading = model.read_file(config, format)
    if reading.problems:
        raise ConfigError(config.findings(file, reading.problems))
    return reading.instance
