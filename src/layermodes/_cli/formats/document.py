"""What each format's reader gives: plain data, and a way back from it to the text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..findings import Code, Problem
from ..text import PASTED, show, show_character

Location = tuple[str | int, ...]
"""The keys and indices that lead from a document's root to a value."""


class Place(NamedTuple):
    """The offsets in the text, in characters, where a value and its key start."""

    key: int
    value: int


@dataclass(frozen=True, eq=False)
class Document:
    data: Any
    """Dicts with string keys, lists and scalars."""

    locate: Callable[[Set[Location]], Mapping[Location, Place]]
    """Finds the given locations, which include their own parents, in one pass."""

    origin: Callable[[Location], Hashable] = tuple
    """The same for two locations if one written value is at both, as through a YAML alias."""


class Repeat(NamedTuple):
    """A key that its mapping already has."""

    location: Location
    offset: int


class Config(NamedTuple):
    text: str
    documents: Sequence[Document]
    repeats: Sequence[Repeat] = ()


class Lines:
    """Turns offsets into lines and columns, both counted from 1."""

    def __init__(self, text: str) -> None:
        self.starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.starts, offset)
        return line, offset - self.starts[line - 1] + 1


class Unreadable(Exception):
    """A problem that keeps the rest of a file from being checked."""

    def __init__(self, problem: Problem, text: str = "", offset: int = 0) -> None:
        self.problem = problem
        self.position = Lines(text).position(offset)


def repeated_key(name: object) -> Problem:
    return Problem(Code.REPEATED_KEY, f"the key {show(name)} is repeated")


def syntax_error(reason: str, text: str, offset: int, hint: str | None = None) -> Unreadable:
    """Without a `hint`, look for a pasted character, which a parser's words never name."""
    if hint is None:
        # A parser often stops on the line after the cause.
        before = text[:offset].rsplit("\n", 2)[-2:]
        nearby = text[offset : offset + 1] + "".join(before) + text[offset:].partition("\n")[0]
        if pasted := PASTED.search(nearby):
            hint = f"there is a {show_character(pasted[0])} near here"
    return Unreadable(Problem(Code.SYNTAX_ERROR, reason, hint), text, offset)
