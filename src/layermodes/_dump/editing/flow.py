"""Edits JSON, and YAML in flow style, by replacing only the characters of what changes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.documents import as_python_key
from .edits import Edit, Refusal, Replace, Resize, would_displace, would_lose
from .spans import Span, Splice, json_spans, spliced
from .style import JsonStyle, YamlStyle

_MARKS = {"#": "a comment", "!": "a tag", "&": "an anchor", "*": "an alias"}
_MARK = re.compile(f"[{''.join(_MARKS)}]")


class FlowEditor:
    """Edits collections that have brackets, as all of JSON's do."""

    def __init__(self, text: str, root: Span, outline: str, style: JsonStyle | YamlStyle) -> None:
        self.text, self.root, self.outline, self.style = text, root, outline, style

    def apply(self, edits: Sequence[Edit]) -> str:
        return spliced(self.text, (splice for edit in edits for splice in self._splices(edit)))

    def _splices(self, edit: Edit) -> Iterator[Splice]:
        parent, span = None, self.root
        for depth, key in enumerate(edit.path[1:], start=2):
            if key not in span.children and depth == len(edit.path) and isinstance(edit, Replace):
                # A merge key gives this value, so a key of the mapping's own must override it.
                return self._splices(Resize(edit.path[:-1], (), {as_python_key(key): edit.value}))
            parent, span = span, self._child(span, key, edit.path[:depth])
        if isinstance(edit, Replace):
            if edit.is_anew:
                self._spare_marks(edit.path, parent, span)
            return self._replace(parent, span, edit.value)
        deleted = [self._child(span, key, (*edit.path, key)) for key in edit.deleted]
        if not span.is_block and "#" in self.outline[span.start : span.end]:
            raise would_displace(edit.path)
        if not span.children:
            return self._replace(parent, span, edit.added)
        return self._resize(span, {child.entry for child in deleted}, edit)

    def _child(self, span: Span, key: str | int, path: FullPath) -> Span:
        if (child := span.children.get(str(key) if isinstance(key, str) else key)) is None:
            raise Refusal(path, "has no plain key of its own, as when a merge key gives it")
        return child

    def _spare_marks(self, path: FullPath, parent: Span | None, span: Span) -> None:
        start, end = span.start, span.end
        if span.is_block:
            start, end = min(start, self._line_end(span.head)), self._line_end(end)
        if mark := _MARK.search(self.outline[start:end] if parent else self.outline):
            raise would_lose(path, _MARKS[mark[0]])

    def _replace(self, parent: Span | None, span: Span, value: Any) -> Iterator[Splice]:
        model = span if span.children else parent
        has_lines = model is None or "\n" in self.text[model.start : self._first(model).entry]
        margin = self._margin(span.start) if has_lines else None
        text = self.style.flow(value, margin, like=self.text[span.start : span.end])
        yield Splice(span.start, span.end, text if span.start < span.end else f" {text}")

    def _resize(self, span: Span, deleted: set[int], edit: Resize) -> Iterator[Splice]:
        children = list(span.children.values())
        first, last = children[0], children[-1]
        kept = [child for child in children if child.entry not in deleted]
        gap = self.text[span.start + 1 : first.entry]
        comma = "," + (gap if "\n" in gap else " ")
        if len(children) > 1:
            comma = self.text[children[-2].end : last.entry]
        added = comma.join(self._entries(edit.added, last, has_lines="\n" in comma))
        if not kept:
            inside = (first.entry, last.end) if added else (span.start + 1, span.end - 1)
            yield Splice(*inside, added)
            return
        for child, following in pairwise(children):
            if child.entry in deleted and child.entry < kept[-1].entry:
                yield Splice(child.entry, following.entry)
        if added and edit.at is not None and edit.at < len(children):
            yield Splice(children[edit.at].entry, children[edit.at].entry, added + comma)
        else:
            yield Splice(kept[-1].end, last.end, added and comma + added)

    def _entries(self, added: Any, sibling: Span, *, has_lines: bool) -> Iterator[str]:
        margin = self._margin(sibling.entry) if has_lines else None
        if type(added) is list:
            return (self.style.flow(item, margin) for item in added)
        return (f"{self.style.flow(key)}: {self.style.flow(added[key], margin)}" for key in added)

    def _first(self, span: Span) -> Span:
        return next(iter(span.children.values()))

    def _margin(self, offset: int) -> str:
        line = self.text[self._line_start(offset) : offset]
        return line.removesuffix(line.lstrip())

    def _line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def _line_end(self, offset: int) -> int:
        return self.text.index("\n", offset)


def edit_json(text: str, edits: Sequence[Edit]) -> str:
    return FlowEditor(text, json_spans(text), "", JsonStyle(text)).apply(edits)
