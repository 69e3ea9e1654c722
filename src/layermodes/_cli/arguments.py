"""Defines the commands and their flags."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from .._findings.finding import UsageError
from .._types.enums import TYPES
from .._types.spelling import either
from ..dialects import DIALECTS
from .renderers import RENDERERS

PROGRAM = "layermodes"


class Help(Exception):
    """Carries the text that `--help` asks for."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")

    def print_help(self, file: object = None) -> None:
        raise Help(self.format_help())


def parse_arguments(argv: Sequence[str]) -> Namespace:
    parser = _Parser(PROGRAM, description="Check the modes in model configs.", allow_abbrev=False)
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.set_defaults(command=None)
    commands = parser.add_subparsers(title="commands")
    check = commands.add_parser("check", help="check config files", allow_abbrev=False)
    _define_check(check)
    _define_schema(
        commands.add_parser("schema", help="write JSON Schema files", allow_abbrev=False)
    )

    # Only a parser without subcommands can take files both before and after an option.
    if argv and argv[0] == "check" and "--" not in argv:
        return check.parse_intermixed_args(argv[1:])
    return parser.parse_args(argv)


def _define_check(parser: ArgumentParser) -> None:
    def add_list(flag: str, metavar: str, help: str, nargs: int | None = None) -> None:
        parser.add_argument(
            flag, action="append", default=[], nargs=nargs, metavar=metavar, help=help
        )

    parser.set_defaults(command="check")
    parser.description = (
        "Check the modes in JSON, YAML, TOML, Python and ONNX files. With no rules, from --at, "
        "--model or pyproject.toml, it finds the configs of well-known frameworks by itself."
    )
    parser.epilog = "Exit codes: 0 clean, 1 findings, 2 wrong usage or nothing to check."
    parser.add_argument("paths", nargs="*", metavar="FILE|DIR", help="default: the whole project")
    add_list(
        "--at",
        "PATH=TYPE[:DIALECT]",
        f"check the values at a JSONPath. TYPE is {either(TYPES)}. "
        f"DIALECT is {either([*DIALECTS, 'module:NAME'])}; the default is serde's form",
    )
    add_list("--model", "module:Class", "check each document against a model or a dataclass")
    _add_serde(parser)
    add_list("--only", "MODE,...", "the modes that your runtime has, as in Nearest,Bilinear")
    add_list(
        "--same",
        "SIDE",
        "hold two sides of a model to the same mode. Each is $.path, FILE or FILE:$.path",
        nargs=2,
    )
    parser.add_argument(
        "--strict",
        action="store_true",
        help="with --same, also report sides that cannot be compared, or whose backends differ",
    )
    add_list("--ignore", "CODE,...", "do not report the findings with these codes")
    add_list("--exclude", "PATTERN", "leave files out, in the syntax of .gitignore")
    parser.add_argument("--config", metavar="FILE", help="read [tool.layermodes] from this file")
    parser.add_argument("--format", choices=RENDERERS, default="text", help="default: text")
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="list each value with its meaning"
    )


def _define_schema(parser: ArgumentParser) -> None:
    parser.set_defaults(command="schema")
    parser.add_argument("folder", metavar="DIR", help="where the files go")
    parser.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="module:Class",
        help="write this model's schema, and not those of the types; may be given several times",
    )
    _add_serde(parser)
    parser.add_argument(
        "--mode",
        choices=["validation", "serialization"],
        default="validation",
        help="describe what is read (the default), or what is written, for code generators",
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail on a stale or missing file"
    )


def _add_serde(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--serde",
        action="store_true",
        help="with --model, give each mode serde's spelling, whatever its field's dialect",
    )
