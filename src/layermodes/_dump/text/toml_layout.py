"""Finds the sections of a TOML text, and the lines that belong to each of its entries.

A *section* is a header with the pairs below it. It has the comments directly above the header, and
those that directly follow its last pair and are not directly above the next header.
"""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise

from ..._findings.finding import FullPath
from ..._formats.documents import ROOT
from ..._formats.toml import TomlFile
from ..._formats.toml_scanner import Entry
from .lines import Lines
from .spans import Span, Splice


class TomlLayout:
    """Holds where everything in one text is."""

    def __init__(self, lines: Lines, config: TomlFile) -> None:
        self._lines = lines
        self._scanned: dict[FullPath, Entry] = {}
        self._rest = config.entries()

    def find(self, path: FullPath) -> Entry | None:
        """Return the entry at a path. The usual edit needs no more, so the scan stops there."""
        while path not in self._scanned and (entry := next(self._rest, None)):
            self._scanned[entry.path] = entry
        return self._scanned.get(path)

    @cached_property
    def at(self) -> dict[FullPath, Entry]:
        """Return every entry, inner ones first."""
        self._scanned.update((entry.path, entry) for entry in self._rest)
        return self._scanned

    @cached_property
    def held(self) -> dict[FullPath | None, list[Entry]]:
        """Return the entries in the text of each table or array. The headers are under `None`."""
        held = defaultdict(list)
        for entry in self.at.values():
            held[entry.holder].append(entry)
        return held

    @cached_property
    def naming(self) -> dict[FullPath, list[Entry]]:
        """Return the entries whose keys lead to each path, or through it."""
        naming = defaultdict(list)
        for entry in self.at.values():
            for end in range(len(entry.holder or ROOT) + 1, len(entry.path) + 1):
                naming[entry.path[:end]].append(entry)
        return naming

    @cached_property
    def bottoms(self) -> dict[FullPath, int]:
        """Return where each section ends. The pairs before the first header count as one."""
        headers = self.held[None]
        # A comment that is indented as far as a header may be about that header.
        column = max((self._lines.column(header.start) for header in headers), default=0)
        bottoms = {ROOT: 0}
        if self.held[ROOT]:
            bottoms[ROOT] = self._past_own_comments(self.held[ROOT][-1], column)
        for header in headers:
            last = [header, *self.held[header.path]][-1]
            bottoms[header.path] = self._past_own_comments(last, column)
        return bottoms

    @cached_property
    def tops(self) -> dict[FullPath, int]:
        """Return where each section starts."""
        tops = {}
        for previous, path in pairwise(self.bottoms):
            tops[path] = self._lines.top(self.at[path].start, self.bottoms[previous])
        return tops

    def headers_in(self, path: FullPath) -> list[Entry]:
        """Return the headers of the table or the array at a path, and of the tables inside it."""
        if path == ROOT:
            return self.held[None]
        return [entry for entry in self.naming[path] if not entry.holder]

    def extent(self, entry: Entry, path: FullPath) -> Splice:
        """Return the splice that deletes an entry's lines, because the value at `path` goes."""
        if entry.holder:
            return Splice(self._lines.start(entry.start), self._lines.next(entry.end))
        # The comments above a key stay. Those above an item, or above a table inside, go with it.
        is_the_keys_own = entry.path == path and isinstance(path[-1], str)
        top = self._lines.start(entry.start) if is_the_keys_own else self.tops[entry.path]
        return Splice(top, self.bottoms[entry.path])

    def top_of(self, entry: Entry) -> int:
        """Return where the comments above a header or a pair start."""
        if entry.holder:
            return self._lines.top(entry.start, limit=0)
        return self.tops[entry.path]

    def brackets_around(self, path: FullPath) -> Entry | None:
        """Return the inline table or the array whose text has the entries of a collection."""
        own = self.at.get(path)
        if own is None and path != ROOT:  # It has dotted keys, or only headers below it.
            own = self.at.get(self.naming[path][0].holder or ROOT)
        return own if own and own.holder else None

    def span_of(self, holder: Entry) -> Span:
        """Return the span of an inline table or an array. Its children go by their paths."""
        span = Span(holder.start, holder.start, holder.value_start, holder.end)
        for entry in self.held[holder.path]:
            span.children[entry.path] = Span(entry.start, entry.start, entry.value_start, entry.end)
        return span

    def _past_own_comments(self, last: Entry, column: int) -> int:
        """Return where the comments end that follow a section's last line, or are indented."""
        lines, end = self._lines, self._lines.next(last.end)
        while lines.is_comment(end):
            end = lines.next(end)
        if end < len(lines.text) and not lines.is_blank(end):  # They are above the next header.
            return lines.bottom(last.end, column)
        return lines.bottom(end - 1, column)
