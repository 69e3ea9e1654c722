"""The files of a repository that are its own: what families look through."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ..._findings import UsageError
from ..._formats import EXTENSIONS, format_of
from .tree import Exclusion, Tree, and_above, is_hidden

_NAME = ".gitignore"
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}


class _GitIgnore:
    def __init__(self, folder: str) -> None:
        lines = []
        with suppress(OSError), open(os.path.join(folder, _NAME), "rb") as file:
            lines = file.read().decode("utf-8-sig", "replace").splitlines()
        try:
            self.for_folders = Exclusion(folder, lines)
        except UsageError:  # git passes over a line that it cannot use.
            lines = list(filter(_is_usable, lines))
            self.for_folders = Exclusion(folder, lines)
        # Each file is tried against each line, and most lines are for other kinds of file.
        self.for_files = Exclusion(folder, list(filter(_may_name_a_config, lines)))


def discover(tree: Tree, top: str, on_error: Callable[[OSError], object]) -> Iterator[str]:
    """Leaves out hidden folders, environments, `node_modules` and what `.gitignore` files name."""
    ignores = {top: _ignores_above(tree, tree.real(top))}
    for parent, folders, files in os.walk(top, onerror=on_error):
        inherited = ignores.pop(parent)
        if parent != top and not _ENVIRONMENT_MARKS.isdisjoint([*files, *folders]):
            folders.clear()
            continue
        real = tree.real(parent)
        active = [_GitIgnore(real), *inherited] if _NAME in files else inherited

        folders[:] = [
            name
            for name in sorted(folders)
            if not (is_hidden(name) or name == "node_modules")
            and not _is_ignored(active, os.path.join(real, name), is_folder=True)
            and not tree.excludes(os.path.join(parent, name), is_folder=True)
        ]
        ignores |= {os.path.join(parent, name): active for name in folders}
        for name in sorted(filter(format_of, files)):
            file = os.path.join(parent, name)
            if not (_is_ignored(active, os.path.join(real, name)) or tree.excludes(file)):
                yield file


def _ignores_above(tree: Tree, top: str) -> list[_GitIgnore]:
    """Nearest first, up to the repository's root. With no repository, up to the current folder."""
    folders = and_above(top)
    roots = (i for i, folder in enumerate(folders) if os.path.exists(os.path.join(folder, ".git")))
    last = next(roots, folders.index(tree.here) if tree.here in folders else 0)
    having = (f for f in folders[1 : last + 1] if os.path.exists(os.path.join(f, _NAME)))
    # A folder that the user names is wanted, even if git ignores it.
    return [one for one in map(_GitIgnore, having) if not _is_ignored([one], top, is_folder=True)]


def _is_ignored(ignores: Sequence[_GitIgnore], path: str, *, is_folder: bool = False) -> bool:
    """The nearest `.gitignore` that has something to say decides."""
    for ignore in ignores:
        exclusion = ignore.for_folders if is_folder else ignore.for_files
        if (verdict := exclusion.verdict(path, is_folder=is_folder)) is not None:
            return verdict
    return False


def _is_usable(line: str) -> bool:
    try:
        Exclusion("", [line])
    except UsageError:
        return False
    return True


def _may_name_a_config(line: str) -> bool:
    ending = re.split(r"[*?\]\\]", line.rstrip().lower())[-1]
    return any(ending.endswith(known) or known.endswith(ending) for known in EXTENSIONS)
