"""Combines the options of a run with the project's settings."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..._explain.likeness import choose
from ..._findings.finding import Code, UsageError
from ..._types.enum_bases import modes_of
from ..._types.enums import TYPES
from ..only import Only, parse_only
from ..pairs import Pair, parse_pair
from ..planning.gitignore import IgnoreList
from ..planning.tree import Tree
from ..rules.rule import Rule
from .pyproject import PYPROJECT, WRITE_A_RULE, nearest_pyproject, prefixed, read_table
from .references import References
from .rule_builder import RuleBuilder, tables_for_flags

if TYPE_CHECKING:
    from ..families.judge import Families


SERDE_NEEDS_A_MODEL = "--serde goes only with --model"


class Options(NamedTuple):
    """Holds the arguments of the command, or of `check`."""

    paths: Sequence[str]
    at: Sequence[str]
    models: Sequence[object]
    """Each is a type, or names one as `module:Class`."""
    serde: bool
    config: str | None
    only: Sequence[str]
    ignore: Sequence[str]
    exclude: Sequence[str]
    same: Sequence[Sequence[str]]
    strict: bool
    verbose: bool


class Settings(NamedTuple):
    tree: Tree
    file: str | None
    root: str
    """The folder that patterns start from."""
    project: str
    """The folder where families look, if no path is given."""
    from_arguments: bool
    rules: list[Rule]
    families: "Families | None"
    pairs: dict[Pair, bool]
    """Each pair, and whether it came from a flag."""
    strict: bool
    only: Only
    ignore: set[str]


def settings_for(options: Options, references: References) -> Settings:
    here = os.getcwd()
    from_arguments = bool(options.at or options.models)
    if from_arguments and options.config:
        raise UsageError("--at and --model take the place of settings, so leave out --config")
    if options.serde and not options.models:
        raise UsageError(SERDE_NEEDS_A_MODEL)
    file, table = (None, {}) if from_arguments else _find_table(options.config, here)
    root = os.path.dirname(file) if file else here

    with prefixed(file):
        ignore = _codes(table.get("ignore", []))
        _only(table.get("only", []))
        pairs = dict.fromkeys(map(parse_pair, table.get("same", [])), False)
        excluded = [IgnoreList.from_exclude(root, table["exclude"])] if table.get("exclude") else []
    ignore |= _codes(_split(options.ignore))
    pairs |= dict.fromkeys(map(parse_pair, options.same), True)
    only = _only([*table.get("only", []), *_split(options.only)])
    if options.exclude:  # On Windows, a shell completes a path with backslashes.
        patterns = [pattern.replace(os.sep, "/") for pattern in options.exclude]
        excluded.append(IgnoreList.from_exclude(here, patterns))

    needs_meanings = bool(options.verbose or only or pairs)
    build = RuleBuilder(references, root, only, ignore, needs_meanings).build
    from_flags = tables_for_flags(options.at, options.models, options.serde)
    rules = [build(rule, "the rule") for rule in from_flags]
    for number, rule in enumerate(table.get("rules", []), start=1):
        with prefixed(f"{file}: rule {number}"):
            rules.append(build(rule, f"rule {number}"))
    with prefixed(file):
        families = _families(table.get("families", not rules), needs_meanings)
    if not (rules or families):
        raise UsageError(f"{file} has no rules, and no families; {WRITE_A_RULE}")
    project = root if file and os.path.basename(file) == PYPROJECT else here
    tree = Tree(here, excluded)
    strict = options.strict or table.get("strict", False)
    return Settings(
        tree, file, root, project, from_arguments, rules, families, pairs, strict, only, ignore
    )


def _families(wanted: bool | list[str], finds_defaults: bool) -> "Families | None":
    if not wanted:
        return None
    from ..families.judge import Families
    from ..families.tables import FAMILIES  # A run with rules alone does not pay for the tables.

    names = list(FAMILIES) if wanted is True else wanted
    for name in names:
        choose("family", name, FAMILIES)
    return Families(names, finds_defaults)


def _find_table(config: str | None, here: str) -> tuple[str | None, dict[str, Any]]:
    file = nearest_pyproject(here) if config is None else os.path.abspath(config)
    if file and (table := read_table(file)) is not None:
        return file, table
    if config is not None:
        raise UsageError(f"{config} has no [tool.layermodes] table")
    return None, {}


def _split(arguments: Iterable[str]) -> list[str]:
    return [name.strip() for argument in arguments for name in argument.split(",")]


def _codes(names: Iterable[str]) -> set[str]:
    return {choose('code in "ignore"', name, {code.value: code for code in Code}) for name in names}


def _only(names: Iterable[str]) -> Only:
    return parse_only(names, (mode for type in TYPES.values() for mode in modes_of(type)))
