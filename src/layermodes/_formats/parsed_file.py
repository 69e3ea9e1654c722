"""Defines a parsed file, which has its documents and knows where each value is in the text."""

import re
from bisect import bisect_right
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from .._findings.display import PASTED, clip, show, show_character, show_path
from .._findings.finding import Code, Finding, FullPath, Position, Problem

EXEMPTION = re.compile(r"#[ \t]*layermodes:[ \t]*ignore(?![\w[-])")
QUOTE_IT = "if the value is meant as text, put it in quotes"

NO_MEMORY = "there is too little memory for it"


class Tag(NamedTuple):
    """Describes a YAML tag, such as `!ENV`."""

    name: str
    offset: int


class Offsets(NamedTuple):
    """How many characters of the text come before a value's key, and before the value."""

    key: int
    value: int


class Placeable(Protocol):
    """Points to a place in a file, as a `Problem` does."""

    @property
    def path(self) -> FullPath: ...
    @property
    def on_key(self) -> bool: ...
    @property
    def offset(self) -> int | None: ...
    def _replace(self, *, offset: int) -> Self: ...


P = TypeVar("P", bound=Placeable)


class ParsedFile:
    """Holds a parsed file. Each format's subclass parses the text, or raises `Unreadable`."""

    documents: list[Any]
    """Each is made of dicts with string keys, lists and scalars."""

    repeats: Sequence[Problem] = ()
    """The keys that their mapping already had."""

    imported: Container[object] = ()
    """The keys of a Python config that are there only because it imports those names."""

    star_import: int | None = None
    """The offset of a Python config's `from base import *`, which may set any variable."""

    has_borrowed_values = has_computed_values = has_dates = has_tags = False
    """Whether the documents may hold each of these."""

    stray_tags: Sequence[tuple[FullPath, Tag]] = ()
    """The tags that are on a key or after `<<`, each with the path of its mapping."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def steps(self) -> list[Any]:
        """Return the data that families search. For Python, that is more than the documents."""
        return self.documents

    def documents_to_load(self) -> list[Any]:
        """Return the documents as `load` sees them, for which an empty file may still have one."""
        return self.documents

    def locate(self, wanted: Set[FullPath]) -> Mapping[FullPath, Offsets]:
        """Find the offsets of the `wanted` paths, which include each other's parents."""
        return {}

    def origin(self, path: FullPath) -> Hashable:
        """Identify where a value is written. Through a YAML alias, two paths have one origin."""
        return path

    def tag_at(self, path: FullPath) -> Tag | None:
        """Return a value's tag, unless that is one of the core schema."""
        return None

    def written_tag(self, path: FullPath) -> Tag | None:
        """Return a value's tag, even if that is one of the core schema."""
        return None

    def is_borrowed(self, path: FullPath) -> bool:
        """Tell whether a path's last step leads to what an alias or a merge key gives."""
        return False

    def is_from_a_merge_key(self, path: FullPath) -> bool:
        """Tell whether a merge key gives the last key of a path."""
        return False

    def overrides_a_merge_key(self, path: FullPath) -> bool:
        """Tell whether a merge key would give the last key of a path, were that not written."""
        return False

    def borrowed_paths(self) -> list[FullPath]:
        """Return each path that `is_borrowed`."""
        return []

    def is_unquoted(self, path: FullPath) -> bool:
        """Tell whether a string is written bare, in which case it may be mistyped syntax."""
        return False

    def is_left_empty(self, path: FullPath) -> bool:
        """Tell whether a value is null because nothing is written for it."""
        return False

    def may_differ(self, path: FullPath) -> bool:
        """Tell whether the file's program may get another value than the one that is written."""
        return False

    def subject(self, path: FullPath) -> str | None:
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

    def offsets(self, paths: Iterable[FullPath]) -> Mapping[FullPath, Offsets]:
        """Find the offsets of paths. This may scan the whole text, so ask once for all."""
        wanted: set[FullPath] = set()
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

    def __init__(
        self, problem: Problem, text: str = "", offset: int = 0, *, discreet: Problem | None = None
    ) -> None:
        """If `problem` quotes the text, `discreet` must say the same without that."""
        self._problem = problem
        self._discreet = discreet or problem
        self._text = text
        self._offset = offset

    def finding(self, file: str, *, is_secret: bool = False) -> Finding:
        """Make the finding. It quotes no text of a file that may hold a secret."""
        problem = self._discreet if is_secret else self._problem
        return ParsedFile(self._text).findings(file, [problem._replace(offset=self._offset)])[0]


def cannot_read(reason: str | None, hint: str | None = None) -> Unreadable:
    return Unreadable(Problem(Code.UNREADABLE_FILE, f"cannot read the file: {reason}", hint))


def repeated_key(name: object, path: FullPath = (), offset: int = 0) -> Problem:
    return Problem(Code.REPEATED_KEY, f"the key {show(name)} is repeated", None, path, True, offset)


def syntax_error(
    reason: str, text: str, offset: int, hint: str | None = None, *, discreet: str | None = None
) -> Unreadable:
    """Make a syntax error that quotes the text there. `discreet` replaces a reason that quotes."""
    rest = text[offset:].partition("\n")[0]
    hint = hint or _pasted_nearby(text, offset, rest)
    message = f"{reason}, at {show(clip(rest, 20))}" if rest else reason
    problem = Problem(Code.SYNTAX_ERROR, message, hint)
    return Unreadable(problem, text, offset, discreet=problem._replace(message=discreet or reason))


def _pasted_nearby(text: str, offset: int, rest: str) -> str | None:
    # A parser often stops on the first line of content after the cause.
    *above, start = text[:offset].rsplit("\n", 50)
    previous = [line for line in above if line.strip(" ") and not line.lstrip(" ").startswith("#")]
    if pasted := PASTED.search("".join([rest[:1], start, *previous[-1:], rest])):
        return f"there is a {show_character(pasted[0])} on this line or just above"
    return None
