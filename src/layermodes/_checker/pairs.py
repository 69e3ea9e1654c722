"""Parses the pairs of sides that the user names."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .._findings.display import clip, show
from .._findings.finding import UsageError
from .._formats import EXTENSIONS, format_of
from .._types.spelling import either
from .rules.jsonpath import JsonPath


@dataclass(frozen=True)
class Side:
    text: str
    """As the user wrote it."""
    name: str
    """How the path of its file ends. It is empty if the pair applies to each file."""
    at: JsonPath = field(compare=False)

    def may_be_in(self, data: bytes | None) -> bool:
        """Tell from its bytes whether a file that does not parse may have this side."""
        if self.name:
            return True
        text = (data or b"").replace(b"\0", b"").decode(errors="replace")  # NULs are UTF-16's.
        return all(key in text for key in self.at.names)


class Pair(NamedTuple):
    first: Side
    second: Side

    def __str__(self) -> str:
        return f"{clip(self.first.text)} and {clip(self.second.text)}"


def parse_pair(texts: Sequence[str]) -> Pair:
    if isinstance(texts, str) or len(texts) != 2 or not all(isinstance(t, str) for t in texts):
        raise UsageError('each pair in "same" must be two strings, as in [["$.a", "$.b"]]')
    first, second = map(_parse_side, texts)
    first = replace(first, name=first.name or second.name)
    second = replace(second, name=second.name or first.name)
    if (first.name, first.at.text) == (second.name, second.at.text):
        raise UsageError(f'the two sides in "same" are one: {Pair(first, second)}')
    return Pair(first, second)


def _parse_side(text: str) -> Side:
    if text.startswith("$"):
        return Side(text, "", JsonPath(text))
    name, _, path = text.partition(":$")
    if "*" in name:
        raise UsageError(
            f"{show(text)} has a *, but a side is no pattern: write how the file's path ends, "
            "or a $.path alone for every file"
        )
    if not format_of(name):
        raise UsageError(
            f"{show(text)} is no side: write $.path, file or file:$.path, "
            f"where the file's name ends in {either(EXTENSIONS)}"
        )
    return Side(text, os.path.normpath(name), JsonPath(f"${path}"))
