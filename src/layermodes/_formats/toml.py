"""Parses TOML. `tomllib` keeps no positions, so `toml_scanner` finds those."""

import re
import tomllib
from collections.abc import Iterator, Set
from typing import Any

from .._findings.display import clip
from .._findings.finding import FullPath
from . import limits
from .documents import ROOT
from .parsed_file import Offsets, ParsedFile, Unreadable, repeated_key, syntax_error
from .toml_scanner import Entry, Scanner

# An unclosed string runs to the end, so that the search never starts over inside one.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5} | "(?:[^"\\\n]|\\.?)*+"?'''
    r"""| '''.*?(?:'{3,5}|\Z) | '[^'\n]*'? | \#[^\n]*""",
    re.DOTALL | re.VERBOSE,
)
_LONG_KEY = re.compile(rf'(?:\.[\w" \t-]++){{{limits.MAX_DEPTH}}}')
_ERROR = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_REPEAT_ERRORS = ("Cannot overwrite", "Cannot declare", "Cannot redefine", "Duplicate inline")

DATE_OR_TIME = re.compile(r"\d{4}-\d\d-|\d\d:")
"""Matches the start of a bare date or time."""


class TomlFile(ParsedFile):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.blanked = _STRING_OR_COMMENT.sub(_blank, text)
        """The text without the content of its strings and comments."""
        # The time that `tomllib` takes grows with the square of a key's length.
        if long_key := _LONG_KEY.search(self.blanked):
            raise Unreadable(limits.TOO_DEEP, text, long_key.start())
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise self._explain(error) from None
        self.documents = [data] if data else []
        self.has_dates = bool(DATE_OR_TIME.search(self.blanked))
        limits.enforce(self.documents)

    def documents_to_load(self) -> list[Any]:
        return self.documents or [{}]  # An empty text is TOML's only way to write `{}`.

    def entries(self) -> Iterator[Entry]:
        """Yield where each header, pair and item is written, inner ones first."""
        return Scanner(self.text, self.blanked).entries()

    def locate(self, wanted: Set[FullPath]) -> dict[FullPath, Offsets]:
        offsets: dict[FullPath, Offsets] = {ROOT: Offsets(0, 0)}
        for entry in self.entries():
            for part in entry.key:  # A table with no header is where a key first names it.
                if part.path in wanted:
                    offsets.setdefault(part.path, Offsets(part.start, part.start))
            if entry.path in wanted:
                key_start = entry.key[-1].start if entry.key else entry.start
                offsets[entry.path] = Offsets(key_start, entry.value_start)
        return offsets

    def strings(self) -> list[tuple[int, int]]:
        return [part.span() for part in _STRING_OR_COMMENT.finditer(self.text) if part[0][0] != "#"]

    def _explain(self, error: tomllib.TOMLDecodeError) -> Unreadable:
        # Before Python 3.14, the position is in the message alone.
        parts = _ERROR.fullmatch(str(error))
        reason, line, column = parts.groups() if parts else (str(error), "", "")
        offset = self.line_starts[int(line) - 1] + int(column) - 1 if line else len(self.text)
        if reason.startswith(_REPEAT_ERRORS):
            # The text is valid up to the end of the entry that repeats a key.
            key = next(entry.key for entry in self.entries() if entry.end >= offset)
            start, end = key[0].start, key[-1].end
            return Unreadable(repeated_key(self.text[start:end]), self.text, start)
        return syntax_error(f"invalid TOML: {clip(reason)}", self.text, offset)


def _blank(match: re.Match[str]) -> str:
    """Blank out a string or a comment at the same length, so that none of it looks like syntax."""
    width = len(match[0])
    if match[0].startswith("#"):
        return "#".ljust(width)
    return f'"{"_" * (width - 2)}"'[:width]
