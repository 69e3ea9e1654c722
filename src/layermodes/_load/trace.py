"""Finds the value in a document that a pydantic error is about.

An error's `loc` is not a path. A union adds a label for the member that it tried, a field may go
by its name where the file has its alias, and a validator may have moved or changed the value.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

from pydantic_core import ErrorDetails

from .._findings.finding import KeyPath
from .._formats.documents import as_python_key, entries, other_form, value_at
from .._outline.outline import Outline
from .._outline.sources import Lookup
from .._outline.stand_in import StandIn

Loc = tuple[str | int, ...]

KEY_MARK = "[key]"
"""What pydantic puts in a `loc` after a mapping's key, if the key itself is wrong."""

_ANY_KEY = object()


class ErrorPlace(NamedTuple):
    """Holds a place in a document that an error may be about."""

    path: KeyPath
    """From the root of the document."""
    value: Any
    unused: tuple[int, ...] = ()
    """The indices of the segments in `loc` that lead nowhere in the data."""
    is_sure: bool = True
    """False if the document nowhere has what pydantic refused."""


class Tracer:
    """Traces the errors of one document."""

    def __init__(self, data: Any, outline: Outline) -> None:
        self._data = data
        self._outline = outline
        self._lookup = Lookup()
        self._indexes: dict[tuple[KeyPath, bool], dict[object, deque[ErrorPlace]]] = {}

    def trace(self, error: ErrorDetails) -> ErrorPlace:
        """Find an error's value: along `loc` if that leads to the refused input, or else nearby."""
        refused, on_key = error["input"], is_about_a_key(error)
        likeliest = None
        for trace in self._traces(error["loc"], 0, ErrorPlace((), self._data), set()):
            if on_key and trace.path:
                key = trace.path[-1]
                if _is_source(other_form(key), refused):  # We had tried the key in its other form.
                    return trace._replace(value=refused)
                trace = trace._replace(value=as_python_key(key))
            if _is_source(trace.value, refused):
                return trace
            if likeliest is None:
                likeliest = trace
        assert likeliest, "the trace that uses no segment always exists"
        if on_key:
            return likeliest
        if moved := self._search(likeliest.path, refused):
            return moved._replace(unused=likeliest.unused)
        return likeliest._replace(is_sure=False)

    def _traces(
        self, loc: Loc, index: int, at: ErrorPlace, tried: set[tuple[int, KeyPath]]
    ) -> Iterator[ErrorPlace]:
        """Yield each place where `loc` may lead. A segment may be a key or a union's label."""
        if (index, at.path) in tried:
            return
        tried.add((index, at.path))
        if index == len(loc):
            yield at
            return
        segment = loc[index]
        if KEY_MARK not in loc[:index]:  # After that mark, there are only labels.
            paths = [(segment,), *self._outline.aliases.get(str(segment), ())]
            for found in self._lookup.follow(at.value, paths):
                as_a_key = at._replace(path=at.path + found.path, value=found.data)
                yield from self._traces(loc, index + 1, as_a_key, tried)
        as_a_label = at._replace(unused=(*at.unused, index))
        yield from self._traces(loc, index + 1, as_a_label, tried)

    def _search(self, near: KeyPath, refused: object) -> ErrorPlace | None:
        """Search outwards from a path for the refused value: under the same key, then under any."""
        text = _fingerprint(refused)
        keys = [near[-1], _ANY_KEY] if near else [_ANY_KEY]
        for key in keys:
            for length in reversed(range(len(near) + 1)):
                index = self._index(near[:length], _is_container(refused))
                if found := index.get((key, text)):
                    found.rotate(-1)  # Equal errors each get the next of the equal values.
                    return found[-1]
        return None

    def _index(self, path: KeyPath, containers: bool) -> dict[object, deque[ErrorPlace]]:
        """Index the containers, or else the scalars, under `path` by their key and their text."""
        if (path, containers) not in self._indexes:
            index = self._indexes[path, containers] = defaultdict(deque)
            for parent, key, value in entries(value_at(self._data, path)):
                if _is_container(value) == containers:
                    trace, text = ErrorPlace((*path, *parent, key), value), _fingerprint(value)
                    index[key, text].append(trace)
                    index[_ANY_KEY, text].append(trace)
        return self._indexes[path, containers]


def is_about_a_key(error: ErrorDetails) -> bool:
    return KEY_MARK in error["loc"] or error["type"] == "invalid_key"


def _is_source(written: object, refused: object) -> bool:
    if _is_container(written) or _is_container(refused):
        return _is_container(written) and _is_container(refused) and written == refused
    return _fingerprint(written) == _fingerprint(refused)


def _fingerprint(value: object) -> str:
    """Return a text that is the same after a validator folds the case, or makes a member."""
    if type(value) is StandIn:  # Anything else that we could ask of it would count as a use.
        return f"stand-in {id(value)}"
    if isinstance(value, Enum):
        value = value.name
    if isinstance(value, str):
        value = value.strip().casefold()
    return repr(value)


def _is_container(value: object) -> bool:
    return type(value) is dict or type(value) is list
