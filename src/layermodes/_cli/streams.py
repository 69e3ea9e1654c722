"""Writes to standard output and error. They may be closed, and a user's code may change them."""

import errno
import os
import sys
from collections.abc import Iterable
from io import TextIOWrapper
from typing import NamedTuple, TextIO


class Streams(NamedTuple):
    """Standard output and error. Each is `None` if it was closed before Python started."""

    out: TextIO | None
    err: TextIO | None


def take_over() -> Streams:
    """Keep both streams for ourselves, and send all else that the process writes to stderr.

    A user's module may print, write to descriptor 1 or rewrap `sys.stdout`, even at exit.
    """
    streams = Streams(_duplicate(sys.stdout), _duplicate(sys.stderr))
    if sys.stdout is not None:
        sink = sys.stderr.fileno() if sys.stderr else os.open(os.devnull, os.O_WRONLY)
        os.dup2(sink, sys.stdout.fileno())
    return streams


def use_utf_8(stream: TextIO | None) -> None:
    if isinstance(stream, TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors=stream.errors)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.getenv("TERM") != "dumb"


def write(lines: Iterable[str], stream: TextIO | None) -> None:
    if stream is None:
        return
    try:
        stream.writelines(f"{line}\n" for line in lines)
        stream.flush()
    except OSError as error:
        # Python flushes again as it exits, and would print that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not _is_a_closed_pipe(error):
            raise


def _is_a_closed_pipe(error: OSError) -> bool:
    is_windows = sys.platform == "win32"
    return isinstance(error, BrokenPipeError) or (is_windows and error.errno == errno.EINVAL)


def _duplicate(stream: TextIO | None) -> TextIO | None:
    if stream is None:
        return None
    descriptor = os.dup(stream.fileno())
    return open(descriptor, "w", encoding=stream.encoding, errors="backslashreplace", closefd=False)
