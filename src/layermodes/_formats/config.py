"""Defines a parsed file: its plain data, and where each value is in the text."""

import json
import re
from bisect import bisect_right
from collections import deque
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from datetime import date, time
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from .._findings.display import PASTED, clip, show, show_character, show_path
from .._findings.finding import Code, Finding, Path, Position, Problem

EXEMPTION = re.compile(r"#[ \t]*layermodes:[ \t]*ignore(?![\w[-])")
_INTEGER = re.compile("0|-?[1-9][0-9]{0,99}")


class _Computed(str):
    """The class of `COMPUTED`. It is text, so that a document that holds it is still JSON."""


COMPUTED = _Computed("<computed>")
"""Stands for a value that only running something would give."""

UNKNOWN_KEYS = "**"
"""A mapping has this key, with the value `COMPUTED`, if it may have keys that are not written."""

NO_MEMORY = "there is too little memory for it"

ABSENT = object()
"""What is at a path that leads nowhere. `None` would be null."""


class Key(str):
    """The text of a key that is not a string. JSONPath and JSON have only text keys."""

    integer: int | None = None
    """The key's value, if that is an integer."""

    @classmethod
    def of(cls, value: object, text: str | None = None) -> Self:
        """Make the key for a value. Its `text` is how the file writes it, as in `007`."""
        if text is None:
            text = value if isinstance(value, str) else json.dumps(value)
        key = cls(text)
        key.integer = value if type(value) is int else getattr(value, "integer", None)
        return key


class TwinKey(Key):
    """A key with the same text as another in its mapping, as `1` has beside `"1"`."""

    def __eq__(self, other: object) -> bool:
        return type(other) is TwinKey and str(self) == str(other)

    __hash__ = str.__hash__


def as_python_key(key: Any) -> Any:
    """Return a key as a model gets it: an integer if it is written as one, and otherwise text."""
    if not isinstance(key, Key):
        return key
    return str(key) if key.integer is None else key.integer


def other_form(key: Any) -> str | int | None:
    """Return the text of an integer key, or the integer that a text key spells."""
    if type(as_python_key(key)) is int:
        return str(key)
    return int(key) if type(key) is str and _INTEGER.fullmatch(key) else None


class Tag(NamedTuple):
    """Describes a YAML tag that is not of the core schema, such as `!ENV`."""

    name: str
    offset: int


class Offsets(NamedTuple):
    """How many characters of the text come before a value's key, and before the value."""

    key: int
    value: int


class Placeable(Protocol):
    """Points to a place in a file, as a `Problem` does."""

    @property
    def path(self) -> Path: ...
    @property
    def on_key(self) -> bool: ...
    @property
    def offset(self) -> int | None: ...
    def _replace(self, *, offset: int) -> Self: ...


P = TypeVar("P", bound=Placeable)


class Config:
    """Holds a parsed file. Each format's subclass parses the text, or raises `Unreadable`."""

    documents: list[Any]
    """Each is made of dicts with string keys, lists and scalars."""

    repeats: Sequence[Problem] = ()
    """The keys that their mapping already had."""

    imported: Container[object] = ()
    """The keys of a Python config that are there only because it imports those names."""

    star_import: int | None = None
    """The offset of a Python config's `from base import *`, which may set any variable."""

    has_aliases = has_computed_values = has_dates = has_tags = False
    """Whether the documents may hold each of these."""

    stray_tags: Sequence[tuple[Path, Tag]] = ()
    """The tags that are on a key or after `<<`, each with the path of its mapping."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def steps(self) -> list[Any]:
        """Return the data that families search. For Python, that is more than the documents."""
        return self.documents

    def locate(self, wanted: Set[Path]) -> Mapping[Path, Offsets]:
        """Find the offsets of the `wanted` paths, which include each other's parents."""
        return {}

    def origin(self, path: Path) -> Hashable:
        """Identify where a value is written. Through a YAML alias, two paths have one origin."""
        return path

    def tag_at(self, path: Path) -> Tag | None:
        return None

    def is_unquoted(self, path: Path) -> bool:
        """Tell whether a string is written bare, in which case it may be mistyped syntax."""
        return False

    def may_differ(self, path: Path) -> bool:
        """Tell whether the file's program may get another value than the one that is written."""
        return False

    def subject(self, path: Path) -> str | None:
        """Return what a message should name, in a format that has no lines."""
        return None

    def strings(self) -> Iterable[tuple[int, int]]:
        """Return where each string starts and ends. A `#` outside them starts a comment."""
        return [(0, len(self.text))]

    @cached_property
    def exempt_lines(self) -> set[int]:
        """Return the lines that have the comment `# layermodes: ignore`."""
        marks = [mark.start() for mark in EXEMPTION.finditer(self.text)]
        edges = [edge for string in self.strings() for edge in string] if marks else []
        return {self.position(mark)[0] for mark in marks if bisect_right(edges, mark) % 2 == 0}

    def offsets(self, paths: Iterable[Path]) -> Mapping[Path, Offsets]:
        """Find the offsets of paths. This may scan the whole text, so ask once for all."""
        wanted: set[Path] = set()
        for path in paths:
            while path and path not in wanted:
                wanted.add(path)
                path = path[:-1]
        return {(): Offsets(0, 0), **(self.locate(wanted) if wanted else {})}

    def position(self, offset: int) -> tuple[int, int]:
        """Return the line and the column of an offset."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def placed(self, items: Sequence[P]) -> list[P]:
        """Give the items their offsets, where the format knows them."""
        known = self.offsets(item.path for item in items if item.offset is None)
        return [
            item._replace(offset=offsets.key if item.on_key else offsets.value)
            if item.offset is None and (offsets := known.get(item.path))
            else item
            for item in items
        ]

    def are_exempt(self, problems: Sequence[Problem], codes: Container[str]) -> list[bool]:
        """Tell for each problem whether it has one of the ignored `codes`, or an exempt line."""
        if not (problems and self.exempt_lines):
            return [problem.code in codes for problem in problems]
        return [
            problem.code in codes
            or (
                problem.offset is not None and self.position(problem.offset)[0] in self.exempt_lines
            )
            for problem in self.placed(problems)
        ]

    def with_positions(self, file: str, items: Sequence[P]) -> Iterator[tuple[P, Position]]:
        """Yield each item with its position, in the order of the text."""
        for item in sorted(self.placed(items), key=lambda item: item.offset or 0):
            line, column = self.position(item.offset or 0)
            yield item, Position(file, line, column, show_path(item.path), self.subject(item.path))

    def findings(self, file: str, problems: Sequence[Problem]) -> list[Finding]:
        """Turn problems into findings. What aliases or rules say twice is reported once."""
        unique: dict[Hashable, Finding] = {}
        for problem, at in self.with_positions(file, problems):
            unique.setdefault(
                problem.identity, at.finding(problem.code, problem.message, problem.hint)
            )
        return list(unique.values())


class Unreadable(Exception):
    """Carries a problem that keeps the rest of a file from being checked."""

    def __init__(self, problem: Problem, text: str = "", offset: int = 0, quote: str = "") -> None:
        self._problem = problem._replace(offset=offset)
        self._text = text
        self._quote = quote

    def finding(self, file: str, *, is_secret: bool = False) -> Finding:
        """Make the finding. It quotes the text at the problem, unless that may be a secret."""
        problem = self._problem
        if self._quote and not is_secret:
            problem = problem._replace(message=f"{problem.message}, at {show(self._quote)}")
        return Config(self._text).findings(file, [problem])[0]


def value_at(data: Any, path: Path) -> Any:
    """Return the value that a path leads to from `data`, or `ABSENT`."""
    for segment in path:
        container = type(data)
        is_index = container is list and isinstance(segment, int) and segment < len(data)
        if not (is_index or (container is dict and segment in data)):
            return ABSENT
        data = data[segment]
    return data


def dates_as_text(data: Any) -> Any:
    """Copy a document with text in place of TOML's dates and times."""
    if type(data) is dict:
        return {key: dates_as_text(value) for key, value in data.items()}
    if type(data) is list:
        return list(map(dates_as_text, data))
    return data.isoformat() if isinstance(data, date | time) else data


def each_item(found: Iterable[tuple[Path, Any]]) -> Iterator[tuple[Path, Any]]:
    """Flatten one level: a `(path, list)` pair becomes a pair for each item."""
    for path, value in found:
        if type(value) is list:
            yield from (((*path, index), item) for index, item in enumerate(value))
        else:
            yield path, value


def entries(root: Any) -> Iterator[tuple[Path, str | int, Any]]:
    """Yield the parent's path, the key and the value of all below `root`, shallow ones first."""
    queue: deque[tuple[Path, Any]] = deque([((), root)] if type(root) in (dict, list) else [])
    while queue:
        path, data = queue.popleft()
        for key, value in data.items() if type(data) is dict else enumerate(data):
            yield path, key, value
            if type(value) is dict or type(value) is list:
                queue.append(((*path, key), value))


def keys_in(data: Any) -> set[object]:
    """Return the keys of all mappings in a document."""
    keys: set[object] = set()
    stack = [data]
    for part in stack:
        if type(part) is dict:
            keys.update(part)
            stack += part.values()
        elif type(part) is list:
            stack += part
    return keys


def cannot_read(reason: str | None, hint: str | None = None) -> Unreadable:
    return Unreadable(Problem(Code.UNREADABLE_FILE, f"cannot read the file: {reason}", hint))


def repeated_key(name: object, path: Path = (), offset: int = 0) -> Problem:
    return Problem(Code.REPEATED_KEY, f"the key {show(name)} is repeated", None, path, True, offset)


def syntax_error(reason: str, text: str, offset: int, hint: str | None = None) -> Unreadable:
    """Make a syntax error that quotes the text there, and names any pasted character nearby."""
    rest = text[offset:].partition("\n")[0]
    # A parser often stops on the first line of content after the cause.
    *above, start = text[:offset].rsplit("\n", 50)
    previous = [line for line in above if line.strip(" ") and not line.lstrip(" ").startswith("#")]
    if hint is None and (pasted := PASTED.search("".join([rest[:1], start, *previous[-1:], rest]))):
        hint = f"there is a {show_character(pasted[0])} on this line or just above"
    return Unreadable(Problem(Code.SYNTAX_ERROR, reason, hint), text, offset, clip(rest, 20))
