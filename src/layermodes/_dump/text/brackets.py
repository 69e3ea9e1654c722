"""Adds and deletes the entries of a collection that is written between brackets."""

import re
from collections.abc import Callable, Container, Iterator
from itertools import pairwise

from ..refusals import not_editable
from .edits import Resize
from .lines import Lines
from .spans import Span, Splice

_REST_OF_LINE = re.compile(r"[ \t]*(,?)[ \t]*(?:#.*)?\n")

Entries = Callable[[str | None], list[str]]
"""Writes the new entries, given the margin of their lines, or `None` if they share one line."""


def resize_in_brackets(
    lines: Lines, span: Span, deleted: Container[Span], entries: Entries, edit: Resize
) -> Iterator[Splice]:
    """Resize a collection that has an entry or a comment. Raises `Refusal`."""
    if not lines.has_comment(span.start, span.end):
        return _between_commas(lines, span, deleted, entries, edit.at)
    if _has_a_line_for_each(lines, span):
        return _by_lines(lines, span, deleted, entries, edit)
    raise not_editable(edit.path, "has a comment between its brackets, which could be displaced")


def _between_commas(
    lines: Lines, span: Span, deleted: Container[Span], entries: Entries, at: int | None
) -> Iterator[Splice]:
    children = list(span.children.values())
    first, last = children[0], children[-1]
    opening_gap = lines.text[span.start + 1 : first.entry]
    if len(children) > 1:
        comma = lines.text[children[-2].end : last.entry]
    elif "\n" in opening_gap:
        comma = f",{opening_gap}"
    else:
        comma = ", "
    added = comma.join(entries(lines.margin(last.entry) if "\n" in comma else None))

    kept = [child for child in children if child not in deleted]
    if not kept and not added:
        yield Splice(span.start + 1, span.end - 1)
        return
    if not kept:
        yield Splice(first.entry, last.end, added)
        return
    # An entry goes with the comma after it. Those past the last kept one go with the comma before.
    for child, following in pairwise(children):
        if child in deleted and child.entry < kept[-1].entry:
            yield Splice(child.entry, following.entry)
    yield Splice(kept[-1].end, last.end)
    if added and at is not None and at < len(children):
        yield Splice(children[at].entry, children[at].entry, added + comma)
    elif added:
        yield Splice(last.end, last.end, comma + added)


def _has_a_line_for_each(lines: Lines, span: Span) -> bool:
    """Tell whether each entry, with its comma, and the closing bracket have lines of their own."""
    children = list(span.children.values())
    for child in children:
        rest = _REST_OF_LINE.match(lines.text, child.end)
        if not (rest and lines.is_first_in_line(child.entry)):
            return False
        if not rest[1] and child is not children[-1]:
            return False
    return lines.is_first_in_line(span.end - 1)


def _by_lines(
    lines: Lines, span: Span, deleted: Container[Span], entries: Entries, edit: Resize
) -> Iterator[Splice]:
    children = list(span.children.values())
    tops, bottom = [], lines.next(span.start)
    for child in children:
        column = lines.column(child.entry)
        extent = lines.extent(child, column, bottom, is_item=type(edit.added) is list)
        tops.append(extent.start)
        bottom = extent.end
        if child in deleted:
            yield extent

    margin = lines.margin(children[-1].entry) if children else lines.margin(span.end - 1) + "  "
    added = "".join(f"{margin}{entry},\n" for entry in entries(margin))
    if edit.at is not None and edit.at < len(children):
        yield Splice(tops[edit.at], tops[edit.at], added)
        return
    if added and children and children[-1] not in deleted:
        end = children[-1].end
        if not lines.text[end : lines.end(end)].lstrip().startswith(","):
            yield Splice(end, end, ",")
    yield Splice(bottom, bottom, added)
