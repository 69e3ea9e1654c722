"""Finds the lines of a text, and tells which comments belong to an entry.

An entry has the comments that are indented under it, and then those directly above it. The ones
above a key may be a heading, so they move with it, but stay if it is deleted. The comments that
open the file belong to no entry.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .spans import Span, Splice

_FILE_START = re.compile(r"\s*(?:---\s*)?")
_MARK = re.compile(r"#.*|[!&][^\s,\]}]*")


class Extent(NamedTuple):
    """Says where the lines of an entry are."""

    top: int
    """Where the comments above it start."""
    start: int
    bottom: int

    def deleted(self, *, is_item: bool) -> Splice:
        """Return the splice that deletes the entry, with the comments that go with it."""
        return Splice(self.top if is_item else self.start, self.bottom)


class Lines(NamedTuple):
    """Holds a text whose every line has an end."""

    text: str
    blanked: str
    """The text with its scalars blanked out, so that each `#` starts a comment."""

    def start(self, offset: int) -> int:
        """Return where the line of an offset starts."""
        return self.text.rfind("\n", 0, offset) + 1

    def end(self, offset: int) -> int:
        """Return where the line of an offset has its line break."""
        return self.text.index("\n", offset)

    def next(self, offset: int) -> int:
        """Return where the line after that of an offset starts."""
        return self.end(offset) + 1

    def column(self, offset: int) -> int:
        return offset - self.start(offset)

    def margin(self, offset: int) -> str:
        """Return the white space that the line of an offset starts with."""
        before = self.text[self.start(offset) : offset]
        return before.removesuffix(before.lstrip())

    def is_first_in_line(self, offset: int) -> bool:
        return not self.text[self.start(offset) : offset].strip()

    def has_comment(self, start: int, end: int) -> bool:
        return self.blanked.find("#", start, end) >= 0

    def marks(self, start: int, end: int) -> list[str]:
        """Return the comments, tags and anchors in a range."""
        return [self.text[slice(*mark.span())] for mark in _MARK.finditer(self.blanked, start, end)]

    def is_blank(self, line_start: int) -> bool:
        return (
            line_start < len(self.text) and not self.text[line_start : self.end(line_start)].strip()
        )

    def is_comment(self, line_start: int) -> bool:
        if line_start >= len(self.text):
            return False
        return self.blanked[line_start : self.end(line_start)].lstrip().startswith("#")

    def past_blanks(self, line_start: int) -> int:
        while self.is_blank(line_start):
            line_start = self.next(line_start)
        return line_start

    def extents(self, entries: Iterable[Span], column: int | None, limit: int) -> list[Extent]:
        """Return the lines of each entry of a collection that has its entries past `limit`.

        `column` is where the entries start, or is `None` if each may start in another.
        """
        extents = []
        for entry in entries:
            start = self.start(entry.entry)
            if self.text[start : entry.entry].strip():  # It follows a dash, as in `- a: 1`.
                top = start = entry.entry
            else:
                top = self.top(entry.entry, limit)
            limit = self.bottom(entry.end, entry.entry - start if column is None else column)
            extents.append(Extent(top, start, limit))
        return extents

    def bottom(self, end: int, column: int) -> int:
        """Return where an entry's lines end, given where its value does and where it starts."""
        bottom = self.next(end)
        while self.is_comment(line := self.past_blanks(bottom)):
            if self.blanked.index("#", line) - line <= column:
                break
            bottom = self.next(line)
        return bottom

    def top(self, entry: int, limit: int) -> int:
        """Return where an entry's lines start. Those before `limit` belong to something else."""
        own = top = self.start(entry)
        while top > limit and self.is_comment(above := self.start(top - 1)):
            top = above
        if _FILE_START.fullmatch(self.text, 0, top):
            return own
        return top
