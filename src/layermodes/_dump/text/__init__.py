"""Applies edits to a file's text, and leaves every other character as it is."""

import codecs
from collections.abc import Sequence

import pydantic_core

from ..._formats import JSON, TOML, Format
from ..._formats.json import JsonFile
from ..._formats.parsed_file import ParsedFile
from ..._formats.toml import TomlFile
from .edits import Edit
from .endings import saved_like
from .flow import edit_json
from .toml import edit_toml
from .toml_style import new_toml


def new_text(document: object, format: Format, comments: bytes) -> bytes:
    """Return the bytes of a new document, below any comments that were all of the old file."""
    if format is JSON:
        data = pydantic_core.to_json(document, indent=2) + b"\n"
    elif format is TOML:
        data = new_toml(document).encode()
    else:
        from ..._formats.yaml import write  # PyYAML is slow to import.

        data = write(document).encode()
    if not comments.removeprefix(codecs.BOM_UTF8).strip():
        return data
    ending = b"\r\n" if b"\r\n" in comments else b"\n"
    if not comments.endswith(b"\n"):
        comments += ending
    return comments + data.replace(b"\n", ending)


def apply_edits(old: bytes, config: ParsedFile, edits: Sequence[Edit]) -> bytes:
    """Return a file's bytes after the edits, whose paths are all the old file's."""
    text = config.text.removesuffix("\n") + "\n"  # So that every line has an end.
    if isinstance(config, JsonFile):
        return saved_like(old, edit_json(text, edits))
    if isinstance(config, TomlFile):
        return saved_like(old, edit_toml(text, config, edits))
    from .block import edit_yaml  # PyYAML is slow to import.

    return saved_like(old, edit_yaml(text, edits))
