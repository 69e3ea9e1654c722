"""Names and walks the user's files and folders, and leaves out those that are excluded."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from .gitignore import IgnoreList

OnError = Callable[[OSError], object]


class Tree:
    """Walks the user's files. Paths are absolute, as a user's module may change the folder."""

    def __init__(self, here: str, excluded: Sequence[IgnoreList]) -> None:
        self.here = here
        self.excluded = excluded
        self.real: Callable[[str], str] = cache(os.path.realpath)

    def identity(self, file: str) -> str:
        """Resolve the links among a file's folders. A linked file keeps its name and rules."""
        folder, name = os.path.split(file)
        return os.path.join(self.real(folder), name)

    def name(self, path: str) -> str:
        """Return what a report calls a file that the user did not name."""
        return relative(path, self.here)

    def excludes(self, path: str, *, is_folder: bool = False) -> bool:
        """Tell whether `exclude` names a path, as it is written or with its links resolved."""
        return any(
            one.leaves_out(form, is_folder)
            for one in self.excluded
            for form in {os.path.normpath(path), os.path.normpath(self.identity(path))}
        )

    def walk(self, top: str, on_error: OnError) -> Iterator[tuple[str, list[str], list[str]]]:
        """Walk as `os.walk` does, in sorted order, but into no hidden or excluded folder."""
        for parent, folders, files in os.walk(top, onerror=on_error):
            folders[:] = sorted(
                name
                for name in folders
                if not (
                    is_hidden(name) or self.excludes(os.path.join(parent, name), is_folder=True)
                )
            )
            yield parent, folders, sorted(files)


def is_hidden(name: str) -> bool:
    return name.startswith(".") and name != os.pardir


def and_above(folder: str) -> list[str]:
    """Return a folder and each one that it is in, nearest first."""
    folders = [folder]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def relative(path: str, start: str) -> str:
    try:
        return os.path.relpath(path, start)
    except ValueError:  # On Windows, nothing leads from one drive to another.
        return path
