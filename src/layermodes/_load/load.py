"""Reads a config file as an instance of a user's model."""

import os
from typing import TYPE_CHECKING, Any, TypeVar, overload

from .._findings.finding import ConfigError, Finding
from .._formats import DATA_FORMATS, ONNX, known_format, parse, read_bytes
from .._formats.parsed_file import Unreadable, cannot_read
from .history import History
from .outside import from_the_environment, mark_in_place, remember
from .reader import NO_CONFIG, ModelReader, reader_for
from .tags import Tags

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")
_Name = str | os.PathLike[str]


@overload
def load(type: type[T], path: _Name, *, tags: Tags | None = None, serde: bool = False) -> T: ...
@overload
def load(
    type: "TypeForm[T]", path: _Name, *, tags: Tags | None = None, serde: bool = False
) -> T: ...
@overload
def load(type: object, path: _Name, *, tags: Tags | None = None, serde: bool = False) -> Any: ...
def load(type: object, path: _Name, *, tags: Tags | None = None, serde: bool = False) -> Any:
    """Read a config file as any type that pydantic accepts, as `check --model` reads it.

    `tags` gives a YAML tag, such as `!ENV`, the function that reads the value after it. With
    `serde`, every mode is read in serde's spelling, whatever its field's dialect.

    Raises `ConfigError` if anything in the file is wrong, and `OSError` if it cannot be opened.
    """
    value, findings = _read(reader_for(type, serde), os.fspath(path), tags or {})
    if findings:
        # It is raised here, so that no chained exception and no frame holds the file's text.
        raise ConfigError(findings)
    return value


def _read(reader: ModelReader, file: str, tags: Tags) -> tuple[Any, list[Finding]]:
    """Return a file's value, or else `None` and its findings."""
    try:
        format = known_format(file)
        if format is ONNX:
            raise cannot_read(NO_CONFIG)
        data = read_bytes(file, format)
        config = parse(data, format)
    except Unreadable as error:
        return None, [error.finding(file, is_secret=reader.is_secret)]
    reading = reader.read_file(config, tags)
    if reading.problems:
        return None, config.findings(file, reading.problems)
    origins = reading.origins
    if reader.reads_the_environment:
        origins = {**from_the_environment(reader.outline), **origins}
        mark_in_place(reading.instance, origins)
    remember(reading.instance, reader.type, reader.outline, origins)
    if format in DATA_FORMATS:  # No other is ever saved.
        History(reading.instance, reader, file).note_load(data, config)
    return reading.instance, []
