"""The user's files and folders: their names, what is excluded, and walking through them."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from ..._findings import UsageError


class Exclusion:
    """Patterns in the syntax of `.gitignore`, and the folder that they start from."""

    def __init__(self, folder: str, patterns: Sequence[str]) -> None:
        from pathspec import GitIgnoreSpec  # Most runs have no patterns, and need not import it.

        self._folder = folder
        try:
            self._spec = GitIgnoreSpec.from_lines(patterns)
        except ValueError as error:
            raise UsageError(f'"exclude" has a pattern that cannot be used: {error}') from None

    def verdict(self, path: str, *, is_folder: bool) -> bool | None:
        """True to leave a path out, False if a `!` takes it back, `None` if no pattern has it."""
        name = relative(path, self._folder)
        if name == os.curdir:
            return None
        return self._spec.check_file(f"{name}/" if is_folder else name).include


class Tree:
    """Its paths are absolute, since a user's module may change the current folder."""

    def __init__(self, here: str, exclusions: Sequence[Exclusion]) -> None:
        self.here = here
        self._exclusions = exclusions
        self.real: Callable[[str], str] = cache(os.path.realpath)

    def identity(self, file: str) -> str:
        """Links among the folders are resolved. A linked file keeps its name, and so its rules."""
        folder, name = os.path.split(file)
        return os.path.join(self.real(folder), name)

    def name(self, path: str) -> str:
        """What a report calls a file that the user did not name."""
        return relative(path, self.here)

    def excludes(self, path: str, *, is_folder: bool = False) -> bool:
        return any(
            exclusion.verdict(os.path.normpath(path), is_folder=is_folder)
            for exclusion in self._exclusions
        )

    def walk(self, folder: str, on_error: Callable[[OSError], object]) -> Iterator[str]:
        """The files below a folder that are neither hidden nor excluded. It follows no links."""
        for parent, folders, files in os.walk(folder, onerror=on_error):
            folders[:] = sorted(name for name in folders if self._is_wanted(parent, name, True))
            for name in sorted(files):
                if self._is_wanted(parent, name, False):
                    yield os.path.join(parent, name)

    def _is_wanted(self, parent: str, name: str, is_folder: bool) -> bool:
        path = os.path.join(parent, name)
        return not (is_hidden(name) or self.excludes(path, is_folder=is_folder))


def is_hidden(name: str) -> bool:
    return name.startswith(".") and name != os.pardir


def and_above(folder: str) -> list[str]:
    """A folder and each one that it is in, nearest first."""
    folders = [folder]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def relative(path: str, start: str) -> str:
    if path.startswith(prefix := os.path.join(start, "")):  # Much faster than `relpath`.
        return os.path.normpath(path.removeprefix(prefix))
    try:
        return os.path.relpath(path, start)
    except ValueError:  # On Windows, nothing leads from one drive to another.
        return path
