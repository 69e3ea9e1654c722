"""Finds the files that a rule's pattern names.

`pathlib` would pass over a folder that it cannot list, and would walk the whole tree to tell
whether one given file matches. This module reads a pattern the same way, without those faults.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from glob import has_magic

from ..._findings.display import show
from ..._findings.finding import UsageError
from .tree import Tree, and_above, is_hidden


def split_pattern(pattern: str) -> tuple[str, ...]:
    parts = tuple(part for part in pattern.replace(os.sep, "/").split("/") if part not in ("", "."))
    is_absolute = pattern.startswith(("/", os.sep)) or os.path.splitdrive(pattern)[0]
    if not parts or is_absolute or any("**" in p and p != "**" for p in parts):
        raise UsageError(f'{show(pattern)} is not a relative pattern such as "configs/**/*.yaml"')
    return (*parts, "*") if parts[-1] == "**" else parts


class PatternMatcher:
    """Matches patterns among the `given` files and folders, or everywhere if there are none."""

    def __init__(self, tree: Tree, given: Sequence[str]) -> None:
        self._tree = tree
        self.is_everywhere = not given
        self._folders = {tree.real(path) for path in given if os.path.isdir(path)}
        self._leads: dict[str, set[str]] = defaultdict(set)
        """For each real folder, the names in it that lead to something given."""
        seen: set[str] = set()
        for path in (*given, *self._folders, *map(tree.identity, given)):
            while path not in seen:
                seen.add(path)
                path, name = os.path.split(path)
                if name not in ("", os.curdir, os.pardir):
                    self._leads[tree.real(path)].add(name)
        self.unlistable: dict[str, OSError] = {}

    def matches(self, root: str, pattern: str) -> list[str]:
        """Return the files that a pattern names. An excluded folder stands for all inside it."""
        parts = split_pattern(pattern)
        return list(self._match(root, parts, any(map(is_hidden, parts)), self._is_inside(root)))

    def _match(
        self, folder: str, parts: Sequence[str], hidden: bool, inside: bool
    ) -> Iterator[str]:
        """Match `parts` below a folder. `inside` says that the folder is in a given folder."""
        part, *rest = parts
        if not rest:
            for name in self._names(folder, part, hidden, inside):
                if not os.path.isdir(file := os.path.join(folder, name)):
                    yield file
            return
        if part == "**":
            yield from self._match(folder, rest, hidden, inside)
        for below in self._subfolders(folder, part, hidden, inside):
            if part != os.pardir and self._tree.excludes(below, is_folder=True):
                yield below
            else:
                is_inside = (inside and part != os.pardir) or self._is_inside(below)
                yield from self._match(below, parts if part == "**" else rest, hidden, is_inside)

    def _names(self, folder: str, part: str, hidden: bool, inside: bool) -> Iterator[str]:
        names: Iterable[str]
        if not inside:
            names = self._leads.get(self._tree.real(folder), ())
        elif has_magic(part):
            names = (entry.name for entry in self._list(folder))
        else:
            names = [part] if os.path.lexists(os.path.join(folder, part)) else []
        return (name for name in names if _fits(name, part, hidden))

    def _subfolders(self, folder: str, part: str, hidden: bool, inside: bool) -> Iterator[str]:
        leads = self._leads.get(self._tree.real(folder), set())
        if not has_magic(part):
            names = [part]
        elif part == "**" and not inside:
            names = [name for name in leads if not os.path.islink(os.path.join(folder, name))]
        else:  # Outside what was given, a link may still lead into it.
            names = [
                entry.name
                for entry in self._list(folder, quietly=not inside)
                if (part != "**" if entry.is_symlink() else entry.is_dir())
                and (inside or entry.is_symlink() or entry.name in leads)
            ]
        below = (os.path.join(folder, name) for name in names if _fits(name, part, hidden))
        return filter(os.path.isdir, below)

    def _list(self, folder: str, *, quietly: bool = False) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as entries:
                return list(entries)
        except OSError as error:
            if not quietly:
                self.unlistable[folder] = error
            return []

    def _is_inside(self, folder: str) -> bool:
        return self.is_everywhere or not self._folders.isdisjoint(
            and_above(self._tree.real(folder))
        )


def _fits(name: str, part: str, hidden: bool) -> bool:
    return (hidden or not is_hidden(name)) and fnmatch(name, part)
