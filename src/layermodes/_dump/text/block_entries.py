"""Adds, deletes and moves the entries of a YAML collection that is in block style."""

from collections.abc import Iterator, Mapping, Sequence, Set

from .lines import Lines
from .moves import reordered
from .spans import Span, Splice


class BlockEntries:
    """Holds one such collection. Its entries go by their indices."""

    def __init__(self, lines: Lines, span: Span) -> None:
        self._lines, self._span = lines, span
        self._children = list(span.children.values())
        self.column = lines.column(span.start)
        self.extents = lines.extents(self._children, self.column, limit=0)
        self._margin = " " * self.column
        self._follows_a_dash = not lines.is_first_in_line(self._children[0].entry)
        """Whether it starts as in `- a: 1`, where the dash must stay."""

    def resize(
        self, deleted: Set[int], runs: Mapping[int, str], kind: type, *, is_root: bool
    ) -> Iterator[Splice]:
        """Delete entries, and put the text of each run before the entry that has its index."""
        first, runs = self._children[0], dict(sorted(runs.items()))
        by_lines = set(deleted)
        if len(deleted) == len(self._children) and not runs:
            empty = "[]" if kind is list else "{}"
            if self._follows_a_dash or is_root:
                yield Splice(first.entry, self.extents[0].bottom - 1, empty)
                by_lines.remove(0)
            else:
                yield Splice(self._span.head, self._span.head, f" {empty}")
        elif self._follows_a_dash:
            yield from self._resize_beside_the_dash(by_lines, runs)

        for index in by_lines:
            yield self.extents[index].deleted(is_item=kind is list)
        for at, text in runs.items():
            # A key follows the one before it. An item stays below any heading and blank line.
            is_above_an_item = kind is list and at < len(self.extents) and at - 1 not in deleted
            if at == 0 or is_above_an_item:
                place = self.extents[at].top
            else:
                place = self.extents[at - 1].bottom
            yield Splice(place, place, f"{self._margin}{text}\n")

    def _resize_beside_the_dash(self, deleted: set[int], runs: dict[int, str]) -> Iterator[Splice]:
        """Decide what is in the line of the dash. Take what this does out of the arguments."""
        start, first_end = self._children[0].entry, self.extents[0].bottom - 1
        first_kept = 0
        while first_kept in deleted:
            first_kept += 1
        leading = [runs.pop(at) for at in list(runs) if at <= first_kept]
        text = f"\n{self._margin}".join(leading)

        if first_kept == 0:
            if text:
                yield Splice(start, start, f"{text}\n{self._margin}")
        elif text:
            yield Splice(start, first_end, text)
            deleted.remove(0)
        elif self._lines.has_comment(first_end, self._children[first_kept].entry):
            yield Splice(self._span.head, first_end)  # The dash stays alone, above that comment.
            deleted.remove(0)
        else:  # The next entry moves up beside the dash.
            yield Splice(start, self._children[first_kept].entry)
            deleted.difference_update(range(first_kept))

    def move(self, order: Sequence[int], moved: Set[int]) -> Splice:
        text = self._lines.text
        entries = [Splice(top, bottom, text[top:bottom]) for top, _, bottom in self.extents]
        if not self._follows_a_dash:
            return reordered(text, entries, order, moved)

        entries[0] = entries[0]._replace(text=self._margin + entries[0].text)
        start, end, new = reordered(text, entries, order, moved)
        if new.lstrip(" ").startswith(("#", "\n")):  # The dash stays alone, above that comment.
            return Splice(self._span.head, end, f"\n{new}")
        return Splice(start, end, new.removeprefix(self._margin))
