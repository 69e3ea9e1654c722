"""What each format's reader gives: plain data, and a way back from it to the text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from .._display import PASTED, clip, show, show_character
from .._findings import Code, Problem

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
    """The format's own search, for locations that include all their parents."""

    origin: Callable[[Location], Hashable] = tuple
    """The same for two locations if one written value is at both, as through a YAML alias."""

    def places(self, locations: Iterable[Location]) -> Mapping[Location, Place]:
        """This may take a pass over the whole text, so ask once for all locations."""
        wanted: set[Location] = set()
        for location in locations:
            while location not in wanted:
                wanted.add(location)
                location = location[:-1]
        return self.locate(wanted)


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
    """A parser's own words seldom name the cause, so add what is there, and what was pasted."""
    rest = text[offset:].partition("\n")[0]
    if rest:
        reason += f", at {show(clip(rest, 20))}"
    # A parser often stops on the first line of content after the cause.
    *above, start = text[:offset].rsplit("\n", 50)
    previous = [line for line in above if line.strip(" ") and not line.lstrip(" ").startswith("#")]
    if hint is None and (pasted := PASTED.search("".join([rest[:1], start, *previous[-1:], rest]))):
        hint = f"there is a {show_character(pasted[0])} on this line or just above"
    return Unreadable(Problem(Code.SYNTAX_ERROR, reason, hint), text, offset)
