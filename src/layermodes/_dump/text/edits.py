"""Defines the edits that a merge may ask for, and what a format's editor does with them."""

from collections.abc import Iterable, Sequence, Set
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from ..._findings.finding import FullPath


class Replace(NamedTuple):
    """Gives the place at a path another value."""

    path: FullPath
    value: Any
    is_anew: bool = False
    """Whether a collection is written anew, so that its text must have nothing to lose."""


class Rename(NamedTuple):
    """Changes the key of the entry at a path, and nothing else."""

    path: FullPath
    key: str | int


class End(Enum):
    """Stands for an end of a collection, where new entries follow no old one."""

    FIRST = auto()
    LAST = auto()


class Resize(NamedTuple):
    """Deletes entries of the collection at a path, and adds others."""

    path: FullPath
    kind: type
    """It is `dict` or `list`."""
    deleted: Sequence[str | int]
    runs: dict[Any, Any]
    """The new entries, in dicts or lists. Each run is under an `End`, or under the key or the index
    of the old entry that it follows. If that entry is deleted, the run takes its place.
    """

    def all_added(self) -> Any:
        """Return the new entries as one collection."""
        if self.kind is list:
            return [item for run in self.runs.values() for item in run]
        return {key: value for run in self.runs.values() for key, value in run.items()}


class Move(NamedTuple):
    """Reorders the entries of a collection, after all other edits and all moves above it."""

    path: FullPath
    order: Sequence[str | int]
    """The keys or the indices that the entries have by then, in the order that they should get."""
    moved: Set[str | int]
    """Those that move. The others are in order already."""
    old_path: FullPath
    """Where the collection is before any edit."""


class WriteOut(NamedTuple):
    """Gives a place its own text for the value that it has from an alias or a merge key."""

    path: FullPath


Edit = Replace | Rename | Resize | Move | WriteOut


def combined(edits: Iterable[Edit]) -> list[Edit]:
    """Make one `Resize` of those of one mapping. It comes in the place of the last of them."""
    by_target: dict[object, Edit] = {}
    for number, edit in enumerate(edits):
        if not isinstance(edit, Resize):
            by_target[number] = edit
            continue
        if isinstance(earlier := by_target.pop(edit.path, None), Resize):
            runs = dict(earlier.runs)
            for anchor, run in edit.runs.items():
                runs[anchor] = runs.get(anchor, {}) | run
            edit = Resize(edit.path, dict, [*earlier.deleted, *edit.deleted], runs)
        by_target[edit.path] = edit
    return list(by_target.values())


class Editor(Protocol):
    """Edits one text. The paths of the edits that it is given at once are all that text's."""

    def apply(self, edits: Sequence[Edit]) -> str:
        """Return the text after the edits, which come inner ones first. Raises `Refusal`."""

    def marks_of(self, path: FullPath) -> list[str]:
        """Return the comments, tags and anchors that would be deleted with an entry."""

    def has_a_comment_above(self, path: FullPath) -> bool:
        """Tell whether a comment is directly above an entry."""


_MARKS = {"#": "a comment", "!": "a tag", "&": "an anchor", "*": "an alias"}


def name_of_mark(mark: str) -> str:
    return _MARKS[mark[0]]


def has_a_comment(marks: Sequence[str]) -> bool:
    return any(mark.startswith("#") for mark in marks)
