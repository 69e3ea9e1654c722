"""Finds a repository's own configs, for the families to check."""

import os
from collections.abc import Iterator, Sequence

from ..._formats import format_of
from .gitignore import GITIGNORE, IgnoreList
from .tree import OnError, Tree, and_above

_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}


def discover(tree: Tree, top: str, on_error: OnError) -> Iterator[str]:
    """Yield a folder's configs, but none in environments, `node_modules` or what git ignores."""
    inherited = {top: _lists_above(tree, tree.real(top))}
    for parent, folders, files in tree.walk(top, on_error):
        lists, real = inherited.pop(parent), tree.real(parent)
        if parent != top and not _ENVIRONMENT_MARKS.isdisjoint([*files, *folders]):
            folders.clear()
            continue
        if _is_repository(parent):
            lists = []
        if GITIGNORE in files:
            lists = [IgnoreList.from_gitignore(real), *lists]

        folders[:] = [
            name
            for name in folders
            if name != "node_modules" and not _is_ignored(lists, os.path.join(real, name), True)
        ]
        inherited |= {os.path.join(parent, name): lists for name in folders}
        for name in filter(format_of, files):
            if not _is_ignored(lists, os.path.join(real, name), False):
                yield os.path.join(parent, name)


def _lists_above(tree: Tree, top: str) -> list[IgnoreList]:
    """Read the lists up to the repository's root, or else to the current folder, nearest first."""
    folders = and_above(top)
    roots = (index for index, folder in enumerate(folders) if _is_repository(folder))
    last = next(roots, folders.index(tree.here) if tree.here in folders else 0)
    having = (f for f in folders[1 : last + 1] if os.path.exists(os.path.join(f, GITIGNORE)))
    # A folder that the user names is wanted, even if git ignores it.
    return [one for one in map(IgnoreList.from_gitignore, having) if not one.leaves_out(top, True)]


def _is_repository(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


def _is_ignored(lists: Sequence[IgnoreList], path: str, is_folder: bool) -> bool:
    """Ask the nearest `.gitignore` that has a line for the path."""
    for one in lists:
        if (answer := one.decide(path, is_folder)) is not None:
            return answer
    return False
