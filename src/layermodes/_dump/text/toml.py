"""Edits TOML. A table that has a header or dotted keys is edited by whole lines.

A *section* is a header with the pairs below it, and with the comments that directly follow those.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.documents import ROOT
from ..._formats.toml import TomlFile
from ..._formats.toml_scanner import Entry
from ..refusals import not_editable, would_lose
from .brackets import resize_in_brackets
from .edits import Edit, Replace, Resize
from .lines import Lines
from .spans import Span, Splice, spliced
from .toml_style import has_headers, inline, new_toml, pair, tables


def edit_toml(text: str, config: TomlFile, edits: Sequence[Edit]) -> str:
    lines = Lines(text, config.blanked.ljust(len(text)))
    first = edits[0]
    if isinstance(first, Replace) and first.path == ROOT:
        if lines.has_comment(0, len(text)):
            raise would_lose(ROOT, "a comment")
        return new_toml(first.value)

    edited = _Editor(lines, config).apply(edits)
    # A table that is added or deleted at an end of the file may leave its blank line there.
    if not config.text.startswith("\n"):
        edited = edited.lstrip("\n")
    if not text.endswith("\n\n"):
        edited = edited.rstrip("\n") + "\n"
    return edited


class _Editor:
    def __init__(self, lines: Lines, config: TomlFile) -> None:
        self._lines = lines
        self._at: dict[FullPath, Entry] = {}
        self._held: dict[FullPath | None, list[Entry]] = defaultdict(list)
        """The entries in the text of each table or array. The headers are under `None`."""
        self._naming: dict[FullPath, list[Entry]] = defaultdict(list)
        """The entries whose keys lead to each path, or through it."""
        for entry in config.entries():
            self._at[entry.path] = entry
            self._held[entry.holder].append(entry)
            for end in range(len(entry.holder or ROOT) + 1, len(entry.path) + 1):
                self._naming[entry.path[:end]].append(entry)
        self._find_sections()
        self._splices: list[Splice] = []
        self._new_keys: dict[FullPath, dict[Any, Any]] = defaultdict(dict)

    def _find_sections(self) -> None:
        """Note for each header where the comments above it start, and where its section ends."""
        lines, headers = self._lines, self._held[None]
        self._tops: dict[FullPath, int] = {}
        self._bottoms: dict[FullPath, int] = {ROOT: 0}
        # A comment that is indented as far as a header may be about that header.
        column = max((lines.column(header.start) for header in headers), default=0)
        if self._held[ROOT]:
            self._bottoms[ROOT] = self._past_own_comments(self._held[ROOT][-1], column)
        bottom = self._bottoms[ROOT]
        for header in headers:
            self._tops[header.path] = lines.top(header.start, bottom)
            last = [header, *self._held[header.path]][-1]
            bottom = self._bottoms[header.path] = self._past_own_comments(last, column)

    def _past_own_comments(self, last: Entry, column: int) -> int:
        """Return where the comments end that follow a section's last line, or are indented."""
        bottom = self._lines.next(last.end)
        while self._lines.is_comment(bottom):
            bottom = self._lines.next(bottom)
        return self._lines.bottom(bottom - 1, column)

    def apply(self, edits: Sequence[Edit]) -> str:
        for edit in edits:
            if isinstance(edit, Replace):
                self._replace(edit)
            elif holder := self._brackets_around(edit.path):
                self._resize_in_brackets(holder, edit)
            elif type(edit.added) is list:
                self._resize_array_of_tables(edit)
            else:
                self._resize_table(edit)

        # At one place, a new pair must come before any new header, and an inner table first.
        pairs: list[Splice] = []
        for path in sorted(self._new_keys, key=len, reverse=True):
            pairs += self._add_keys(path, self._new_keys[path])
        return spliced(self._lines.text, pairs + self._splices)

    def _replace(self, edit: Replace) -> None:
        path, value, own = edit.path, edit.value, self._at.get(edit.path)
        if own and own.holder:
            if edit.is_anew and self._lines.has_comment(own.value_start, own.end):
                raise would_lose(path, "a comment")
            old = self._lines.text[own.value_start : own.end]
            self._splices.append(Splice(own.value_start, own.end, inline(value, path, like=old)))
            return
        if holder := self._brackets_around(path):  # It is a dotted key of an inline table.
            parent = Resize(path[:-1], [path[-1]], {path[-1]: value})
            self._resize_in_brackets(holder, parent)
            return
        if isinstance(path[-1], int):
            _check_are_tables([value], path[:-1])

        first, *others = self._naming[path]
        extents = [self._extent(entry, path) for entry in (first, *others)]
        if edit.is_anew and any(self._has_a_comment(entry, edit) for entry in (first, *others)):
            raise would_lose(path, "a comment")
        if first.holder:
            text = f"{self._lines.margin(first.start)}{pair(path, first.holder, value)}\n"
            self._splices.append(extents.pop(0)._replace(text=text))
        elif has_headers(value):
            self._splices.append(extents.pop(0)._replace(text=tables(value, path)))
        else:
            self._new_keys[path[:-1]][path[-1]] = value
        self._splices += map(self._with_its_blank_lines, extents)

    def _resize_in_brackets(self, holder: Entry, edit: Resize) -> None:
        gone = [entry for key in edit.deleted for entry in self._naming[(*edit.path, key)]]

        def entries(margin: str | None) -> list[str]:
            if type(edit.added) is list:
                items = enumerate(edit.added, edit.at or 0)
                return [inline(item, (*edit.path, index)) for index, item in items]
            if edit.path != holder.path and self._is_emptied(edit):  # Only its keys named it.
                return [pair(edit.path, holder.path, {})]
            return [pair((*edit.path, key), holder.path, one) for key, one in edit.added.items()]

        span = Span(holder.start, holder.start, holder.value_start, holder.end)
        for entry in self._held[holder.path]:
            span.children[entry.path] = Span(entry.start, entry.start, entry.value_start, entry.end)
        if not span.children and not self._lines.has_comment(span.start, span.end):
            self._replace(Replace(edit.path, edit.added))
            return
        deleted = {span.children[entry.path] for entry in gone}
        self._splices += resize_in_brackets(self._lines, span, deleted, entries, edit)

    def _resize_array_of_tables(self, edit: Resize) -> None:
        _check_are_tables(edit.added, edit.path)
        if self._is_emptied(edit):
            self._replace(Replace(edit.path, []))
            return
        self._delete(edit)
        if not edit.added:
            return
        text, following = tables(edit.added, edit.path), (*edit.path, edit.at or 0)
        if following in self._tops:
            self._splices.append(Splice(self._tops[following], self._tops[following], f"{text}\n"))
        else:
            self._append_section(edit.path, text)

    def _resize_table(self, edit: Resize) -> None:
        has_own_section = edit.path in self._bottoms
        if not has_own_section and self._is_emptied(edit):  # Only its keys named it.
            self._replace(Replace(edit.path, {}))
            return
        self._delete(edit)
        self._new_keys[edit.path] |= edit.added

    def _delete(self, edit: Resize) -> None:
        for key in edit.deleted:
            path = (*edit.path, key)
            for entry in self._naming[path]:
                self._splices.append(self._with_its_blank_lines(self._extent(entry, path)))

    def _add_keys(self, path: FullPath, added: dict[Any, Any]) -> list[Splice]:
        """Add the new tables of the table at a path, and return the splices for its new pairs."""
        dotted_pairs = [entry for entry in self._naming[path] if entry.holder]
        if dotted_pairs:
            last = dotted_pairs[-1]
            return self._pairs_after(last, last.holder or ROOT, path, added)
        if path not in self._bottoms:  # Only the headers of its own tables name it.
            if added:
                self._append_section(path, tables(added, path))
            return []

        plain = {}
        for key, value in added.items():
            if has_headers(value):
                self._append_section(path, tables(value, (*path, key)))
            else:
                plain[key] = value
        if self._held[path]:
            return self._pairs_after(self._held[path][-1], path, path, plain)
        if path != ROOT:  # Its section is only a header.
            return self._pairs_after(self._at[path], path, path, plain)
        return self._first_pairs(plain)

    def _pairs_after(
        self, last: Entry, holder: FullPath, path: FullPath, added: dict[Any, Any]
    ) -> list[Splice]:
        at, margin = self._lines.next(last.end), self._lines.margin(last.start)
        return [
            Splice(at, at, f"{margin}{pair((*path, key), holder, value)}\n")
            for key, value in added.items()
        ]

    def _first_pairs(self, added: dict[Any, Any]) -> list[Splice]:
        """Add pairs to a document that has none before its first header."""
        text = "".join(f"{pair((*ROOT, key), ROOT, value)}\n" for key, value in added.items())
        if not text:
            return []
        if headers := self._held[None]:
            top = self._tops[headers[0].path]
            return [Splice(top, top, f"{text}\n")]
        return [Splice(len(self._lines.text), len(self._lines.text), text)]

    def _append_section(self, path: FullPath, text: str) -> None:
        """Add sections after the last one that belongs to the table or the array at a path."""
        headers = self._held[None] if path == ROOT else self._naming[path]
        at = self._bottoms[headers[-1].path] if headers else len(self._lines.text)
        self._splices.append(Splice(at, at, f"\n{text}"))

    def _extent(self, entry: Entry, path: FullPath) -> Splice:
        """Return the splice that deletes an entry's lines, because the value at `path` goes."""
        if entry.holder:
            return Splice(self._lines.start(entry.start), self._lines.next(entry.end))
        # The comments above a key stay. Those above an item, or above a table inside, go with it.
        is_the_keys_own = entry.path == path and isinstance(path[-1], str)
        top = self._lines.start(entry.start) if is_the_keys_own else self._tops[entry.path]
        return Splice(top, self._bottoms[entry.path])

    def _has_a_comment(self, entry: Entry, edit: Replace) -> bool:
        """Tell whether an edit would delete a comment of an entry, or leave one behind."""
        start, end, _ = self._extent(entry, edit.path)
        if entry.holder:  # Dotted keys become one inline table.
            start = self._lines.top(entry.start, limit=0)
        elif not has_headers(edit.value):  # A table becomes a pair, which goes elsewhere.
            start = self._tops[entry.path]
        return self._lines.has_comment(start, end)

    def _with_its_blank_lines(self, extent: Splice) -> Splice:
        """Extend a deletion, so that the blank lines before and after it do not add up."""
        if extent.start > 0 and not self._lines.is_blank(self._lines.start(extent.start - 1)):
            return extent
        return extent._replace(end=self._lines.past_blanks(extent.end))

    def _brackets_around(self, path: FullPath) -> Entry | None:
        """Return the inline table or the array whose text has the entries of a collection."""
        own = self._at.get(path)
        if own is None and path != ROOT:  # It has dotted keys, or only headers below it.
            own = self._at.get(self._naming[path][0].holder or ROOT)
        return own if own and own.holder else None

    def _is_emptied(self, edit: Resize) -> bool:
        keys = {entry.path[len(edit.path)] for entry in self._naming[edit.path]}
        return not edit.added and keys <= set(edit.deleted)


def _check_are_tables(items: list[Any], path: FullPath) -> None:
    if not all(type(item) is dict for item in items):
        raise not_editable(path, "is an array of tables, which can hold nothing else")
