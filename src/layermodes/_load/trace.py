"""Finds the value in a document that a pydantic error is about.

An error's `loc` is not a path. A union adds a label for the member that it tried, a field may go
by its name where the file has its alias, and a validator may have moved or changed the value.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

from pydantic_core import ErrorDetails

from .._findings.finding import FullPath
from .._formats.documents import as_python_key, entries, other_form, value_at
from .outline import Outline
from .sources import Lookup

KEY_MARK = "[key]"
"""What pydantic puts in a `loc` after a mapping's key, if the key itself is wrong."""


class Trace(NamedTuple):
    path: FullPath
    """From the root of the document."""
    value: Any
    unused: tuple[int, ...] = ()
    """The indices of the segments in `loc` that lead nowhere in the data."""
    is_sure: bool = True
    """False if the document nowhere has what pydantic refused."""


class Tracer:
    def __init__(self, data: Any, outline: Outline) -> None:
        self._data = data
        self._outline = outline
        self._lookup = Lookup()
        self._indexes: dict[tuple[FullPath, bool], dict[object, deque[Trace]]] = {}

    def trace(self, error: ErrorDetails) -> Trace:
        """Find an error's value: along `loc` if that leads to the refused input, or else nearby."""
        loc, refused, on_key = error["loc"], error["input"], is_about_a_key(error)
        first = None
        for trace in self._traces(loc, 0, Trace((), self._data), set()):
            if on_key and trace.path:
                key = trace.path[-1]
                if _is_source(other_form(key), refused):
                    return trace._replace(value=refused)
                trace = trace._replace(value=as_python_key(key))
            first = first or trace
            if _is_source(trace.value, refused):
                return trace
        assert first, "the trace that uses no segment always exists"
        if on_key:
            return first
        found = self._search(first.path, refused)
        return found._replace(unused=first.unused) if found else first._replace(is_sure=False)

    def _traces(
        self, loc: FullPath, index: int, at: Trace, tried: set[tuple[int, FullPath]]
    ) -> Iterator[Trace]:
        """Yield each place where `loc` may lead. A segment may be a key or a union's label."""
        if (index, at.path) in tried:
            return
        tried.add((index, at.path))
        if index == len(loc):
            yield at
            return
        if KEY_MARK not in loc[:index]:
            paths = [loc[index : index + 1], *self._outline.aliases.get(str(loc[index]), ())]
            for segments, value in self._lookup.follow(at.value, paths):
                yield from self._traces(
                    loc, index + 1, Trace(at.path + segments, value, at.unused), tried
                )
        yield from self._traces(loc, index + 1, at._replace(unused=(*at.unused, index)), tried)

    def _search(self, near: FullPath, refused: object) -> Trace | None:
        """Search outwards from a path for the refused value: under the same key, then under any."""
        text = _fingerprint(refused)
        for key in (near[-1:], ()):
            for length in reversed(range(len(near) + 1)):
                if found := self._index(near[:length], _is_container(refused)).get((key, text)):
                    found.rotate(-1)  # Equal errors each get the next of the equal values.
                    return found[-1]
        return None

    def _index(self, path: FullPath, containers: bool) -> dict[object, deque[Trace]]:
        """Index the containers, or else the scalars, under `path` by their key and their text."""
        if (path, containers) not in self._indexes:
            index = self._indexes[path, containers] = defaultdict(deque)
            for parent, key, value in entries(value_at(self._data, path)):
                if _is_container(value) == containers:
                    trace, text = Trace((*path, *parent, key), value), _fingerprint(value)
                    index[(key,), text].append(trace)
                    index[(), text].append(trace)
        return self._indexes[path, containers]


def is_about_a_key(error: ErrorDetails) -> bool:
    return KEY_MARK in error["loc"] or error["type"] == "invalid_key"


def _is_source(written: object, refused: object) -> bool:
    if _is_container(written) or _is_container(refused):
        return _is_container(written) and _is_container(refused) and written == refused
    return _fingerprint(written) == _fingerprint(refused)


def _fingerprint(value: object) -> str:
    """Return a text that is the same after a validator folds the case, or makes a member."""
    if isinstance(value, Enum):
        value = value.name
    return repr(value.strip().casefold() if isinstance(value, str) else value)


def _is_container(value: object) -> bool:
    return type(value) is dict or type(value) is list
