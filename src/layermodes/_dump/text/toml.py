"""Edits TOML. A table that has a header or dotted keys is edited by whole lines."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.documents import ROOT
from ..._formats.toml import TomlFile
from ..._formats.toml_scanner import Entry
from ..refusals import not_editable, would_lose
from .brackets import Brackets, Run
from .edits import Edit, End, Move, Rename, Replace, Resize
from .lines import Extent, Lines
from .moves import reordered
from .spans import Splice, spliced
from .toml_additions import TomlAdditions
from .toml_layout import TomlLayout
from .toml_style import dotted, has_headers, inline, new_toml, pair, tables


class TomlEditor:
    """Edits one text."""

    def __init__(self, text: str, config: TomlFile) -> None:
        self._lines = Lines(text, config.blanked.ljust(len(text)))
        self._starts_blank = config.text.startswith("\n")
        self._layout = TomlLayout(self._lines, config)
        self._bracketed: dict[FullPath, Extent] = {}

    def marks_of(self, path: FullPath) -> list[str]:
        marks = []
        for entry in self._layout.naming[path]:
            if self._layout.brackets_around(path[:-1]):
                start, end, _ = self._in_brackets(entry).deleted(is_item=isinstance(path[-1], int))
            else:
                start, end, _ = self._layout.extent(entry, path)
            marks += self._lines.marks(start, end)
        return marks

    def has_a_comment_above(self, path: FullPath) -> bool:
        entry = self._layout.naming[path][0]
        return self._layout.top_of(entry) < self._lines.start(entry.start)

    def apply(self, edits: Sequence[Edit]) -> str:
        text, first = self._lines.text, edits[0]
        if isinstance(first, Replace) and first.path == ROOT:
            if self._lines.has_comment(0, len(text)):
                raise would_lose(ROOT, "a comment")
            return new_toml(first.value)

        self._splices: list[Splice] = []
        self._additions = TomlAdditions(self._lines, self._layout)
        for edit in edits:
            self._edit(edit)
        edited = spliced(text, self._additions.splices() + self._splices)
        # A table that is added or deleted at an end of the file may leave its blank line there.
        if not self._starts_blank:
            edited = edited.lstrip("\n")
        if not text.endswith("\n\n"):
            edited = edited.rstrip("\n") + "\n"
        return edited

    def _edit(self, edit: Edit) -> None:
        if isinstance(edit, Replace):
            self._replace(edit)
        elif isinstance(edit, Rename):
            self._rename(edit)
        elif isinstance(edit, Move):
            self._move(edit)
        else:
            assert isinstance(edit, Resize), "TOML has no aliases to write out"
            if holder := self._layout.brackets_around(edit.path):
                self._resize_in_brackets(holder, edit)
            else:
                self._resize_by_lines(edit)

    def _replace(self, edit: Replace) -> None:
        layout, path, value = self._layout, edit.path, edit.value
        if (own := layout.find(path)) and own.holder:
            if edit.is_anew and self._lines.has_comment(own.value_start, own.end):
                raise would_lose(path, "a comment")
            old = self._lines.text[own.value_start : own.end]
            self._splices.append(Splice(own.value_start, own.end, inline(value, path, like=old)))
            return
        if holder := layout.brackets_around(path):  # It is a dotted key of an inline table.
            parent = Resize(path[:-1], dict, [path[-1]], {path[-1]: {path[-1]: value}})
            self._resize_in_brackets(holder, parent)
            return
        if isinstance(path[-1], int):
            _check_are_tables([value], path[:-1])

        first, *others = layout.naming[path]
        extents = [layout.extent(entry, path) for entry in (first, *others)]
        if edit.is_anew and any(self._has_a_comment(entry, edit) for entry in (first, *others)):
            raise would_lose(path, "a comment")
        if first.holder:
            text = f"{self._lines.margin(first.start)}{pair(path, first.holder, value)}\n"
            self._splices.append(extents.pop(0)._replace(text=text))
        elif has_headers(value):
            self._splices.append(extents.pop(0)._replace(text=tables(value, path)))
        else:
            self._additions.add(path[:-1], End.LAST, {path[-1]: value})
        self._splices += map(self._additions.with_its_blank_lines, extents)

    def _rename(self, edit: Rename) -> None:
        """Change a key in each header and each dotted key that has it."""
        for entry in self._layout.naming[edit.path]:
            [part] = (part for part in entry.key if part.path == edit.path)
            self._splices.append(Splice(part.start, part.end, dotted([edit.key])))

    def _move(self, edit: Move) -> None:
        """Reorder an array. The keys of a table are never moved."""
        layout, text = self._layout, self._lines.text
        order, moved = list(map(int, edit.order)), set(map(int, edit.moved))
        if holder := layout.brackets_around(edit.path):
            self._splices.append(self._brackets(holder).move(order, moved))
            return
        items = []
        for index in range(len(order)):
            headers = layout.headers_in((*edit.path, index))
            top, bottom = layout.tops[headers[0].path], layout.bottoms[headers[-1].path]
            items.append(Splice(top, bottom, text[top:bottom]))
        # A table's last comment would become the next one's, if it came directly above a header.
        is_spaced = all(self._lines.is_blank(item.end) for item in items[:-1])
        for index, item in enumerate(items):
            if not is_spaced and self._lines.is_comment(self._lines.start(item.end - 1)):
                items[index] = item._replace(text=f"{item.text}\n")
        self._splices.append(reordered(text, items, order, moved))

    def _resize_in_brackets(self, holder: Entry, edit: Resize) -> None:
        layout = self._layout
        indices = {entry.path: index for index, entry in enumerate(layout.held[holder.path])}
        if not indices and not self._lines.has_comment(holder.value_start, holder.end):
            self._replace(Replace(edit.path, edit.all_added()))
            return

        def indices_of(key: Any) -> list[int]:
            return [indices[entry.path] for entry in layout.naming[(*edit.path, key)]]

        runs: dict[int, Run] = {}
        for anchor, run in edit.runs.items():
            if isinstance(anchor, End):
                at = 0 if anchor is End.FIRST else len(indices)
            else:
                at = indices_of(anchor)[-1] + 1
            runs[at] = partial(_entries, run, edit.path, holder.path, at)
        if edit.path != holder.path and self._is_emptied(edit):  # Only its keys named it.
            runs[len(indices)] = lambda _: [pair(edit.path, holder.path, {})]
        deleted = {index for key in edit.deleted for index in indices_of(key)}
        self._splices += self._brackets(holder).resize(deleted, runs, is_list=edit.kind is list)

    def _resize_by_lines(self, edit: Resize) -> None:
        layout = self._layout
        if edit.kind is list:
            _check_are_tables(edit.all_added(), edit.path)
        has_own_section = edit.path in layout.bottoms
        if not has_own_section and self._is_emptied(edit):  # Only its entries named it.
            self._replace(Replace(edit.path, edit.kind()))
            return
        for key in edit.deleted:
            path = (*edit.path, key)
            for entry in layout.naming[path]:
                extent = layout.extent(entry, path)
                if not (entry.holder and edit.runs):  # Otherwise a new pair may take its line.
                    extent = self._additions.with_its_blank_lines(extent)
                self._splices.append(extent)
        for anchor, run in edit.runs.items():
            self._additions.add(edit.path, anchor, run)

    def _has_a_comment(self, entry: Entry, edit: Replace) -> bool:
        """Tell whether an edit would delete a comment of an entry, or leave one behind."""
        start, end, _ = self._layout.extent(entry, edit.path)
        # Dotted keys become one inline table. A table may become a pair, which goes elsewhere.
        if entry.holder or not has_headers(edit.value):
            start = self._layout.top_of(entry)
        return self._lines.has_comment(start, end)

    def _brackets(self, holder: Entry) -> Brackets:
        return Brackets(self._lines, self._layout.span_of(holder), holder.path)

    def _in_brackets(self, entry: Entry) -> Extent:
        if entry.path not in self._bracketed:
            holder = self._layout.at[entry.holder or ROOT]
            paths = (inner.path for inner in self._layout.held[holder.path])
            self._bracketed.update(zip(paths, self._brackets(holder).extents, strict=True))
        return self._bracketed[entry.path]

    def _is_emptied(self, edit: Resize) -> bool:
        keys = {entry.path[len(edit.path)] for entry in self._layout.naming[edit.path]}
        return not edit.runs and keys <= set(edit.deleted)


def _entries(run: Any, path: FullPath, holder: FullPath, at: int, margin: str | None) -> list[str]:
    if type(run) is list:
        return [inline(item, (*path, index)) for index, item in enumerate(run, at)]
    return [pair((*path, key), holder, value) for key, value in run.items()]


def _check_are_tables(items: list[Any], path: FullPath) -> None:
    if not all(type(item) is dict for item in items):
        raise not_editable(path, "is an array of tables, which can hold nothing else")
