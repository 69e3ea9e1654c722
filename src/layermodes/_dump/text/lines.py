"""Finds the lines of a text, and tells which comments belong to an entry.

A list's item has the comments directly above it. An item or a key also has those that are indented
under it, and these come first. The comments that open the file belong to no entry.
"""

import re
from typing import NamedTuple

from .spans import Span, Splice

_FILE_START = re.compile(r"\s*(?:---\s*)?")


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

    def extent(self, entry: Span, column: int, limit: int, *, is_item: bool) -> Splice:
        """Return the splice that deletes an entry's lines, with the comments that belong to it."""
        top = self.top(entry.entry, limit) if is_item else self.start(entry.entry)
        return Splice(top, self.bottom(entry.end, column))

    def bottom(self, end: int, column: int) -> int:
        """Return where an entry's lines end, given where its value does and where it starts."""
        bottom = self.next(end)
        while self.is_comment(line := self.past_blanks(bottom)):
            if self.blanked.index("#", line) - line <= column:
                break
            bottom = self.next(line)
        return bottom

    def top(self, entry: int, limit: int) -> int:
        """Return where an item's lines start. Those before `limit` belong to something else."""
        own = top = self.start(entry)
        while top > limit and self.is_comment(above := self.start(top - 1)):
            top = above
        if _FILE_START.fullmatch(self.text, 0, top):
            return own
        return top
