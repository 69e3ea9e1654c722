"""Spreads a large run over the cores. Tallies come back in order, so the output is the same."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.process import BaseProcess
from threading import Thread

from .._checker.file_check import FileCheck
from .._checker.planning.plan import Job
from .._checker.tally import Tally

_MAX_BATCH = 200

_work: tuple[FileCheck, Sequence[Job]]
"""In a worker, the whole run. A task is then just a slice of it."""


def spread(check: FileCheck, jobs: Sequence[Job], workers: int) -> Iterator[tuple[int, Tally]]:
    """Check the jobs in a pool, and yield each batch's number of files and its tally."""
    size = min(len(jobs) // (workers * 16) + 1, _MAX_BATCH)
    batches = [slice(start, start + size) for start in range(0, len(jobs), size)]
    with ExitStack() as cleanup:
        try:
            pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(check, jobs))
            cleanup.callback(_end, pool, set(multiprocessing.active_children()))
            with _interrupts_held():
                # Not `pool.map`: it cancels its futures, which Python 3.11 trips on if workers die.
                futures = deque(pool.submit(_run, batch) for batch in batches)
        except (OSError, RuntimeError, AssertionError):
            # There are no semaphores, no more processes or threads, or this process is a daemon.
            cleanup.close()
            yield from ((1, check(job)) for job in jobs)
            return
        try:
            yield from ((len(jobs[batch]), futures.popleft().result()) for batch in batches)
        except BrokenProcessPool:
            raise ChildProcessError("a worker process died, perhaps for lack of memory") from None


def _end(pool: ProcessPoolExecutor, others: set[BaseProcess]) -> None:
    """Stop the workers. On Ctrl-C, that does not wait for the files that are under way."""
    for worker in set(multiprocessing.active_children()) - others:
        worker.terminate()
    with suppress(RuntimeError):  # It cannot join a thread that never started.
        pool.shutdown()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C while workers start. They inherit that, and so print no traceback."""
    hold = getattr(signal, "pthread_sigmask", None)  # Windows has none.
    before = hold and hold(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if hold:
            hold(signal.SIG_SETMASK, before)


def _start(check: FileCheck, jobs: Sequence[Job]) -> None:
    global _work
    _work = check, jobs
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(RuntimeError):  # Where threads have run out, the worker can still work.
        Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(batch: slice) -> Tally:
    check, jobs = _work
    tally = Tally()
    for job in jobs[batch]:
        tally.add(check(job))
    return tally
