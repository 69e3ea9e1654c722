"""Finds where each value of a valid YAML or JSON text starts and ends, and replaces such spans."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import yaml

from ..._formats.yaml import events_of

_GAP = r"(?:\s|#.*)*+"
_SKIP = re.compile(_GAP)
_COLON = re.compile(rf"(?:{_GAP}:)?")
_PROPERTIES = re.compile(rf"(?:{_GAP}[&!][^\s,\]}}]*)+")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}]|[^][{}\s,:]+')


@dataclass
class Span:
    entry: int
    """Where its key or its dash starts."""
    head: int
    """Where its colon or its dash ends, with any anchor and tag."""
    start: int
    end: int
    children: dict[Any, "Span"] = field(default_factory=dict)
    """By index, or else by the text of the key."""
    is_block: bool = False
    """Whether it is a collection that has no brackets."""


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Apply splices that do not overlap. Insertions at one place keep the order that they have."""
    pieces: list[str] = []
    done = 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += text[done:start], new
        done = end
    return "".join(pieces) + text[done:]


def json_spans(text: str) -> Span:
    tokens = _JSON_TOKEN.finditer(text)

    def value(token: re.Match[str], entry: int) -> Span:
        span = Span(entry, token.start(), *token.span())
        while token[0] in "[{" and (first := next(tokens))[0] not in "]}":
            name = len(span.children) if token[0] == "[" else json.loads(first[0])
            span.children[name] = value(first if token[0] == "[" else next(tokens), first.start())
        span.end = first.end() if token[0] in "[{" else span.end
        return span

    return value(next(tokens), 0)


class YamlSpans:
    """Holds the spans of the one document that is not empty, and the text without its scalars."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._events: Iterator[Any] = events_of(text)
        self._blanks: list[Splice] = []
        event = next(filter(_is_content, self._events))
        self.root = self._value(event, event.start_mark.index, event.start_mark.index)
        self.outline = spliced(text, self._blanks)
        """The text with `_` for each character of a scalar, so that all the rest is syntax."""

    def _value(self, event: Any, entry: int, head: int) -> Span:
        start, end = event.start_mark.index, event.end_mark.index
        if not isinstance(event, yaml.AliasEvent) and (event.anchor or event.tag):
            head = self._past(_PROPERTIES, start, end)
            start = self._past(_SKIP, head)
        if isinstance(event, yaml.CollectionStartEvent):
            return self._collection(event, Span(entry, head, start, end))
        if start >= end:  # The value is left out.
            return Span(entry, head, head, head)
        if isinstance(event, yaml.ScalarEvent):
            content = start
            if event.style in ("|", ">"):
                # Its first line may have a comment, and its last lines may be blank.
                end = start + len(self._text[start:end].rstrip(" \n"))
                content = min(self._text.index("\n", start), end)
            self._blanks.append(Splice(content, end, "_" * (end - content)))
        return Span(entry, head, start, end)

    def _collection(self, opening: Any, span: Span) -> Span:
        span.is_block, end = not opening.flow_style, span.start
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            name: Any = len(span.children)
            entry = head = event.start_mark.index
            if isinstance(opening, yaml.MappingStartEvent):
                head = self._past(_COLON, self._value(event, entry, head).end)
                text = getattr(event, "value", None)
                name = name if text is None or text in span.children else text
                event = next(self._events)
            elif span.is_block:
                entry = self._past(_SKIP, end)
                head = entry + 1
            span.children[name] = self._value(event, entry, head)
            end = span.children[name].end
        span.end = end if span.is_block else cast(Any, event).end_mark.index
        return span

    def _past(self, pattern: re.Pattern[str], start: int, end: int | None = None) -> int:
        found = pattern.match(self._text, start, len(self._text) if end is None else end)
        return found.end() if found else start


def _is_content(event: Any) -> bool:
    is_written = event.start_mark.index < event.end_mark.index
    return isinstance(event, yaml.CollectionStartEvent) or (
        is_written and isinstance(event, yaml.ScalarEvent)
    )
