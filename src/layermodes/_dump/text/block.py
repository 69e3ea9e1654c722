"""Edits YAML. A collection in block style is edited by whole lines."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.parsed_file import ParsedFile
from ..._formats.yaml_scalars import reads_otherwise_in_1_1
from ..refusals import would_lose
from .anchors import Anchors
from .block_entries import BlockEntries
from .edits import Edit, End, Move, Replace, Resize, WriteOut, combined, name_of_mark
from .flow import FlowEditor
from .lines import Lines
from .spans import Span, Splice, spliced
from .verbatim import Copier, spelt_like
from .yaml_spans import PlainScalar, YamlSpans
from .yaml_style import YamlStyle, as_block_scalar, header_comment, is_filled, is_flat

_MARK = re.compile("[#!&*]")


class BlockEditor(FlowEditor):
    """Edits a YAML text, and leaves what is between brackets to its base class."""

    style: YamlStyle

    def __init__(self, text: str, config: ParsedFile) -> None:
        spans = YamlSpans(text)
        super().__init__(Lines(text, spans.blanked), spans.root, YamlStyle(spans))
        self._config = config
        self._plain_scalars = spans.plain_scalars
        self._anchors = Anchors(spans.blanked)

    def apply(self, edits: Sequence[Edit]) -> str:
        splices: list[Splice] = []
        removals: list[tuple[FullPath, str]] = []
        for edit in combined(map(self._spelt_out, edits)):
            own = self.splices(edit)
            splices += own
            if self._config.has_borrowed_values and not isinstance(edit, Move):
                removals += self._removals(edit, own)
        self._anchors.check_removals(removals)
        return spliced(self.lines.text, splices)

    def _removals(self, edit: Edit, splices: list[Splice]) -> Iterator[tuple[FullPath, str]]:
        """Yield each text that an edit removes, after the path of the entry that it is from."""
        if isinstance(edit, Resize) and edit.kind is dict:
            for key in edit.deleted:
                _, entry = self.find((*edit.path, key))
                yield (*edit.path, key), self.lines.blanked[entry.entry : entry.end]
            return
        for splice in splices:
            yield edit.path, self.lines.blanked[splice.start : splice.end]

    def _spelt_out(self, edit: Edit) -> Edit:
        """Turn a `WriteOut` into the edit that does it."""
        if not isinstance(edit, WriteOut):
            return edit
        value = self._copier.value(edit.path)
        if self._config.is_from_a_merge_key(edit.path):
            return Resize(
                edit.path[:-1], dict, [], {End.LAST: {self._copier.key(edit.path): value}}
            )
        return Replace(edit.path, value)

    @cached_property
    def _copier(self) -> Copier:
        return Copier(self._config, self.lines, self.root)

    def replace(self, parent: Span | None, span: Span, edit: Replace) -> Iterator[Splice]:
        if edit.is_anew:
            self._check_nothing_is_lost(span, edit.path)
        if parent and not parent.is_block:
            return super().replace(parent, span, edit)

        value = edit.value
        stays_flow = not span.is_block and (bool(span.children) or is_flat(value))
        as_block = is_filled(value) and not stays_flow
        has_key = parent is not None and self.lines.blanked[span.entry] != "-"
        if has_key and span.is_block:
            return self._replace_below_its_key(span, value)
        if has_key and as_block:
            return self._move_below_its_key(span, value)
        if has_key and not self.style.after_key(value) and self._is_beside_its_key(span):
            return iter([Splice(span.head, span.end, header_comment(self._written(span)))])
        return self._replace_in_its_place(span, value, as_block)

    def _replace_below_its_key(self, span: Span, value: Any) -> Iterator[Splice]:
        """Replace a block that is below its key. A comment after the key stays."""
        below = ""
        if not is_filled(value):
            yield Splice(span.head, span.head, self.style.after_key(value))
        elif (type(value) is list) == (self.lines.blanked[span.start] == "-"):
            below = self._on_new_lines(value, self.lines.column(span.start))
        else:  # A list and a mapping may be indented differently.
            below = self._below_key(span, value)
        yield Splice(self.lines.end(span.head), self._bottom(span) - 1, below)

    def _move_below_its_key(self, span: Span, value: Any) -> Iterator[Splice]:
        """Replace a scalar or an empty collection with a block."""
        start = span.head if self._is_beside_its_key(span) else span.start
        yield Splice(start, span.end, header_comment(self._written(span)))
        line_end = self.lines.end(span.end)
        yield Splice(line_end, line_end, self._below_key(span, value))

    def _replace_in_its_place(self, span: Span, value: Any, as_block: bool) -> Iterator[Splice]:
        old = self._written(span)
        if text := as_block_scalar(value, old, span.text):
            yield Splice(span.start, self.lines.end(span.end), text)
            return
        space = "" if old else " "
        if as_block:
            text = self.style.block(value, self.lines.column(span.start) + len(space))
        else:
            text = self.style.inline(value, like=old)
        end = self._bottom(span) - 1 if span.is_block else span.end
        yield Splice(span.start, end, space + text + header_comment(old))

    def _check_nothing_is_lost(self, span: Span, path: FullPath) -> None:
        """Refuse to write a collection anew if its text says more than its value does."""
        start, end = span.start, span.end
        if span is self.root:
            start, end = 0, len(self.lines.text)
        elif span.is_block:
            start, end = min(start, self.lines.end(span.head)), self._bottom(span)
        if mark := _MARK.search(self.lines.blanked, start, end):
            raise would_lose(path, name_of_mark(mark[0]))

        for scalar in self._plain_scalars_in(start, end):
            if reads_otherwise_in_1_1(scalar.text, is_key=scalar.is_key):
                what = "a value that YAML 1.1 reads otherwise, as it does no, 0644 and 1e-3"
                raise would_lose(path, what)

    def resize(
        self, span: Span, deleted: Set[int], runs: dict[int, Any], edit: Resize
    ) -> Iterator[Splice]:
        if deleted and runs:  # What is added may be what is deleted, with a change.
            gone = [child for index, child in enumerate(span.children.values()) if index in deleted]
            removed = [
                one for child in gone for one in self._plain_scalars_in(child.head, child.end)
            ]
            runs = dict(zip(runs, spelt_like(list(runs.values()), removed), strict=True))
        if not span.is_block:
            return super().resize(span, deleted, runs, edit)
        block = BlockEntries(self.lines, span)
        texts = {at: self.style.block(run, block.column) for at, run in runs.items()}
        return block.resize(deleted, texts, edit.kind, is_root=span is self.root)

    def move(self, span: Span, order: Sequence[int], moved: Set[int], path: FullPath) -> Splice:
        entries, keys = self.entries_in(span, path), list(span.children)
        texts = [self.lines.blanked[top:bottom] for top, _, bottom in entries.extents]
        self._anchors.check_order([((*path, keys[index]), texts[index]) for index in order])
        return entries.move(order, moved)

    def _plain_scalars_in(self, start: int, end: int) -> list[PlainScalar]:
        first = bisect_left(self._plain_scalars, start, key=lambda scalar: scalar.start)
        last = bisect_left(self._plain_scalars, end, key=lambda scalar: scalar.start)
        return self._plain_scalars[first:last]

    def _is_beside_its_key(self, span: Span) -> bool:
        return span.start <= self.lines.end(span.head)

    def _bottom(self, block: Span) -> int:
        """Return where a block's lines end, past the comments under its last entry."""
        return self.lines.bottom(block.end, self.lines.column(block.start))

    def _written(self, span: Span) -> str:
        return self.lines.text[span.start : span.end]

    def _below_key(self, span: Span, value: Any) -> str:
        return self._on_new_lines(
            value, self.lines.column(span.entry) + self.style.indent_of(value)
        )

    def _on_new_lines(self, value: Any, column: int) -> str:
        return f"\n{' ' * column}{self.style.block(value, column)}"
