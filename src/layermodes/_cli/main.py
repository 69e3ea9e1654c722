"""Runs a command, and chooses its exit code."""

import atexit
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from enum import IntEnum
from functools import partial

from .._checker.run import run
from .._checker.settings.options import Options
from .._findings.display import count, inert
from .._findings.finding import UsageError
from .arguments import PROGRAM, Help, parse_arguments
from .pace import tallies
from .renderers import RENDERERS, gaps, listing
from .streams import Streams, is_terminal, take_over, use_utf_8, write


class Exit(IntEnum):
    CLEAN = 0
    FINDINGS = 1
    USAGE = 2
    INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code.

    Only the program itself may change the process's streams and its garbage collector.
    """
    is_program = argv is None and sys.stdout is sys.__stdout__ and sys.stderr is sys.__stderr__
    if is_program:
        # Documents have no cycles, and the collector's search for them would double the time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)  # Nor need it search all of pydantic's objects at the exit.
    streams = take_over() if is_program else Streams(sys.stdout, sys.stderr)
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        command = {"check": _check, "schema": _schema, None: _version}[arguments.command]
        if is_program and vars(arguments).get("format") == "github":
            use_utf_8(streams.out)  # GitHub's runner reads this, whatever the code page is.
        with nullcontext() if is_program else redirect_stdout(sys.stderr):
            return command(arguments, streams).value
    except Help as help:
        write(str(help).splitlines(), streams.out)
        raise SystemExit(Exit.CLEAN.value) from None
    except (UsageError, OSError) as error:
        write([inert(f"{PROGRAM}: {error}")], streams.err)
        return Exit.USAGE.value
    except KeyboardInterrupt:
        return Exit.INTERRUPTED.value


def _check(arguments: Namespace, streams: Streams) -> Exit:
    given = vars(arguments) | {"models": arguments.model}
    options = Options(*(given[name] for name in Options._fields))
    result = run(options, partial(tallies, streams.err if is_terminal(streams.err) else None))
    if result.failure:
        write([*listing(result), *gaps(result)], streams.err)
        if arguments.format == "json":
            write(RENDERERS["json"](result, False).report, streams.out)
        raise UsageError(result.failure)
    colour = is_terminal(streams.out) and not os.getenv("NO_COLOR")
    output = RENDERERS[arguments.format](result, colour)
    write([*output.asides, *(inert(f"{PROGRAM}: {line}") for line in result.warnings)], streams.err)
    write(output.report, streams.out)
    return Exit.FINDINGS if result.findings else Exit.CLEAN


def _schema(arguments: Namespace, streams: Streams) -> Exit:
    from .schemas import schema_files, stale_files, write_files  # Imports pydantic.

    files = schema_files(arguments.folder, arguments.model, arguments.mode, arguments.serde)
    total = count(len(files), "schema file")
    if not arguments.check:
        write_files(files)
        write([f"Wrote {total}."], streams.out)
        return Exit.CLEAN
    stale = stale_files(files)
    state = f"{len(stale)} to write; run again without --check" if stale else "up to date"
    write([*map(inert, stale), f"Checked {total}: {state}."], streams.out)
    return Exit.FINDINGS if stale else Exit.CLEAN


def _version(arguments: Namespace, streams: Streams) -> Exit:
    if not arguments.version:
        raise UsageError(f"give a command, check or schema; see {PROGRAM} --help")
    from importlib.metadata import version  # Slow to import.

    write([f"{PROGRAM} {version(PROGRAM)}"], streams.out)
    return Exit.CLEAN
