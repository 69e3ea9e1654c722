"""Writing to standard output and error, which may be closed or be a terminal."""

import os
from collections.abc import Iterable
from typing import TextIO


def has_colour(stream: TextIO | None) -> bool:
    is_terminal = stream is not None and stream.isatty()
    return is_terminal and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"


def write(lines: Iterable[str], stream: TextIO | None) -> None:
    if stream is None:  # It was closed before Python started.
        return
    try:
        stream.writelines(f"{line}\n" for line in lines)
        stream.flush()
    except OSError as error:
        # Python flushes again as it exits, and would print that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):
            raise
