"""Finds where each value of a valid YAML text starts and ends."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from ..._formats.yaml import events_of
from .spans import Span, Splice, spliced

_GAP = r"(?:\s|#.*)*+"
_SKIP = re.compile(_GAP)
_COLON = re.compile(rf"(?:{_GAP}:)?")
_PROPERTIES = re.compile(rf"(?:{_GAP}[&!][^\s,\]}}]*)+")


class PlainScalar(NamedTuple):
    """Holds a scalar that has no quotes and no tag."""

    start: int
    text: str
    is_key: bool


class YamlSpans:
    """Holds the spans of the one document that is not empty."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._events: Iterator[Any] = events_of(text)
        self._blanks: list[Splice] = []
        self.plain_scalars: list[PlainScalar] = []
        self.quotes: Counter[str] = Counter()
        """How many values have each kind of quote."""
        event = next(filter(_is_content, self._events))
        self.root = self._value(event, event.start_mark.index, event.start_mark.index)
        self.blanked = spliced(text, self._blanks)
        """The text with `_` for each character of a scalar, so that all the rest is syntax."""

    def _value(self, event: Any, entry: int, head: int, *, is_key: bool = False) -> Span:
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            return Span(entry, head, start, end)
        if event.anchor or event.tag:
            head = self._past(_PROPERTIES, start, end)
            start = self._past(_SKIP, head)
        if isinstance(event, yaml.CollectionStartEvent):
            return self._collection(event, Span(entry, head, start, end))
        if start >= end:  # The value is left out.
            self.plain_scalars.append(PlainScalar(head, "", is_key))
            return Span(entry, head, head, head)

        content = start
        if event.style in ("|", ">"):
            # Its first line may have a comment, and its last lines may be blank.
            end = start + len(self._text[start:end].rstrip(" \n"))
            content = min(self._text.index("\n", start), end)
        elif event.style and not is_key:
            self.quotes[event.style] += 1
        elif not (event.style or event.tag):
            self.plain_scalars.append(PlainScalar(start, event.value, is_key))
        self._blanks.append(Splice(content, end, "_" * (end - content)))
        return Span(entry, head, start, end, text=event.value)

    def _collection(self, opening: Any, span: Span) -> Span:
        span.is_block, end = not opening.flow_style, span.start
        event: Any = next(self._events)
        while not isinstance(event, yaml.CollectionEndEvent):
            name: Any = len(span.children)
            entry = head = event.start_mark.index
            key = range(0)
            if isinstance(opening, yaml.MappingStartEvent):
                written = self._value(event, entry, head, is_key=True)
                key, head = range(written.start, written.end), self._past(_COLON, written.end)
                # Another key keeps its number. It is a collection, or `1` beside `"1"`.
                if isinstance(event, yaml.ScalarEvent) and event.value not in span.children:
                    name = event.value
                event = next(self._events)
            elif span.is_block:  # No event says where the dash is.
                entry = self._past(_SKIP, end)
                head = entry + 1
            span.children[name] = self._value(event, entry, head)
            span.children[name].key = key
            end, event = span.children[name].end, next(self._events)
        closing: Any = event
        span.end = end if span.is_block else closing.end_mark.index
        return span

    def _past(self, pattern: re.Pattern[str], start: int, end: int | None = None) -> int:
        found = pattern.match(self._text, start, len(self._text) if end is None else end)
        return found.end() if found else start


def _is_content(event: Any) -> bool:
    if isinstance(event, yaml.ScalarEvent):
        return bool(event.start_mark.index < event.end_mark.index)  # type: ignore[union-attr]
    return isinstance(event, yaml.CollectionStartEvent)
