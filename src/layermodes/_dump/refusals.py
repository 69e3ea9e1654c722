"""Defines why a save is refused. No message shows a value but a mode: any may be a password."""

from collections.abc import Sequence
from enum import StrEnum, auto

from .._findings.display import show_path
from .._findings.finding import FullPath
from .._formats.documents import ROOT
from .._types.public import public

BY_HAND = "edit it by hand, or pass overwrite=True to write the whole file anew"
TWO_SAVES = f"make the changes in two saves, one at a time, {BY_HAND}"


class Reason(StrEnum):
    CHANGED = auto()
    UNREADABLE = auto()
    NOT_EDITABLE = auto()
    SECRET = auto()
    LOSSY = auto()


@public
class DumpError(ValueError):
    """Reports a save that `dump` refuses. The file is as it was."""

    def __init__(self, message: str, path: str = "$", code: str = Reason.LOSSY.value) -> None:
        super().__init__(message)
        self.path = path
        """The JSONPath of the entry in question; `$` for the whole file."""
        self.code = code
        """One of `changed`, `unreadable`, `not_editable`, `secret` and `lossy`."""


class Refusal(Exception):
    """Stops one way to save a value. If no other way works, it becomes a `DumpError`."""

    def __init__(
        self, reason: Reason, message: str, path: FullPath = ROOT, remedy: str | None = None
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.path = path
        self.remedy = remedy
        """What to do, if the message does not say."""


class DoesNotLoad(Refusal):
    """Says that the model refuses a text that we wrote."""

    def __init__(self, cause: str, path: FullPath, troubles: Sequence[FullPath] = ()) -> None:
        super().__init__(Reason.LOSSY, f"it would not load again: {cause}", path)
        self.troubles = troubles
        """The path of each of the model's errors."""


def lossy(path: FullPath, cause: str) -> Refusal:
    """Refuse a value that no text would load as."""
    return Refusal(Reason.LOSSY, f"{show_path(path)} {cause}", path)


def not_editable(path: FullPath, cause: str, remedy: str = BY_HAND) -> Refusal:
    """Refuse an edit of this text, though another text could hold the value."""
    return Refusal(Reason.NOT_EDITABLE, f"{show_path(path)} {cause}", path, remedy)


def would_lose(path: FullPath, what: str) -> Refusal:
    return not_editable(path, f"must be written anew, which would lose {what}")
