"""Finds where each key and value of a TOML text is written.

`tomllib` has accepted the text, so nothing is checked here. The scanner reads a copy in which
strings and comments are blanked, so that all the rest is syntax.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Generator, Iterator
from typing import NamedTuple

from .._findings.finding import FullPath
from .documents import ROOT

_GAP = re.compile(r"[\s#,=]*")
_KEY_PART = re.compile(r'[ \t]*("_*"|[\w-]+)[ \t]*(\.?)')
_BRACKETS = re.compile(r"\[\[?|\]{0,2}")
_SCALAR = re.compile(r"[^\s,\]}#]*(?: \d\d:[^\s,\]}#]*)?")  # A space may join a date and a time.


class KeyPart(NamedTuple):
    """Holds one part of a dotted key."""

    path: FullPath
    start: int
    end: int


class Entry(NamedTuple):
    """Says where a table's header, a key with its value, or an array's item is written."""

    holder: FullPath | None
    """The table or the array in whose text it is. A header has none."""
    path: FullPath
    key: list[KeyPart]
    start: int
    value_start: int
    end: int


class Scanner:
    """Scans one text."""

    def __init__(self, text: str, blanked: str) -> None:
        self._text = text
        self._blanked = blanked
        self._lengths: Counter[FullPath] = Counter()  # Of each array of tables, so far.

    def entries(self) -> Iterator[Entry]:
        """Yield the entries in the order in which they end, so that inner ones come first."""
        table: FullPath = ROOT
        offset = self._past(_GAP, 0)
        while offset < len(self._blanked):
            if self._blanked[offset] == "[":
                entry = self._header(offset)
                table = entry.path
            else:
                entry = yield from self._pair(table, offset)
            yield entry
            offset = self._past(_GAP, entry.end)

    def _header(self, start: int) -> Entry:
        key, end = self._key(ROOT, self._past(_BRACKETS, start))
        path = key[-1].path
        if self._blanked.startswith("[[", start):
            self._lengths[path] += 1
            path = (*path, self._lengths[path] - 1)
        return Entry(None, path, key, start, start, self._past(_BRACKETS, end))

    def _pair(self, table: FullPath, start: int) -> Generator[Entry, None, Entry]:
        """Yield the entries inside a pair's value, and return the pair's own."""
        key, key_end = self._key(table, start)
        path, value_start = key[-1].path, self._past(_GAP, key_end)
        end = yield from self._value(path, value_start)
        return Entry(table, path, key, start, value_start, end)

    def _key(self, path: FullPath, offset: int) -> tuple[list[KeyPart], int]:
        """Return the parts of a key, and where it ends."""
        parts = []
        while found := _KEY_PART.match(self._blanked, offset):
            if path in self._lengths:  # A key goes on in the last table of such an array.
                path = (*path, self._lengths[path] - 1)
            path = (*path, _name(self._text[found.start(1) : found.end(1)]))
            parts.append(KeyPart(path, *found.span(1)))
            offset = found.end()
            if not found[2]:
                break
        return parts, offset

    def _value(self, path: FullPath, start: int) -> Generator[Entry, None, int]:
        """Yield the entries inside a value, and return where it ends."""
        opening = self._blanked[start]
        if opening not in "[{":
            return self._past(_SCALAR, start)
        offset, index = self._past(_GAP, start + 1), 0
        while self._blanked[offset] not in "]}":
            if opening == "{":
                entry = yield from self._pair(path, offset)
            else:
                end = yield from self._value((*path, index), offset)
                entry = Entry(path, (*path, index), [], offset, offset, end)
            yield entry
            offset, index = self._past(_GAP, entry.end), index + 1
        return offset + 1

    def _past(self, pattern: re.Pattern[str], offset: int) -> int:
        found = pattern.match(self._blanked, offset)
        assert found, "each of these patterns also matches nothing"
        return found.end()


def _name(written: str) -> str:
    if written[0] not in "\"'":
        return written
    [name] = tomllib.loads(f"{written} = 0")
    return name
