"""Which files a run reads, and which rules apply to each."""

import glob
import os
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from ..._display import show
from ..._findings import Code, Finding, Problem, UsageError
from ..._formats import DATA_FORMATS, format_of
from ..._formats.config import Unreadable
from ..rules.rule import Rule
from ..settings.options import Settings
from ..tally import Tally
from .discovery import discover
from .patterns import Search
from .tree import Tree


class Job(NamedTuple):
    name: str
    """The file as the report names it."""
    file: str
    rules: Sequence[Rule]
    is_given: bool = False


class Plan:
    def __init__(self, paths: Sequence[str], settings: Settings) -> None:
        self._settings = settings
        self._tree = Tree(settings.here, settings.exclusions)
        self._given = {name: self._absolute(name) for path in paths for name in self._expand(path)}
        self._folders = {name for name, path in self._given.items() if os.path.isdir(path)}

        self.is_whole = not paths
        self.has_folders = self.is_whole or bool(self._folders)
        self.tally = Tally()
        """What is known before any file is read."""
        self.jobs = self._for_arguments() if settings.from_arguments else self._for_settings()

    def _for_arguments(self) -> list[Job]:
        if self.is_whole:
            raise UsageError("--at and --model need a file or a folder to check")
        return [Job(name, file, self._settings.rules) for file, name in self._files().items()]

    def _for_settings(self) -> list[Job]:
        covered = self._covered()
        if self.is_whole and self._settings.families:
            project = self._tree.name(self._settings.project)
            self._given, self._folders = {project: self._settings.project}, {project}
        files = self._files()
        given = {self._tree.identity(path) for path in self._given.values()}
        # A pattern can reach where the walk of a folder does not, as into a hidden folder.
        files |= {file: self._tree.name(file) for file in sorted(covered.keys() - files.keys())}
        jobs = [
            Job(name, file, covered.get(file, ()), file in given)
            for file, name in files.items()
            if file in covered
            or (self._settings.families and format_of(file))
            or not os.path.lexists(file)  # A mistyped name is a finding.
        ]
        self.tally.uncovered = len(files) - len(jobs)
        return jobs

    def _files(self) -> dict[str, str]:
        """Each file that is given or is in a given folder, once, with the first name it had."""
        files: dict[str, str] = {}
        for name, path in self._given.items():
            if name in self._folders:
                for file in self._walk(name, path):
                    below = os.path.join(name, file.removeprefix(os.path.join(path, "")))
                    files.setdefault(self._tree.identity(file), below.removeprefix(f".{os.sep}"))
            elif not self._tree.excludes(path):
                files.setdefault(self._tree.identity(path), name)
        return files

    def _walk(self, name: str, folder: str) -> list[str]:
        def on_error(error: OSError) -> None:
            if self._settings.from_arguments:
                raise error
            if self._settings.families:  # To a rule, it matters only if a pattern leads there.
                self.tally.unread.append(self._unlistable(error))

        if self._settings.families:
            return list(discover(self._tree, folder, on_error))
        files = [f for f in self._tree.walk(folder, on_error) if format_of(f) in DATA_FORMATS]
        if not files and self._settings.from_arguments and not self._settings.exclusions:
            raise UsageError(f"the folder {name} has no JSON, YAML or TOML file")
        return files

    def _unlistable(self, error: OSError) -> Finding:
        problem = Problem(Code.UNREADABLE_FILE, f"cannot list the folder: {error.strerror}")
        return Unreadable(problem).finding(self._tree.name(error.filename))

    def _covered(self) -> dict[str, list[Rule]]:
        search = Search(self._tree, list(self._given.values()))
        matches = cache(partial(search.matches, self._settings.root))  # Rules share patterns.
        covered: dict[str, list[Rule]] = {}
        for rule in self._settings.rules:
            for pattern in rule.files:
                if self.is_whole and not matches(pattern) and not search.unlistable:
                    raise UsageError(f"{self._settings.file}: no file matches {show(pattern)}")
                for file in self._included(matches(pattern)):
                    if rule not in (rules := covered.setdefault(file, [])):
                        rules.append(rule)
        self.tally.findings += (self._unlistable(e) for _, e in sorted(search.unlistable.items()))
        return covered

    def _included(self, matches: list[str]) -> Iterator[str]:
        for path in matches:
            file = self._tree.identity(path)
            is_folder = bool(self._settings.exclusions) and os.path.isdir(path)
            if not (is_folder or self._tree.excludes(path) or self._tree.excludes(file)):
                yield file

    def _expand(self, path: str) -> list[str]:
        """Windows' shells leave `*.yaml` to the program."""
        if not glob.has_magic(path) or os.path.lexists(self._absolute(path)):
            return [path]
        return sorted(glob.glob(path, root_dir=self._tree.here, recursive=True)) or [path]

    def _absolute(self, path: str) -> str:
        return os.path.join(self._tree.here, path)
