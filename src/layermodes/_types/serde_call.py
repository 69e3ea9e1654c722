"""Tells a dialect's field whether the call that it runs in was given `serde=True`.

pydantic's `context=` would not do, since a model's own `__init__` drops it. Nor would a second core
schema, since pydantic reuses the validator that a model has already built.
"""

from collections.abc import Container
from contextvars import ContextVar
from threading import get_ident


class SerdeCall:
    """Switches the dialects' fields to serde's spelling, while it is entered."""

    __slots__ = ("_token", "shared", "thread")

    def __init__(self, shared: Container[object]) -> None:
        self.shared = shared
        """The spellings that stand in a union beside a type that also reads their values."""

    def __enter__(self) -> None:
        self.thread: int | None = get_ident()
        """The thread of the call, until it ends. A validator may copy its context into a task."""
        self._token = _CALL.set(self)

    def __exit__(self, *_: object) -> None:
        self.thread = None
        _CALL.reset(self._token)


class DialectCall:
    """Gives the fields their own dialects, even if a `SerdeCall` is around it."""

    __slots__ = ("_token",)

    def __enter__(self) -> None:
        self._token = _CALL.set(None)

    def __exit__(self, *_: object) -> None:
        _CALL.reset(self._token)


_CALL: ContextVar[SerdeCall | None] = ContextVar("serde", default=None)

serde_call = _CALL.get
"""Returns the innermost call if that has `serde=True`. It counts only in its own `thread`."""
