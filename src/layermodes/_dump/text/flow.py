"""Edits JSON, and YAML in flow style, by replacing only the characters of what changes."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from ..._findings.finding import FullPath
from ..refusals import not_editable
from .brackets import resize_in_brackets
from .edits import Edit, Replace, Resize
from .lines import Lines
from .spans import Span, Splice, spliced

_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}]|[^][{}\s,:]+')
_JSON_INDENT = re.compile(r"\n([ \t]*)\S")


class Style(Protocol):
    def flow(self, value: object, margin: str | None = None, like: str = "") -> str:
        """Write a value as it may be inside brackets, in place of the text `like`.

        With a `margin`, it may take several lines.
        """


class FlowEditor:
    """Edits collections that have brackets, as all of JSON's do."""

    def __init__(self, lines: Lines, root: Span, style: Style) -> None:
        self.lines = lines
        self.root = root
        self.style = style

    def apply(self, edits: Sequence[Edit]) -> str:
        return spliced(self.lines.text, (one for edit in edits for one in self.splices(edit)))

    def splices(self, edit: Edit) -> list[Splice]:
        parent, span = None, self.root
        for end in range(2, len(edit.path) + 1):
            parent, span = span, self._child(span, edit.path[:end])
        if isinstance(edit, Replace):
            return list(self.replace(parent, span, edit))
        if not span.children and not self.lines.has_comment(span.start, span.end):
            return list(self.replace(parent, span, Replace(edit.path, edit.added)))
        deleted = {self._child(span, (*edit.path, key)) for key in edit.deleted}
        return list(self.resize(span, deleted, edit))

    def replace(self, parent: Span | None, span: Span, edit: Replace) -> Iterator[Splice]:
        # An empty collection or a scalar does not show its layout, so follow its parent's.
        example = span if span.children else parent
        margin = None
        if example is None or self._has_lines(example):
            margin = self.lines.margin(span.start)
        old = self.lines.text[span.start : span.end]
        text = self.style.flow(edit.value, margin, like=old)
        yield Splice(span.start, span.end, text if old else f" {text}")

    def resize(self, span: Span, deleted: set[Span], edit: Resize) -> Iterator[Splice]:
        def entries(margin: str | None) -> list[str]:
            write = self.style.flow
            if type(edit.added) is list:
                return [write(item, margin) for item in edit.added]
            return [f"{write(key)}: {write(value, margin)}" for key, value in edit.added.items()]

        return resize_in_brackets(self.lines, span, deleted, entries, edit)

    def _child(self, span: Span, path: FullPath) -> Span:
        key = path[-1]
        child = span.children.get(str(key) if isinstance(key, str) else key)
        if child is None:
            raise not_editable(path, "has a key that is not written as plain text")
        return child

    def _has_lines(self, span: Span) -> bool:
        first = next(iter(span.children.values()))
        return "\n" in self.lines.text[span.start : first.entry]


class JsonStyle:
    """Writes new values with the indentation that a JSON text already has."""

    def __init__(self, text: str) -> None:
        indented = _JSON_INDENT.search(text.strip()[:-1])
        self._indent = indented[1] if indented else "  "

    def flow(self, value: object, margin: str | None = None, like: str = "") -> str:
        if margin is None:
            return json.dumps(value, ensure_ascii=False)
        text = json.dumps(value, ensure_ascii=False, indent=self._indent)
        return text.replace("\n", f"\n{margin}")


def edit_json(text: str, edits: Sequence[Edit]) -> str:
    tokens = _JSON_TOKEN.finditer(text)
    root = _json_span(next(tokens), tokens, entry=0)
    return FlowEditor(Lines(text, blanked=""), root, JsonStyle(text)).apply(edits)


def _json_span(token: re.Match[str], tokens: Iterator[re.Match[str]], entry: int) -> Span:
    """Read the value of valid JSON that starts with `token`."""
    span = Span(entry, token.start(), token.start(), token.end())
    if token[0] not in "[{":
        return span
    while (first := next(tokens))[0] not in "]}":
        name: Any = len(span.children)
        value = first
        if token[0] == "{":
            name, value = json.loads(first[0]), next(tokens)
        span.children[name] = _json_span(value, tokens, first.start())
    span.end = first.end()
    return span
