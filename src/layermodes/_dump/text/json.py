"""Finds where each value of a valid JSON text is, and writes new values in its style."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .floats import float_like
from .flow import FlowEditor
from .lines import Lines
from .spans import Span

_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}]|[^][{}\s,:]+')
_JSON_INDENT = re.compile(r"\n([ \t]*)\S")


class JsonStyle:
    """Writes new values with the indentation that a JSON text already has."""

    def __init__(self, text: str) -> None:
        indented = _JSON_INDENT.search(text.strip()[:-1])
        self._indent = indented[1] if indented else "  "

    def key(self, key: object, like: str = "") -> str:
        return self.flow(key)

    def flow(self, value: object, margin: str | None = None, like: str = "") -> str:
        if text := float_like(value, like):
            return text
        if margin is None:
            return json.dumps(value, ensure_ascii=False)
        text = json.dumps(value, ensure_ascii=False, indent=self._indent)
        return text.replace("\n", f"\n{margin}")


def json_editor(text: str) -> FlowEditor:
    tokens = _JSON_TOKEN.finditer(text)
    root = _json_span(next(tokens), tokens, entry=0)
    return FlowEditor(Lines(text, blanked=""), root, JsonStyle(text))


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
        span.children[name].key = range(*first.span())
    span.end = first.end()
    return span
