"""TOML, by `tomllib`. It keeps no positions, so `toml_offsets` finds those of findings."""

import re
import tomllib
from collections.abc import Set

from .._display import clip
from . import limits
from .config import (
    Config,
    Document,
    Lines,
    Location,
    Place,
    Unreadable,
    repeated_key,
    syntax_error,
)

# An unclosed string runs to the end, so that the search never starts over inside one.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5} | "(?:[^"\\\n]|\\.?)*+"?'''
    r"""| '''.*?(?:'{3,5}|\Z) | '[^'\n]*'? | \#[^\n]*""",
    re.DOTALL | re.VERBOSE,
)
_LONG_KEY = re.compile(rf'(?:\.[\w" \t-]++){{{limits.MAX_DEPTH}}}')
_ERROR = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_REPEAT_ERRORS = ("Cannot overwrite", "Cannot declare", "Cannot redefine", "Duplicate inline")


def parse(text: str) -> Config:
    outline = _STRING_OR_COMMENT.sub(_blank, text)
    # The time that `tomllib` takes grows with the square of a key's length.
    if long_key := _LONG_KEY.search(outline):
        raise Unreadable(limits.TOO_DEEP, text, long_key.start())
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explain(error, text, outline) from None

    def locate(wanted: Set[Location]) -> dict[Location, Place]:
        from . import toml_offsets

        return toml_offsets.locate(text, outline, wanted)

    return Config(text, [Document(data, locate)] if data else [])


def _blank(match: re.Match[str]) -> str:
    """Keep the length of a string or comment, and nothing that could be taken for syntax."""
    width = len(match[0])
    return " " * width if match[0][0] == "#" else f'"{"_" * (width - 2)}"'[:width]


def _explain(error: tomllib.TOMLDecodeError, text: str, outline: str) -> Unreadable:
    # Before Python 3.14, the position is in the message alone.
    parts = _ERROR.fullmatch(str(error))
    reason, line, column = parts.groups() if parts else (str(error), None, None)
    offset = Lines(text).starts[int(line) - 1] + int(column) - 1 if line and column else len(text)
    if reason.startswith(_REPEAT_ERRORS):
        from . import toml_offsets

        if key := toml_offsets.key_before(outline, offset):
            return Unreadable(repeated_key(text[key]), text, key.start)
    return syntax_error(f"invalid TOML: {clip(reason)}", text, offset)
