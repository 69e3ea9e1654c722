"""Edits YAML. A collection in block style is edited by whole lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from .edits import Edit, Resize
from .flow import FlowEditor
from .spans import Span, Splice, YamlSpans
from .style import YamlStyle, is_filled

_FILE_START = re.compile(r"\s*(?:---\s*)?")


def edit_yaml(text: str, edits: Sequence[Edit]) -> str:
    spans = YamlSpans(text)
    return BlockEditor(text, spans.root, spans.outline, YamlStyle(spans.outline)).apply(edits)


class BlockEditor(FlowEditor):
    style: YamlStyle

    def _replace(self, parent: Span | None, span: Span, value: Any) -> Iterator[Splice]:
        if parent and not parent.is_block:
            yield from super()._replace(parent, span, value)
            return
        old = self.text[span.start : span.end]
        is_flat = type(value) is list and not any(map(is_filled, value))
        stays_flow = not span.is_block and (bool(span.children) or is_flat)
        as_block = is_filled(value) and not stays_flow
        has_key = parent is not None and self.outline[span.entry] != "-"
        head_end = self._line_end(span.head)
        if has_key and span.is_block:
            column = self._column(span.start)
            if as_block and (type(value) is list) != old.startswith("-"):
                column = self._column(span.entry) + self.style.indent_of(value)
            yield Splice(span.head, span.head, "" if as_block else f" {self.style.inline(value)}")
            yield Splice(head_end, self._line_end(span.end), self._below(value, column))
            return
        comment = self._header_comment(span)
        if has_key and as_block:
            column, end = self._column(span.entry) + self.style.indent_of(value), span.end
            yield Splice(span.head if span.start <= head_end else span.start, end, comment)
            yield Splice(self._line_end(end), self._line_end(end), self._below(value, column))
            return
        space = "" if old else " "
        column = self._column(span.start) + len(space)
        text = self.style.block(value, column) if as_block else self.style.inline(value, old)
        yield Splice(span.start, span.end, space + text + comment)

    def _resize(self, span: Span, deleted: set[int], edit: Resize) -> Iterator[Splice]:
        if not span.is_block:
            yield from super()._resize(span, deleted, edit)
            return
        children = list(span.children.values())
        first, column, is_list = children[0], self._column(span.start), type(edit.added) is list
        gone = [child for child in children if child.entry in deleted]
        added = self.style.block(edit.added, column)
        shares_line = bool(self.outline[self._line_start(first.entry) : first.entry].strip())
        if len(gone) == len(children) and (shares_line or not added):
            rest = added or self.style.flow(edit.added)
            is_below_head = span is not self.root and not shares_line
            if is_below_head:
                yield Splice(span.head, span.head, f" {rest}")
            else:
                yield Splice(first.entry, self._line_end(gone.pop(0).end), rest)
            added = ""
        elif shares_line and first.entry in deleted:  # As in `- a: 1`, whose dash must stay.
            run = list(takewhile(lambda child: child.entry in deleted, children))
            following = children[len(run)].entry
            if "#" in self.outline[self._line_end(first.end) : following]:
                yield Splice(span.head, self._line_end(gone.pop(0).end))
            else:
                yield Splice(first.entry, following)
                del gone[: len(run)]
        for child in gone:
            yield Splice(self._top(child, is_list), self._line_end(child.end) + 1)
        if added and edit.at == 0 and shares_line:
            yield Splice(first.entry, first.entry, f"{added}\n{' ' * column}")
        elif added:
            is_last = edit.at is None or edit.at == len(children)
            at = self._bottom(span, column) if is_last else self._top(children[edit.at or 0], True)
            yield Splice(at, at, f"{' ' * column}{added}\n")

    def _top(self, child: Span, owns_comments: bool) -> int:
        """Return where an entry's lines start. The file's opening comments belong to no entry."""
        own = top = self._line_start(child.entry)
        while owns_comments and top and self._is_comment(above := self._line_start(top - 1), 0):
            top = above
        return own if _FILE_START.fullmatch(self.text, 0, top) else top

    def _bottom(self, span: Span, column: int) -> int:
        """Return where the lines after a collection start, past its last entry's inner comments."""
        bottom = self._line_end(span.end) + 1
        while bottom < len(self.text) and self._is_comment(bottom, column + 1):
            bottom = self._line_end(bottom) + 1
        return bottom

    def _is_comment(self, line_start: int, least_column: int) -> bool:
        line = self.outline[line_start : self._line_end(line_start)]
        return line.lstrip().startswith("#") and line.index("#") >= least_column

    def _header_comment(self, span: Span) -> str:
        """Return the comment after the `|` or `>` that starts a scalar, if it has one."""
        header = self.outline[span.start : min(span.end, self._line_end(span.start))]
        return header.lstrip("|>+-123456789") if header.startswith(("|", ">")) else ""

    def _below(self, value: Any, column: int) -> str:
        return f"\n{' ' * column}{self.style.block(value, column)}" if is_filled(value) else ""

    def _column(self, offset: int) -> int:
        return offset - self._line_start(offset)
