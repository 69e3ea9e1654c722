"""Defines the two edits that a merge may ask for, and the refusal of one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..._findings.display import show_path
from ..._findings.finding import FullPath
from ..draft import Loss

REMEDY = "edit it by hand, or pass overwrite=True to write the whole file anew"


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


class Refusal(Loss):
    """Says why the text at a path cannot be edited safely, and what to do."""

    def __init__(self, path: FullPath, cause: str) -> None:
        super().__init__(f"{show_path(path)} {cause}; {REMEDY}")


def would_lose(path: FullPath, what: str) -> Refusal:
    return Refusal(path, f"must be written anew, which would lose {what}")
