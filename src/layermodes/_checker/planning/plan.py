"""Plans a run: makes a job for each file, with the rules that apply to it."""

import glob
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import filterfalse
from typing import NamedTuple

from ..._findings.display import show
from ..._findings.finding import Code, Finding, Problem, UsageError
from ..._formats import DATA_FORMATS, format_of
from ..._formats.parsed_file import Unreadable
from ..pairs import Side
from ..rules.rule import Rule
from .discovery import discover
from .patterns import PatternMatcher
from .tree import OnError, Tree, is_hidden


class Job(NamedTuple):
    name: str
    """The file as the report names it."""
    file: str
    rules: Sequence[Rule]
    is_given: bool = False
    sides: Sequence[Side] = ()

    @property
    def must_be_read(self) -> bool:
        """Tell whether the user has named the file, in a rule or as a side."""
        return bool(self.rules) or any(side.name for side in self.sides)


class Plan(NamedTuple):
    jobs: list[Job]
    uncovered: int = 0
    """The number of files that neither a rule nor a family is for."""
    findings: Sequence[Finding] = ()
    """The folders that a rule's pattern leads into, and that cannot be listed."""
    unread: Sequence[Finding] = ()
    """The folders that families cannot list."""


def given_paths(tree: Tree, paths: Iterable[str]) -> dict[str, str]:
    """Return each given name's absolute path. Windows' shells leave `*.yaml` to the program."""
    names = []
    for path in paths:
        is_pattern = glob.has_magic(path) and not os.path.lexists(os.path.join(tree.here, path))
        matches = glob.glob(path, root_dir=tree.here, recursive=True) if is_pattern else []
        names += sorted(matches) or [path]
    return {name: os.path.join(tree.here, name) for name in names}


def plan_for_flags(tree: Tree, given: dict[str, str], rules: Sequence[Rule]) -> Plan:
    """Plan a run with `--at` or `--model`, whose rules are for every file."""

    def refuse(error: OSError) -> None:
        raise UsageError(f"cannot list the folder {tree.name(error.filename)}: {error.strerror}")

    def walk(folder: str) -> list[str]:
        files = list(_data_files(tree, folder, refuse))
        if not (files or tree.excluded):
            raise UsageError(f"the folder {tree.name(folder)} has no JSON, YAML or TOML file")
        return files

    if not given:
        raise UsageError("--at and --model need a file or a folder to check")
    return Plan([Job(name, file, rules) for file, name in _files(tree, given, walk).items()])


def plan_for_settings(
    tree: Tree, given: dict[str, str], root: str, rules: Sequence[Rule], families_in: str | None
) -> Plan:
    """Plan a run with rules that name their files, from `root`.

    If families run, `families_in` is the folder that they search when no path is given.
    """
    matcher = PatternMatcher(tree, list(given.values()))
    covered = _covered(tree, matcher, root, rules)
    unread: list[OSError] = []
    if families_in:
        given = given or {tree.name(families_in): families_in}
        files = _files(tree, given, partial(discover, tree, on_error=unread.append))
    else:  # To a rule, a folder that cannot be listed matters only if a pattern leads there.
        files = _files(tree, given, partial(_data_files, tree, on_error=lambda error: None))
    # A pattern can reach where the walk of a folder does not, as into a hidden folder.
    files |= {file: tree.name(file) for file in sorted(covered.keys() - files.keys())}

    named = set(map(tree.identity, given.values()))
    jobs: list[Job] = []
    for file, name in files.items():
        is_wanted = file in covered or (families_in and format_of(file))
        is_mistyped = not (is_wanted or os.path.lexists(file))  # That is a finding.
        if is_wanted or is_mistyped:
            jobs.append(Job(name, file, covered.get(file, ()), file in named))
    locked = [_unlistable(tree, error) for _, error in sorted(matcher.unlistable.items())]
    return Plan(
        jobs, len(files) - len(jobs), locked, [_unlistable(tree, error) for error in unread]
    )


def _files(
    tree: Tree, given: dict[str, str], walk: Callable[[str], Iterable[str]]
) -> dict[str, str]:
    """Return each file that is given or is in a given folder, with the first name that it had."""
    files: dict[str, str] = {}
    for name, path in given.items():
        if os.path.isdir(path):
            for file in filterfalse(tree.excludes, walk(path)):
                below = os.path.join(name, file.removeprefix(os.path.join(path, "")))
                files.setdefault(tree.identity(file), below.removeprefix(f".{os.sep}"))
        elif not tree.excludes(path):
            files.setdefault(tree.identity(path), name)
    return files


def _data_files(tree: Tree, folder: str, on_error: OnError) -> Iterator[str]:
    for parent, _, names in tree.walk(folder, on_error):
        for name in names:
            if format_of(name) in DATA_FORMATS and not is_hidden(name):
                yield os.path.join(parent, name)


def _covered(
    tree: Tree, matcher: PatternMatcher, root: str, rules: Sequence[Rule]
) -> dict[str, list[Rule]]:
    """Return the rules of each file that some pattern names."""
    matches = cache(partial(matcher.matches, root))  # Rules share patterns.
    covered: dict[str, list[Rule]] = {}
    for rule in rules:
        for pattern in rule.files:
            if matcher.is_everywhere and not matches(pattern) and not matcher.unlistable:
                raise UsageError(f"{rule.label}: no file matches {show(pattern)} in {root}")
            for path in matches(pattern):
                if tree.excluded and (os.path.isdir(path) or tree.excludes(path)):
                    continue
                if rule not in (its_rules := covered.setdefault(tree.identity(path), [])):
                    its_rules.append(rule)
    return covered


def _unlistable(tree: Tree, error: OSError) -> Finding:
    problem = Problem(Code.UNREADABLE_FILE, f"cannot list the folder: {error.strerror}")
    return Unreadable(problem).finding(tree.name(error.filename))
