"""Works through a run's files. On a long run, it uses more cores and shows the progress."""

import os
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TextIO

from .._checker.file_check import FileCheck
from .._checker.planning.plan import Job
from .._checker.tally import Tally

_QUIET_SECONDS = 2.0
_REDRAW_SECONDS = 0.1

_SAMPLE_SECONDS = 0.01
_WORTH_FORKING = 0.15
_WORTH_SPAWNING = 1.0
"""A pool is faster if this many seconds of work are left. Spawned workers import all again."""
_MAX_WORKERS = 8


def tallies(terminal: TextIO | None, check: FileCheck, jobs: Sequence[Job]) -> Iterator[Tally]:
    done, redraw_at, has_drawn = 0, monotonic() + _QUIET_SECONDS, False
    try:
        for files, tally in _batches(check, jobs):
            yield tally
            done += files
            if terminal and monotonic() >= redraw_at:
                print(f"\r{done:,} of {len(jobs):,} files", end="", file=terminal, flush=True)
                redraw_at, has_drawn = monotonic() + _REDRAW_SECONDS, True
    finally:
        if has_drawn:
            print("\r\x1b[K", end="", file=terminal, flush=True)


def _batches(check: FileCheck, jobs: Sequence[Job]) -> Iterator[tuple[int, Tally]]:
    """Check files in this process, until their times show that a pool would be faster."""
    workers = min(_cores(), _MAX_WORKERS)
    # A user's validators may keep state from file to file.
    may_spread = workers > 1 and not any(rule.has_model for job in jobs for rule in job.rules)
    spent = slowest = 0.0
    for done, job in enumerate(jobs):
        usual = spent - slowest  # The slowest file has most often paid for an import.
        if may_spread and usual > _SAMPLE_SECONDS and _is_worth(usual / done * (len(jobs) - done)):
            from .pool import spread

            yield from spread(check, jobs[done:], workers)
            return
        start = monotonic()
        tally = check(job)
        took = monotonic() - start
        spent, slowest = spent + took, max(slowest, took)
        yield 1, tally


def _is_worth(seconds_left: float) -> bool:
    if seconds_left < _WORTH_FORKING:
        return False
    from multiprocessing import get_start_method

    return get_start_method() == "fork" or seconds_left >= _WORTH_SPAWNING


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
