"""Patterns in the syntax of `.gitignore`, applied as git applies them."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress

from ..._display import show
from ..._findings import UsageError
from ..._formats import EXTENSIONS

GITIGNORE = ".gitignore"


class IgnoreList:
    """Some lines of patterns, and the folder that they start from."""

    def __init__(self, folder: str, lines: Iterable[bytes]) -> None:
        # A run with no patterns need not import these.
        from dulwich.ignore import Pattern, read_ignore_patterns
        from dulwich.wildmatch import MalformedPattern

        self._prefix = os.path.join(folder, "")
        self._last_first: list[Pattern] = []
        for line in read_ignore_patterns(lines):  # type: ignore[arg-type]
            with suppress(MalformedPattern):  # To git, it matches nothing.
                self._last_first.insert(0, Pattern(line))
        self._for_files = self._last_first

    @classmethod
    def from_gitignore(cls, folder: str) -> "IgnoreList":
        file, lines = os.path.join(folder, GITIGNORE), []
        if os.path.isfile(file) and not os.path.islink(file):
            with suppress(OSError), open(file, "rb") as stream:
                lines = stream.read().removeprefix(b"\xef\xbb\xbf").split(b"\n")
        found = cls(folder, lines)
        # Each file is tried against each line, and most lines are for other kinds of file.
        found._for_files = [one for one in found._last_first if _may_name_a_config(str(one))]
        return found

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
            name = os.fsencode(path.removeprefix(self._prefix).replace(os.sep, "/"))
            for pattern in self._last_first if is_folder else self._for_files:
                if pattern.matches(name, is_folder):
                    return pattern.is_exclude
        return None

    def leaves_out(self, path: str, is_folder: bool) -> bool:
        """Tell whether a path is left out, or else a folder that it is in."""
        if len(path) <= len(self._prefix):
            return False
        return self.leaves_out(os.path.dirname(path), True) or bool(self.decide(path, is_folder))


def _may_name_a_config(line: str) -> bool:
    ending = re.split(r"[*?\]\\]", line.lower().removeprefix("!"))[-1]
    return any(ending.endswith(known) or known.endswith(ending) for known in EXTENSIONS)
