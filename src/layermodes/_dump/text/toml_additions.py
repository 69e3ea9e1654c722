"""Finds the lines where new pairs and sections go in a TOML text."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.documents import ROOT
from ..._formats.toml_scanner import Entry
from .edits import End
from .lines import Lines
from .spans import Splice
from .toml_layout import TomlLayout
from .toml_style import has_headers, pair, tables


class TomlAdditions:
    """Collects what some edits add outside brackets."""

    def __init__(self, lines: Lines, layout: TomlLayout) -> None:
        self._lines, self._layout = lines, layout
        self._runs: dict[FullPath, dict[Any, Any]] = defaultdict(dict)
        self._past_a_blank: set[int] = set()
        """The ends of deletions that leave the blank line before them, and take the one after."""

    def add(self, path: FullPath, anchor: Any, run: Any) -> None:
        """Add a run of a `Resize` to the table or the array of tables at a path."""
        runs = self._runs[path]
        runs[anchor] = runs[anchor] | run if anchor in runs else run

    def with_its_blank_lines(self, extent: Splice) -> Splice:
        """Extend a deletion, so that the blank lines before and after it do not add up."""
        if extent.start > 0 and not self._lines.is_blank(self._lines.start(extent.start - 1)):
            return extent
        self._past_a_blank.add(extent.end)
        return extent._replace(end=self._lines.past_blanks(extent.end))

    def splices(self) -> list[Splice]:
        """Return the insertions. At one place, pairs come before headers, and inner ones first."""
        pairs: list[Splice] = []
        sections: list[Splice] = []
        for path in sorted(self._runs, key=len, reverse=True):
            if self._has_only_headers(path):
                sections += self._with_own_header(path)
                continue
            for anchor, run in self._runs[path].items():
                if type(run) is list:
                    sections.append(self._section(path, anchor, tables(run, path)))
                    continue
                plain = {}
                for key, value in run.items():
                    if has_headers(value) and path in self._layout.bottoms:
                        sections.append(self._section(path, anchor, tables(value, (*path, key))))
                    else:
                        plain[key] = value
                if plain:
                    pairs.append(self._pairs(path, anchor, plain))
        return pairs + sections

    def _has_only_headers(self, path: FullPath) -> bool:
        """Tell whether a table is named only by the headers of the tables inside it."""
        layout = self._layout
        if path in layout.bottoms or (*path, 0) in layout.bottoms:
            return False
        return not any(entry.holder for entry in layout.naming[path])

    def _with_own_header(self, path: FullPath) -> Iterator[Splice]:
        plain = {}
        for anchor, run in self._runs[path].items():
            for key, value in run.items():
                if has_headers(value):
                    yield self._section(path, anchor, tables(value, (*path, key)))
                else:
                    plain[key] = value
        if plain:
            yield self._section(path, End.LAST, tables(plain, path))

    def _pairs(self, path: FullPath, anchor: Any, added: dict[Any, Any]) -> Splice:
        """Add pairs after the anchor's, or else after the table's last one."""
        layout, lines = self._layout, self._lines
        own = layout.held[path] if path in layout.bottoms else _pairs_in(layout.naming[path])
        holder = (own[0].holder or ROOT) if own else path
        texts = [f"{pair((*path, key), holder, value)}\n" for key, value in added.items()]
        if not own and path == ROOT:
            return self._first_pairs("".join(texts))

        if own and anchor is End.FIRST:
            neighbour, at = own[0], layout.top_of(own[0])
        else:  # The section may be only a header.
            neighbour = (_pairs_in(layout.naming[(*path, anchor)]) or own or [layout.at[path]])[-1]
            at = lines.next(neighbour.end)
        return Splice(at, at, "".join(lines.margin(neighbour.start) + text for text in texts))

    def _first_pairs(self, text: str) -> Splice:
        """Add pairs to a document that has none before its first header."""
        if headers := self._layout.held[None]:
            top = self._layout.tops[headers[0].path]
            return Splice(top, top, f"{text}\n")
        return Splice(len(self._lines.text), len(self._lines.text), text)

    def _section(self, path: FullPath, anchor: Any, text: str) -> Splice:
        """Add sections after the anchor's. If it has none, they come before all or after all."""
        layout = self._layout
        before = layout.headers_in((*path, anchor))
        if not before:
            headers = layout.headers_in(path)
            inner = [header for header in headers if header.path != path]
            if inner and anchor is not End.LAST:
                top = layout.tops[inner[0].path]
                return Splice(top, top, f"{text}\n")
            before = headers

        at = layout.bottoms[before[-1].path] if before else len(self._lines.text)
        if at in self._past_a_blank:
            return Splice(at, at, f"{text}\n")
        return Splice(at, at, f"\n{text}")


def _pairs_in(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.holder]
