"""The arguments, the two commands and their exit codes."""

import gc
import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import redirect_stdout
from enum import IntEnum
from pathlib import Path
from typing import NoReturn

from .._checker.plan import plan_for_arguments, plan_for_settings
from .._checker.run import check
from .._checker.settings import load_settings, rules_from_arguments
from .._display import count, inert, painted, unpainted
from .._enums import TYPES
from .._findings import UsageError
from .._registry import DIALECTS
from .._spelling import either
from .renderers import RENDERERS
from .streams import has_colour, write

_PROGRAM = "layermodes"


class Exit(IntEnum):
    CLEAN = 0
    FINDINGS = 1
    USAGE = 2
    INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # Documents have no cycles, and searching large ones for some takes as long as reading them.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = _parse(sys.argv[1:] if argv is None else argv)
        code: Exit = arguments.run(arguments)
    except (UsageError, OSError) as error:
        write([f"{_PROGRAM}: {inert(str(error))}"], sys.stderr)
        code = Exit.USAGE
    except KeyboardInterrupt:
        code = Exit.INTERRUPTED
    return code.value


def _check(arguments: Namespace) -> Exit:
    with redirect_stdout(sys.stderr):  # What a user's model prints must stay out of the report.
        if rules := rules_from_arguments(arguments.at, arguments.model):
            plan = plan_for_arguments(arguments.paths, rules)
        else:
            plan = plan_for_settings(arguments.paths, load_settings())
        tally = check(plan, verbose=arguments.verbose)
    output = RENDERERS[arguments.format](tally, painted if has_colour(sys.stdout) else unpainted)
    write(output.asides, sys.stderr)
    write(output.report, sys.stdout)
    return Exit.FINDINGS if tally.findings else Exit.CLEAN


def _schema(arguments: Namespace) -> Exit:
    from .schemas import schema_files, stale_files, write_files  # Imports pydantic.

    files = schema_files(arguments.folder, arguments.model)
    total = count(len(files), "schema file")
    if not arguments.check:
        write_files(files)
        write([f"Wrote {total}."], sys.stdout)
        return Exit.CLEAN
    stale = stale_files(files)
    verdict = f"{len(stale)} to write; run again without --check" if stale else "up to date"
    write([*map(inert, stale), f"Checked {total}: {verdict}."], sys.stdout)
    return Exit.FINDINGS if stale else Exit.CLEAN


def _version(arguments: Namespace) -> Exit:
    if not arguments.version:
        raise UsageError(f"give a command, check or schema; see {_PROGRAM} --help")
    from importlib.metadata import version  # Slow to import.

    write([f"{_PROGRAM} {version(_PROGRAM)}"], sys.stdout)
    return Exit.CLEAN


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")

    def print_help(self, file: object = None) -> None:
        write(self.format_help().splitlines(), sys.stdout)


def _parse(argv: Sequence[str]) -> Namespace:
    parser = _Parser(_PROGRAM, description="Check the modes in model configs.", allow_abbrev=False)
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.set_defaults(run=_version)
    commands = parser.add_subparsers(title="commands")

    check = commands.add_parser(
        "check",
        help="check JSON, YAML and TOML files",
        description="Check JSON, YAML and TOML files. Without --at or --model, the rules are "
        "the [[tool.layermodes.rules]] of the nearest pyproject.toml.",
        epilog="Exit codes: 0 clean, 1 findings, 2 wrong usage or settings.",
        allow_abbrev=False,
    )
    check.set_defaults(run=_check)
    check.add_argument(
        "paths", nargs="*", metavar="FILE|DIR", help="default: every file that the rules name"
    )
    check.add_argument(
        "--at",
        action="append",
        default=[],
        metavar="PATH=TYPE[:DIALECT]",
        help=f"check the values at a JSONPath. TYPE is {either(TYPES)}. "
        f"DIALECT is {either([*DIALECTS, 'module:NAME'])}; the default is serde's form",
    )
    check.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="module:Class",
        help="check each document against a pydantic model or a dataclass",
    )
    check.add_argument("--format", choices=RENDERERS, default="text", help="default: text")
    check.add_argument(
        "-v", "--verbose", action="store_true", help="list each value with its meaning"
    )

    schema = commands.add_parser("schema", help="write JSON Schema files", allow_abbrev=False)
    schema.set_defaults(run=_schema)
    schema.add_argument("folder", type=Path, metavar="DIR", help="where the files go")
    schema.add_argument("--model", metavar="module:Class", help="write this model's schema alone")
    schema.add_argument(
        "--check", action="store_true", help="write nothing; fail on a stale or missing file"
    )

    # Only a parser without subcommands can take files both before and after an option.
    if argv and argv[0] == "check" and "--" not in argv:
        return check.parse_intermixed_args(argv[1:])
    return parser.parse_args(argv)
