"""Edits YAML. A collection in block style is edited by whole lines."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.yaml_scalars import reads_otherwise_in_1_1
from ..refusals import not_editable, would_lose
from .edits import Edit, Replace, Resize
from .flow import FlowEditor
from .lines import Lines
from .spans import Span, Splice
from .yaml_spans import YamlSpans
from .yaml_style import YamlStyle, as_block_scalar, header_comment, is_filled

_MARKS = {"#": "a comment", "!": "a tag", "&": "an anchor", "*": "an alias"}
_MARK = re.compile(f"[{''.join(_MARKS)}]")
_ANCHOR = re.compile(r"#.*|&([\w-]+)")
_ALIAS = re.compile(r"#.*|\*([\w-]+)")


def edit_yaml(text: str, edits: Sequence[Edit]) -> str:
    return BlockEditor(text).apply(edits)


class BlockEditor(FlowEditor):
    """Edits a YAML text, and leaves what is between brackets to its base class."""

    style: YamlStyle

    def __init__(self, text: str) -> None:
        spans = YamlSpans(text)
        super().__init__(Lines(text, spans.blanked), spans.root, YamlStyle(spans.blanked))
        self._plain_scalars = spans.plain_scalars
        self._aliases = Counter(filter(None, _ALIAS.findall(spans.blanked)))
        """How many aliases each anchor has, without those that the edits so far remove."""
        self._removed_anchors: list[tuple[FullPath, str]] = []

    def splices(self, edit: Edit) -> list[Splice]:
        splices = super().splices(edit)
        removed = "\n".join(self.lines.blanked[one.start : one.end] for one in splices)
        self._aliases.subtract(_ALIAS.findall(removed))
        self._removed_anchors += [(edit.path, name) for name in _ANCHOR.findall(removed) if name]
        return splices

    def apply(self, edits: Sequence[Edit]) -> str:
        text = super().apply(edits)
        # The parser would miss this if an earlier anchor has the same name.
        for path, name in self._removed_anchors:
            if self._aliases[name] > 0:
                raise not_editable(path, f"would leave no anchor &{name} for its alias")
        return text

    def replace(self, parent: Span | None, span: Span, edit: Replace) -> Iterator[Splice]:
        if edit.is_anew:
            self._check_nothing_is_lost(span, edit.path)
        if parent and not parent.is_block:
            return super().replace(parent, span, edit)

        value = edit.value
        is_flat = type(value) is list and not any(map(is_filled, value))
        stays_flow = not span.is_block and (bool(span.children) or is_flat)
        as_block = is_filled(value) and not stays_flow
        has_key = parent is not None and self.lines.blanked[span.entry] != "-"
        if has_key and span.is_block:
            return self._replace_below_its_key(span, value)
        if has_key and as_block:
            return self._move_below_its_key(span, value)
        return self._replace_in_its_place(span, value, as_block)

    def _replace_below_its_key(self, span: Span, value: Any) -> Iterator[Splice]:
        """Replace a block that is below its key. A comment after the key stays."""
        below = ""
        if not is_filled(value):
            yield Splice(span.head, span.head, f" {self.style.inline(value)}")
        elif (type(value) is list) == (self.lines.blanked[span.start] == "-"):
            below = self._on_new_lines(value, self.lines.column(span.start))
        else:  # A list and a mapping may be indented differently.
            below = self._below_key(span, value)
        yield Splice(self.lines.end(span.head), self._bottom(span) - 1, below)

    def _move_below_its_key(self, span: Span, value: Any) -> Iterator[Splice]:
        """Replace a scalar or an empty collection with a block."""
        is_beside_its_key = span.start <= self.lines.end(span.head)
        start = span.head if is_beside_its_key else span.start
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
            raise would_lose(path, _MARKS[mark[0]])

        first = bisect_left(self._plain_scalars, start, key=lambda scalar: scalar.start)
        last = bisect_left(self._plain_scalars, end, key=lambda scalar: scalar.start)
        for scalar in self._plain_scalars[first:last]:
            if reads_otherwise_in_1_1(scalar.text, is_key=scalar.is_key):
                what = "a value that YAML 1.1 reads otherwise, as it does no, 0644 and 1e-3"
                raise would_lose(path, what)

    def resize(self, span: Span, deleted: set[Span], edit: Resize) -> Iterator[Splice]:
        if not span.is_block:
            yield from super().resize(span, deleted, edit)
            return
        children, column = list(span.children.values()), self.lines.column(span.start)
        first, extents = children[0], self._extents(span, is_list=type(edit.added) is list)
        added = self.style.block(edit.added, column)
        # As in `- a: 1`, where the dash must stay.
        shares_its_line = not self.lines.is_first_in_line(first.entry)
        is_emptied = len(deleted) == len(children)

        by_lines = set(deleted)
        if is_emptied and (shares_its_line or (span is self.root and not added)):
            yield Splice(first.entry, extents[0].end - 1, added or self.style.flow(edit.added))
            by_lines.remove(first)
            added = ""
        elif is_emptied and not added:
            yield Splice(span.head, span.head, f" {self.style.flow(edit.added)}")
        elif shares_its_line and first in deleted:
            run = list(takewhile(deleted.__contains__, children))
            following = children[len(run)]
            if self.lines.has_comment(extents[0].end, following.entry):
                yield Splice(span.head, extents[0].end - 1)
                by_lines.remove(first)
            else:  # The next entry moves up beside the dash.
                yield Splice(first.entry, following.entry)
                by_lines -= set(run)
        for child, extent in zip(children, extents, strict=True):
            if child in by_lines:
                yield extent

        if not added:
            return
        margin = " " * column
        if edit.at == 0 and shares_its_line:
            yield Splice(first.entry, first.entry, f"{added}\n{margin}")
        elif edit.at is None or edit.at == len(children):
            yield Splice(extents[-1].end, extents[-1].end, f"{margin}{added}\n")
        else:
            yield Splice(extents[edit.at].start, extents[edit.at].start, f"{margin}{added}\n")

    def _extents(self, span: Span, *, is_list: bool) -> list[Splice]:
        """Return for each entry of a block the splice that deletes it, with its own comments."""
        extents, bottom, column = [], 0, self.lines.column(span.start)
        for child in span.children.values():
            extents.append(self.lines.extent(child, column, bottom, is_item=is_list))
            bottom = extents[-1].end
        return extents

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
