"""Defines the two edits that a merge may ask for, and the refusal of one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..._findings.finding import FullPath


class Replace(NamedTuple):
    """Gives the place at a path another value."""

    path: FullPath
    value: Any
    is_anew: bool = False
    """Whether a collection is written anew, so that its text must have nothing to lose."""


class Resize(NamedTuple):
    """Deletes entries of the collection at a path, and adds others."""

    path: FullPath
    deleted: Sequence[str | int]
    added: Any
    """A dict or a list, as the collection is."""
    at: int | None = None
    """Where a list's items are added or deleted. A mapping's new keys follow its others."""


Edit = Replace | Resize
