"""Which files are compared with which. A file's partner joins the run if it is not in it."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..files.plan import Job, Plan
from ..files.tree import Tree
from .pairs import Pair, Side


class Comparison(NamedTuple):
    files: Sequence[str]
    """Each side's file, as the report names it."""
    missing: str | None = None
    """The one of those that the run does not check, if any."""


def with_partners(
    jobs: list[Job], pairs: Sequence[Pair], tree: Tree, plan_for: Callable[[dict[str, str]], Plan]
) -> tuple[list[Job], dict[Pair, list[Comparison]]]:
    """Return the jobs and their partners, each with its sides, and each pair's comparisons."""
    if not pairs:
        return jobs, {}
    found: dict[tuple[Pair, tuple[str, ...]], list[str]] = {}
    by_file = {job.file: job for job in jobs}
    while jobs:
        partners: dict[str, str] = {}
        for pair, folder in _folders(jobs, pairs, tree):
            paths = [os.path.normpath(os.path.join(tree.here, folder, side.name)) for side in pair]
            files = tuple(map(tree.identity, paths))
            found.setdefault((pair, files), paths)
            for file, path in zip(files, paths, strict=True):
                if file not in by_file:
                    partners[tree.name(path)] = path
        there = {n: p for n, p in partners.items() if os.path.lexists(p) and not os.path.isdir(p)}
        jobs = [job for job in plan_for(there).jobs if job.file not in by_file] if there else []
        by_file |= {job.file: job for job in jobs}

    comparisons: dict[Pair, list[Comparison]] = {pair: [] for pair in pairs}
    sides: dict[str, list[Side]] = defaultdict(list)
    for (pair, files), paths in found.items():
        both = list(map(by_file.get, files))
        names = [job.name if job else tree.name(p) for job, p in zip(both, paths, strict=True)]
        missing = None if all(both) else names[both.index(None)]
        comparisons[pair].append(Comparison(names, missing))
        if not missing:
            for name, side in zip(names, pair, strict=True):
                sides[name].append(side)
    jobs = [job._replace(sides=sides.get(job.name, ())) for job in by_file.values()]
    return jobs, comparisons


def _folders(jobs: Sequence[Job], pairs: Sequence[Pair], tree: Tree) -> Iterator[tuple[Pair, str]]:
    """Yield the model's folder for each side that a job's file is. With no name, it is the file."""
    by_last_part = defaultdict(list)
    for pair in pairs:
        for name in dict.fromkeys(side.name for side in pair):
            by_last_part[os.path.basename(name)].append((pair, name))
    for job in jobs:
        path = os.path.normpath(os.path.join(tree.here, job.name))
        for pair, name in by_last_part[""] + by_last_part.get(os.path.basename(path), []):
            if not name or path.endswith(os.path.join(os.sep, name)):
                yield pair, path.removesuffix(name)
