"""The files of a repository that are its own: what families look through."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from .._findings import UsageError
from .._formats import format_of
from .tree import Exclusion, Tree, is_hidden

_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}


def discover(tree: Tree, top: str, on_error: Callable[[OSError], object]) -> Iterator[str]:
    """Leaves out hidden folders, environments, `node_modules` and what `.gitignore` files name."""
    # A folder that the user names is wanted, even if git ignores it.
    above = [found for folder in _folders_above(tree, top) if (found := _gitignore(folder))]
    ignores = {top: [one for one in above if not one.verdict(tree.real(top), is_folder=True)]}
    for parent, folders, files in os.walk(top, onerror=on_error):
        inherited = ignores.pop(parent)
        if parent != top and not _ENVIRONMENT_MARKS.isdisjoint([*files, *folders]):
            folders.clear()
            continue
        real = tree.real(parent)
        own = _gitignore(real) if ".gitignore" in files else None
        active = [own, *inherited] if own else inherited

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


def _folders_above(tree: Tree, top: str) -> Sequence[str]:
    """Those whose `.gitignore` counts, nearest first: up to the repository's root, or to here."""
    folders = [tree.real(top), *map(str, PurePath(tree.real(top)).parents)]
    roots = (i for i, folder in enumerate(folders) if os.path.exists(os.path.join(folder, ".git")))
    here = folders.index(tree.here) if tree.here in folders else 0
    return folders[1 : next(roots, here) + 1]


def _gitignore(folder: str) -> Exclusion | None:
    try:
        with open(
            os.path.join(folder, ".gitignore"), encoding="utf-8-sig", errors="replace"
        ) as file:
            lines = file.read().splitlines()
    except OSError:
        return None
    try:
        return Exclusion(folder, lines)
    except UsageError:  # git passes over a line that it cannot use.
        return Exclusion(folder, list(filter(_is_usable, lines)))


def _is_usable(line: str) -> bool:
    try:
        Exclusion("", [line])
    except UsageError:
        return False
    return True


def _is_ignored(ignores: Sequence[Exclusion], path: str, *, is_folder: bool = False) -> bool:
    """The nearest `.gitignore` that has something to say decides."""
    verdicts = (ignore.verdict(path, is_folder=is_folder) for ignore in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)
