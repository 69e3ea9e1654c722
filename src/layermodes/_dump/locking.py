"""Keeps two saves of one file apart, with a lock that leaves no file behind."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar

_PATIENCE = 120
"""How many seconds a save waits. Some other program may hold the lock for ever."""

_held: ContextVar[tuple[str, ...]] = ContextVar("held", default=())
"""The folders that the current save has locked. One of its validators may save a file too."""


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Hold an advisory lock on a file's folder. The file itself is replaced, or may not exist."""
    folder = os.path.dirname(path)
    with ExitStack() as stack:
        if folder not in _held.get():
            _lock(folder, stack)
            stack.callback(_held.reset, _held.set((*_held.get(), folder)))
        yield


def _lock(folder: str, stack: ExitStack) -> None:
    """Lock a folder until the stack ends. Go on without a lock where the system has none."""
    if sys.platform == "win32":
        return
    import fcntl

    deadline = time.monotonic() + _PATIENCE
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        stack.callback(os.close, descriptor)
        while time.monotonic() < deadline:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(0.002)
            else:
                # Closing would not release it, if the process has forked in the meantime.
                stack.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
                return
    if time.monotonic() >= deadline:
        raise TimeoutError(errno.ETIMEDOUT, "another program keeps the folder locked", folder)
