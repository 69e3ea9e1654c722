"""Applies edits to a file's text, and leaves every other character as it is."""

from collections.abc import Sequence

from ..._formats.json import JsonFile
from ..._formats.parsed_file import ParsedFile
from ..._formats.toml import TomlFile
from .edits import Edit
from .endings import saved_like
from .flow import edit_json
from .toml import edit_toml


def apply_edits(old: bytes, config: ParsedFile, edits: Sequence[Edit]) -> bytes:
    """Return a file's bytes after the edits, whose paths are all the old file's."""
    text = config.text.removesuffix("\n") + "\n"  # So that every line has an end.
    if isinstance(config, JsonFile):
        return saved_like(old, edit_json(text, edits))
    if isinstance(config, TomlFile):
        return saved_like(old, edit_toml(text, config, edits))
    from .block import edit_yaml  # PyYAML is slow to import.

    return saved_like(old, edit_yaml(text, edits))
