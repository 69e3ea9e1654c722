"""Decides which files are compared. The two files of one comparison are called partners."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..pairs import Pair, Side
from ..planning.plan import Job, Plan
from ..planning.tree import Tree


class Comparison(NamedTuple):
    """Holds a pair, and the files that its sides stand for in one model."""

    pair: Pair
    files: tuple[str, ...]
    """Each side's file, as the report names it."""
    missing: str | None
    """The file of a side that is absent or is not checked, if there is one."""


def with_partners(
    jobs: list[Job], pairs: Sequence[Pair], tree: Tree, plan_for: Callable[[dict[str, str]], Plan]
) -> list[Job]:
    """Add a job for each partner that is not in the run. It may have partners of its own."""
    pairs = [pair for pair in pairs if pair.first.name]
    by_file = {job.file: job for job in jobs}
    while jobs:
        partners = {
            tree.name(path): path
            for _, paths in _paths_of_sides(jobs, pairs, tree)
            for path in paths
            if tree.identity(path) not in by_file and _is_a_file(path)
        }
        jobs = (
            [job for job in plan_for(partners).jobs if job.file not in by_file] if partners else []
        )
        by_file |= {job.file: job for job in jobs}
    return list(by_file.values())


def comparisons_among(jobs: Sequence[Job], pairs: Sequence[Pair], tree: Tree) -> list[Comparison]:
    """List each comparison that one of the jobs is a side of."""
    name_of = {job.file: job.name for job in jobs}
    found = []
    for pair, paths in _paths_of_sides(jobs, pairs, tree):
        names = [name_of.get(tree.identity(path)) for path in paths]
        files = tuple(name or tree.name(path) for name, path in zip(names, paths, strict=True))
        found.append(Comparison(pair, files, None if all(names) else files[names.index(None)]))
    return list(dict.fromkeys(found))


def with_sides(jobs: Sequence[Job], comparisons: Sequence[Comparison]) -> list[Job]:
    """Tell each job which sides to look for in its file."""
    sides: dict[str, list[Side]] = defaultdict(list)
    for pair, files, missing in comparisons:
        for file, side in zip(files, pair, strict=True):
            # A file with no partner may be another program's, so its name does not make it ours.
            sides[file].append(replace(side, name="") if missing else side)
    return [job._replace(sides=sides[job.name]) if job.name in sides else job for job in jobs]


def _paths_of_sides(
    jobs: Sequence[Job], pairs: Sequence[Pair], tree: Tree
) -> Iterator[tuple[Pair, list[str]]]:
    """Find the files whose path ends with a side's name. Yield the pair, and each side's path.

    Both names start from the same folder. A pair with no names applies to each file by itself.
    """
    by_last_part = defaultdict(list)
    for pair in pairs:
        for name in dict.fromkeys(side.name for side in pair):
            by_last_part[os.path.basename(name)].append((pair, name))
    for job in jobs if pairs else ():
        path = os.path.normpath(os.path.join(tree.here, job.name))
        for pair, name in by_last_part[""] + by_last_part.get(os.path.basename(path), []):
            if not name or path.endswith(os.path.join(os.sep, name)):
                start = path.removesuffix(name)
                yield pair, [os.path.normpath(os.path.join(start, side.name)) for side in pair]


def _is_a_file(path: str) -> bool:
    return os.path.lexists(path) and not os.path.isdir(path)  # A broken link is to be reported.
