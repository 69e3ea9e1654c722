"""The command's process pool, and its count of files."""

import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from layermodes._checker.planning.plan import Job
from layermodes._checker.tally import Tally
from layermodes._cli import pace, pool

# The command, with a pool whatever the size of the run, or with none. It notes each worker.
PROGRAM = """
import multiprocessing, os, signal, sys, time
from layermodes._checker import file_check
from layermodes._cli import pace
from layermodes._cli.main import main

def read_bytes(*arguments, read=file_check.read_bytes):
    if multiprocessing.parent_process():
        open(f"{os.getpid()}.worker", "w").close()
        time.sleep(float(os.environ["DELAY"]))
    return read(*arguments)

file_check.read_bytes = read_bytes
if __name__ == "__main__":
    # As on a terminal. If the tests run as a background job, Ctrl-C is ignored at first.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    method = sys.argv.pop(1)
    pace._cores = lambda: 1 if method == "none" else 2
    pace._SAMPLE_SECONDS = pace._WORTH_FORKING = pace._WORTH_SPAWNING = 0
    multiprocessing.set_start_method(None if method == "none" else method)
    sys.exit(main())
"""
METHODS = ["fork", "spawn"]


@pytest.fixture
def start(project):
    project.write("program.py", PROGRAM)
    texts = ["- Resize: {interp: %d}", "interp: %d", "interp: [%d", "- Resize: {interp: $%d}"]
    for number in range(60):
        project.write(f"c/{number}.yaml", texts[number % 4] % (number % 9))
    commands = []

    def start(method, *arguments, delay=0):
        command = subprocess.Popen(
            [sys.executable, "program.py", method, "check", "c", *arguments],
            env=os.environ | {"DELAY": str(delay)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        commands.append(command)
        return command

    yield start
    for command in commands:  # A failed test must not leave its processes to the next.
        if command.poll() is None:
            os.killpg(command.pid, signal.SIGKILL)
            command.communicate()


def workers():
    return [int(file.stem) for file in Path().glob("*.worker")]


def wait_for_a_worker():
    for _ in range(600):
        if workers():
            return workers()[0]
        time.sleep(0.05)
    pytest.fail("no worker started")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "arguments", [["-v"], ["--at=$..interp=interpolation:opencv", "-v", "--format=json"]]
)
def test_the_output_is_the_same_bytes(start, method, arguments):
    alone = start("none", *arguments).communicate()
    assert not workers()
    assert start(method, *arguments).communicate() == alone
    assert workers()


@pytest.mark.parametrize("method", METHODS)
def test_sides_in_different_workers_are_compared(project, start, method):
    for number in range(40):
        project.write(f"c/{number}/a.yaml", f"x: [Resize: {{interp: {number % 3}}}]\ny: bicubic")
        project.write(f"c/{number}/b.yaml", "- Resize: {target_size: 8}")
    arguments = ["-v", "--same", "a.yaml:$.x", "b.yaml", "--same", "$.x", "$.y"]
    alone = start("none", *arguments).communicate()
    assert b"Compared 80 pairs" in alone[0]
    assert start(method, *arguments).communicate() == alone
    assert workers()


@pytest.mark.parametrize("lack", ["os.fork", "threading.Thread.start", "_multiprocessing.SemLock"])
def test_a_pool_that_cannot_start_gives_way_to_one_process(project, start, lack):
    alone = start("none", "-v").communicate()
    error = "RuntimeError" if "Thread" in lack else "OSError"
    fail = f"import {lack.split('.')[0]}\ndef fail(*arguments): raise {error}\n{lack} = fail\n"
    project.write("program.py", f"import multiprocessing.synchronize\n{fail}{PROGRAM}")
    assert start("fork", "-v").communicate(timeout=60) == alone


@pytest.mark.parametrize(("files", "is_spread"), [(20, False), (2000, True)])
def test_a_large_run_starts_a_pool_by_itself(monkeypatch, files, is_spread):
    clock, spread = [0.0], []

    def check(job):
        clock[0] += 0.002
        return Tally()

    monkeypatch.setattr(pace, "monotonic", lambda: clock[0])
    monkeypatch.setattr(pace.os, "sched_getaffinity", lambda _: {0, 1})
    monkeypatch.setattr(pool, "spread", lambda check, jobs, workers: spread.append(workers) or [])
    list(pace.tallies(None, check, [Job("a", "a", ())] * files))
    assert spread == [2] * is_spread


def test_a_users_model_stays_in_one_process(start):
    assert b"Checked" in start("fork", "--model=builtins:dict").communicate()[0]
    assert not workers()


@pytest.mark.parametrize("method", METHODS)
def test_ctrl_c(start, method):
    command = start(method, delay=600)
    wait_for_a_worker()
    os.killpg(command.pid, signal.SIGINT)
    assert (*command.communicate(timeout=60), command.returncode) == (b"", b"", 130)


@pytest.mark.parametrize("method", METHODS)
def test_a_dead_worker(start, method):
    command = start(method, delay=600)
    os.kill(wait_for_a_worker(), signal.SIGKILL)
    out, err = command.communicate(timeout=60)
    assert (command.returncode, out) == (2, b"")
    assert err.startswith(b"layermodes: a worker process died")


def test_workers_end_with_the_command(start):
    command = start("fork", delay=600)
    wait_for_a_worker()
    command.kill()
    assert command.communicate(timeout=60) == (b"", b"")  # They would hold standard error open.


@pytest.mark.parametrize(("seconds_each", "shown"), [(0.001, ""), (0.75, "\r3 of 3 files\r\x1b[K")])
def test_only_a_long_run_shows_a_count(monkeypatch, seconds_each, shown):
    clock = [0.0]

    def check(job):
        clock[0] += seconds_each
        return Tally()

    monkeypatch.setattr(pace, "monotonic", lambda: clock[0])
    monkeypatch.setattr(pace, "_cores", lambda: 1)
    terminal = io.StringIO()
    assert len(list(pace.tallies(terminal, check, [Job("a", "a", ())] * 3))) == 3
    assert terminal.getvalue() == shown
