"""Adds, deletes and moves the entries of a collection that is written between brackets."""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import pairwise

from ..._findings.finding import FullPath
from ..refusals import not_editable
from .lines import Extent, Lines
from .moves import reordered
from .spans import Span, Splice

_REST_OF_LINE = re.compile(r"[ \t]*(,?)[ \t]*(?:#.*)?\n")

Run = Callable[[str | None], list[str]]
"""Writes some new entries, given the margin of their lines, or `None` if they share one line."""


class Brackets:
    """Holds one such collection. Its entries go by their indices."""

    def __init__(self, lines: Lines, span: Span, path: FullPath) -> None:
        self._lines, self._span, self._path = lines, span, path
        self._children = list(span.children.values())

    @cached_property
    def extents(self) -> list[Extent]:
        """Return where each entry is. It has comments only if it has lines of its own."""
        if self._has_a_comment and self._has_a_line_for_each:
            return self._lines.extents(self._children, None, self._lines.next(self._span.start))
        return [Extent(child.entry, child.entry, child.end) for child in self._children]

    def resize(
        self, deleted: Container[int], runs: Mapping[int, Run], *, is_list: bool
    ) -> Iterator[Splice]:
        """Resize a collection that has an entry or a comment. Each run goes before its index."""
        if self._is_edited_by_lines():
            return self._resize_by_lines(deleted, runs, is_list)
        return self._resize_between_commas(deleted, runs)

    def move(self, order: Sequence[int], moved: Set[int]) -> Splice:
        text = self._lines.text
        entries = [Splice(top, bottom, text[top:bottom]) for top, _, bottom in self.extents]
        if not self._is_edited_by_lines():
            return reordered(text, entries, order, moved)
        last, end = entries[-1], self._children[-1].end
        if order[-1] != len(entries) - 1 and not self._has_a_comma_at(end):
            entries[-1] = last._replace(text=f"{text[last.start : end]},{text[end : last.end]}")
        return reordered(text, entries, order, moved)

    def _is_edited_by_lines(self) -> bool:
        if self._has_a_comment and not self._has_a_line_for_each:
            cause = "has a comment between its brackets, which could be displaced"
            raise not_editable(self._path, cause)
        return self._has_a_comment

    @cached_property
    def _has_a_comment(self) -> bool:
        return self._lines.has_comment(self._span.start, self._span.end)

    @cached_property
    def _has_a_line_for_each(self) -> bool:
        """Tell whether each entry with its comma, and the closing bracket, has its own line."""
        for child in self._children:
            rest = _REST_OF_LINE.match(self._lines.text, child.end)
            if not (rest and self._lines.is_first_in_line(child.entry)):
                return False
            if not rest[1] and child is not self._children[-1]:
                return False
        return self._lines.is_first_in_line(self._span.end - 1)

    def _has_a_comma_at(self, offset: int) -> bool:
        return self._lines.text[offset : self._lines.end(offset)].lstrip().startswith(",")

    def _resize_between_commas(
        self, deleted: Container[int], runs: Mapping[int, Run]
    ) -> Iterator[Splice]:
        children, text = self._children, self._lines.text
        first, last = children[0], children[-1]
        opening_gap = text[self._span.start + 1 : first.entry]
        if len(children) > 1:
            comma = text[children[-2].end : last.entry]
        elif "\n" in opening_gap:
            comma = f",{opening_gap}"
        else:
            comma = ", "
        margin = self._lines.margin(last.entry) if "\n" in comma else None
        added = {at: comma.join(runs[at](margin)) for at in sorted(runs)}

        kept = [index for index in range(len(children)) if index not in deleted]
        if not kept and not added:
            yield Splice(self._span.start + 1, self._span.end - 1)
            return
        if not kept:
            yield Splice(first.entry, last.end, comma.join(added.values()))
            return
        # An entry has the comma after it. Those past the last kept one have the comma before.
        for index, (child, following) in enumerate(pairwise(children[: kept[-1] + 1])):
            if index in deleted:
                yield Splice(child.entry, following.entry)
        yield Splice(children[kept[-1]].end, last.end)
        for at, entries in added.items():
            if at <= kept[-1]:
                yield Splice(children[at].entry, children[at].entry, entries + comma)
            else:
                yield Splice(last.end, last.end, comma + entries)

    def _resize_by_lines(
        self, deleted: Container[int], runs: Mapping[int, Run], is_list: bool
    ) -> Iterator[Splice]:
        lines, children, extents = self._lines, self._children, self.extents
        for index, extent in enumerate(extents):
            if index in deleted:
                yield extent.deleted(is_item=is_list)

        if not children:
            margin, places = lines.margin(self._span.end - 1) + "  ", [lines.next(self._span.start)]
        else:
            margin = lines.margin(children[-1].entry)
            places = [extents[0].top, *(extent.bottom for extent in extents)]
            end, last = children[-1].end, len(children) - 1
            if last + 1 in runs and last not in deleted and not self._has_a_comma_at(end):
                yield Splice(end, end, ",")
        for at, run in runs.items():
            yield Splice(
                places[at], places[at], "".join(f"{margin}{one},\n" for one in run(margin))
            )
