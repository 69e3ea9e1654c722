"""Matches patterns in the syntax of `.gitignore`, as git does."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from ..._findings.display import show
from ..._findings.finding import UsageError

GITIGNORE = ".gitignore"

_SET = rb"\[[!^]?+\]?+(?:\[:\w+:\]|\\.|[^]\\])*+\]"
_LINE = re.compile(rb"(?!#)(?P<keeps>!?+)(?P<glob>(?:%b|\\.|[^[\\])+?) *" % _SET)
"""A line with a pattern. To git, an unclosed `[` or a final backslash matches nothing."""


class _Block(NamedTuple):
    """Joins neighbouring lines that all leave paths out, or that all keep them, for speed."""

    leaves_out: bool
    names: re.Pattern[bytes]
    """The lines that match a name in any folder, such as `*.log`."""
    paths: re.Pattern[bytes]
    """The lines that match a whole path, such as `docs/build`."""


class IgnoreList:
    """Holds some lines of patterns, and the folder that they start from."""

    def __init__(self, folder: str, lines: Iterable[bytes]) -> None:
        self._prefix = os.path.join(folder, "")
        self._blocks = []
        parsed = filter(None, map(_LINE.fullmatch, lines))
        for keeps, block in groupby(parsed, lambda line: line["keeps"]):
            globs = [line["glob"] for line in block if b"//" not in line["glob"]]
            names = _compile(glob for glob in globs if b"/" not in glob[:-1])
            paths = _compile(glob.removeprefix(b"/") for glob in globs if b"/" in glob[:-1])
            self._blocks.append(_Block(not keeps, names, paths))

    @classmethod
    def from_gitignore(cls, folder: str) -> "IgnoreList":
        """Read a folder's `.gitignore`. As git does, pass over one that is a link."""
        file, lines = os.path.join(folder, GITIGNORE), []
        if os.path.isfile(file) and not os.path.islink(file):
            with suppress(OSError), open(file, "rb") as stream:
                lines = stream.read().removeprefix(b"\xef\xbb\xbf").splitlines()
        return cls(folder, lines)

    @classmethod
    def from_exclude(cls, folder: str, patterns: Iterable[str]) -> "IgnoreList":
        """Read the setting `exclude`, where `./out` is the same as `/out`."""
        for pattern in patterns:
            if pattern == "!" or pattern.replace("\\\\", "").endswith("\\"):
                raise UsageError(f'"exclude" has a pattern that cannot be used: {show(pattern)}')
        return cls(folder, [os.fsencode(re.sub(r"^(!?)\./", r"\1/", one)) for one in patterns])

    def decide(self, path: str, is_folder: bool) -> bool | None:
        """Tell whether the last line that matches a path leaves it out. `None` means no match."""
        if path.startswith(self._prefix):
            below = os.fsencode(path.removeprefix(self._prefix).replace(os.sep, "/"))
            name, end = below.rpartition(b"/")[2], b"/" if is_folder else b""
            for block in reversed(self._blocks):
                if block.names.match(name + end) or block.paths.match(below + end):
                    return block.leaves_out
        return None

    def leaves_out(self, path: str, is_folder: bool) -> bool:
        """Tell whether a path is left out, or else a folder that it is in."""
        if len(path) <= len(self._prefix):
            return False
        return self.leaves_out(os.path.dirname(path), True) or bool(self.decide(path, is_folder))


def _compile(globs: Iterable[bytes]) -> re.Pattern[bytes]:
    """Join git's patterns into one regular expression."""
    from wcmatch.glob import DOTGLOB, FORCEUNIX, GLOBSTAR, translate  # Not every run needs it.

    flags = GLOBSTAR | DOTGLOB | FORCEUNIX
    expressions, _ = translate(list(map(_for_wcmatch, globs)), flags=flags, limit=0)
    return re.compile(b"|".join(expressions) or b"(?!)")


def _for_wcmatch(glob: bytes) -> bytes:
    """Rewrite the three things in a pattern that wcmatch would read differently from git."""
    glob = re.sub(rb"(?<![^/])\*{3,}(?![^/])", b"**", glob)
    glob = re.sub(rb"(?<![^/])\*\*(?=/?$)", b"**/*", glob)  # `a/**` does not match `a` itself.
    return re.sub(_SET, lambda found: found[0].replace(b"/", b"\0"), glob)  # As in `[^/]`.
