"""Edits JSON, and YAML in flow style, by replacing only the characters of what changes."""

from collections.abc import Iterator, Sequence, Set
from functools import partial
from typing import Any, Protocol

from ..._findings.finding import FullPath
from ..refusals import not_editable
from .block_entries import BlockEntries
from .brackets import Brackets
from .edits import Edit, End, Move, Rename, Replace, Resize
from .lines import Extent, Lines
from .spans import Span, Splice, spliced


class Style(Protocol):
    def flow(self, value: object, margin: str | None = None, like: str = "") -> str:
        """Write a value as it may be inside brackets, in place of the text `like`.

        With a `margin`, it may take several lines.
        """

    def key(self, key: object, like: str = "") -> str:
        """Write a key in the same way."""


class FlowEditor:
    """Edits collections that have brackets, as all of JSON's do."""

    def __init__(self, lines: Lines, root: Span, style: Style) -> None:
        self.lines = lines
        self.root = root
        self.style = style
        self._extents: dict[Span, Extent] = {}

    def apply(self, edits: Sequence[Edit]) -> str:
        return spliced(self.lines.text, (one for edit in edits for one in self.splices(edit)))

    def marks_of(self, path: FullPath) -> list[str]:
        start, end, _ = self._extent_at(path).deleted(is_item=isinstance(path[-1], int))
        return self.lines.marks(start, end)

    def has_a_comment_above(self, path: FullPath) -> bool:
        extent = self._extent_at(path)
        return extent.top < extent.start

    def splices(self, edit: Edit) -> list[Splice]:
        parent, span = self.find(edit.path)
        if isinstance(edit, Replace):
            return list(self.replace(parent, span, edit))
        if isinstance(edit, Rename):
            old = self.lines.text[span.key.start : span.key.stop]
            return [Splice(span.key.start, span.key.stop, self.style.key(edit.key, like=old))]

        indices = {child: index for index, child in enumerate(span.children.values())}

        def index_of(key: Any) -> int:
            return indices[self._child(span, (*edit.path, key))]

        if isinstance(edit, Move):
            order, moved = list(map(index_of, edit.order)), set(map(index_of, edit.moved))
            return [self.move(span, order, moved, edit.path)]
        assert isinstance(edit, Resize), "only YAML has anything to write out"
        if not span.children and not self.lines.has_comment(span.start, span.end):
            return list(self.replace(parent, span, Replace(edit.path, edit.all_added())))

        runs: dict[int, Any] = {}  # By the index of the entry that they come before.
        for anchor, run in edit.runs.items():
            at = (
                self._index_of_end(span, anchor)
                if isinstance(anchor, End)
                else index_of(anchor) + 1
            )
            runs[at] = runs[at] | run if at in runs else run
        return list(self.resize(span, set(map(index_of, edit.deleted)), runs, edit))

    def replace(self, parent: Span | None, span: Span, edit: Replace) -> Iterator[Splice]:
        # An empty collection or a scalar does not show its layout, so follow its parent's.
        example = span if span.children else parent
        margin = None
        if example is None or self._has_lines(example):
            margin = self.lines.margin(span.start)
        old = self.lines.text[span.start : span.end]
        text = self.style.flow(edit.value, margin, like=old)
        yield Splice(span.start, span.end, text if old else f" {text}")

    def resize(
        self, span: Span, deleted: Set[int], runs: dict[int, Any], edit: Resize
    ) -> Iterator[Splice]:
        writers = {at: partial(self._entries, run) for at, run in runs.items()}
        brackets = Brackets(self.lines, span, edit.path)
        return brackets.resize(deleted, writers, is_list=edit.kind is list)

    def move(self, span: Span, order: Sequence[int], moved: Set[int], path: FullPath) -> Splice:
        return self.entries_in(span, path).move(order, moved)

    def entries_in(self, span: Span, path: FullPath) -> Brackets | BlockEntries:
        if span.is_block:
            return BlockEntries(self.lines, span)
        return Brackets(self.lines, span, path)

    def find(self, path: FullPath) -> tuple[Span | None, Span]:
        """Return the span at a path, after its parent's."""
        parent, span = None, self.root
        for end in range(2, len(path) + 1):
            parent, span = span, self._child(span, path[:end])
        return parent, span

    def _extent_at(self, path: FullPath) -> Extent:
        parent, span = self.find(path)
        assert parent, "the root is no entry"
        if span not in self._extents:
            extents = self.entries_in(parent, path[:-1]).extents
            self._extents.update(zip(parent.children.values(), extents, strict=True))
        return self._extents[span]

    def _entries(self, run: Any, margin: str | None) -> list[str]:
        write = self.style.flow
        if type(run) is list:
            return [write(item, margin) for item in run]
        return [f"{self.style.key(key)}: {write(value, margin)}" for key, value in run.items()]

    def _index_of_end(self, span: Span, end: End) -> int:
        if end is End.LAST:
            return len(span.children)
        first = next(iter(span.children.values()))
        if self.lines.text.startswith("<<:", first.entry):  # A merge key stays first.
            return 1
        return 0

    def _child(self, span: Span, path: FullPath) -> Span:
        key = path[-1]
        child = span.children.get(str(key) if isinstance(key, str) else key)
        if child is None:
            raise not_editable(path, "has a key that is not written as plain text")
        return child

    def _has_lines(self, span: Span) -> bool:
        first = next(iter(span.children.values()))
        return "\n" in self.lines.text[span.start : first.entry]
