"""Writes a new text, or applies edits to one and leaves every other character as it is."""

import codecs

import pydantic_core

from ..._formats import JSON, TOML, Format
from ..._formats.json import JsonFile
from ..._formats.parsed_file import ParsedFile
from ..._formats.toml import TomlFile
from .edits import Editor
from .json import json_editor
from .toml import TomlEditor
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


def editor_for(config: ParsedFile) -> Editor:
    text = config.text.removesuffix("\n") + "\n"  # So that every line has an end.
    if isinstance(config, JsonFile):
        return json_editor(text)
    if isinstance(config, TomlFile):
        return TomlEditor(text, config)
    from .block import BlockEditor  # PyYAML is slow to import.

    return BlockEditor(text, config)
