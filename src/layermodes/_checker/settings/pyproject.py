"""Reads `[tool.layermodes]`, and refuses a table that has the wrong shape."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..._explain.likeness import choose, is_typo_of
from ..._findings.display import show_position
from ..._findings.finding import UsageError, with_hint
from ..._formats import TOML, parse, read_bytes
from ..._formats.parsed_file import Unreadable
from ..planning.tree import and_above

PYPROJECT = "pyproject.toml"
_TOOL = "layermodes"
RULES = f"[[tool.{_TOOL}.rules]]"
WRITE_A_RULE = f"write a rule under {RULES} in {PYPROJECT}"


class _Kind(NamedTuple):
    """Says which types a setting may have, and for a list, which types its `items` may have."""

    description: str
    outer: tuple[type, ...]
    items: tuple[type, ...] = ()
    may_be_empty: bool = True

    def fits(self, value: Any) -> bool:
        items = value if isinstance(value, list) else []
        return type(value) in self.outer and all(type(item) in self.items for item in items)


_FLAG = _Kind("true or false", (bool,))
_TEXT = _Kind("a string", (str,), may_be_empty=False)
_TEXTS = _Kind("a list of strings", (list,), (str,))
_SOME_TEXTS = _TEXTS._replace(may_be_empty=False)

PROJECT_SETTINGS = {
    "exclude": _TEXTS,
    "families": _Kind("true, false or a list of names", (bool, list), (str,)),
    "ignore": _TEXTS,
    "only": _SOME_TEXTS,
    "rules": _Kind(f"tables, each under {RULES}", (list,), (dict,)),
    "same": _Kind('a list of pairs, as in [["$.a", "$.b"]]', (list,), (list,)),
    "strict": _FLAG,
}
_PATH_SETTINGS = {
    **dict.fromkeys(["at", "type", "dialect"], _TEXT),
    **dict.fromkeys(["each", "any_case"], _FLAG),
    "values": _Kind("a list of strings or integers", (list,), (str, int), may_be_empty=False),
    "only": _SOME_TEXTS,
}
RULE_SETTINGS = {
    "files": _SOME_TEXTS,
    **_PATH_SETTINGS,
    "model": _TEXT,
    "serde": _FLAG,
    "allow": _Kind("a list of strings, numbers or booleans", (list,), (str, int, float, bool)),
    "allow_kinds": _TEXTS,
    "optional": _FLAG,
}


def nearest_pyproject(here: str) -> str | None:
    files = (os.path.join(folder, PYPROJECT) for folder in and_above(here))
    return next(filter(os.path.isfile, files), None)


def read_table(file: str) -> dict[str, Any] | None:
    """Read `[tool.layermodes]` if the file has it, and check its shape."""
    try:
        documents = parse(read_bytes(file, TOML), TOML).documents
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from None
    except Unreadable as error:
        found = error.finding(file)
        position = show_position(file, found.line, found.column)
        raise UsageError(f"{position} {with_hint(found)}") from None

    tool = documents[0].get("tool") if documents else None
    if not isinstance(tool, dict):
        return None
    for name in tool.keys() - {_TOOL}:
        if name.lower() == _TOOL or is_typo_of(name.lower(), _TOOL):
            raise UsageError(f"{file} has [tool.{name}]; did you mean [tool.{_TOOL}]?")
    if _TOOL not in tool:
        return None
    table: dict[str, Any] = tool[_TOOL]
    with prefixed(file):
        _check_table(table, PROJECT_SETTINGS)
    for number, rule in enumerate(table.get("rules", []), start=1):
        with prefixed(f"{file}: rule {number}"):
            _check_rule(rule)
    return table


@contextmanager
def prefixed(source: str | None) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise UsageError(f"{source}: {error}") from None


def _check_table(table: object, kinds: dict[str, _Kind]) -> None:
    if not isinstance(table, dict):
        raise UsageError(f"start each rule with {RULES}")
    for key, value in table.items():
        kind = choose("setting", key, kinds)
        if not kind.fits(value):
            raise UsageError(f'"{key}" must be {kind.description}')
        if not (value or kind.may_be_empty):
            raise UsageError(f'"{key}" is empty')


def _check_rule(table: dict[str, Any]) -> None:
    # In TOML, a line at the end of the file belongs to the last rule.
    if strays := sorted(table.keys() & PROJECT_SETTINGS.keys() - RULE_SETTINGS.keys()):
        raise UsageError(f'"{strays[0]}" belongs under [tool.layermodes], above the rules')
    _check_table(table, RULE_SETTINGS)
    for key in ["files"] if "model" in table else ["files", "at", "type"]:
        if key not in table:
            raise UsageError(f'"{key}" is missing; a rule has files, and at and type or a model')
    if "model" in table and (keys := [key for key in _PATH_SETTINGS if key in table]):
        raise UsageError(f'"{keys[0]}" does not go with "model", which has its own annotations')
    if "serde" in table and "model" not in table:
        raise UsageError('"serde" goes only with "model"')
    if "values" in table and "dialect" in table:
        raise UsageError('"values" takes the place of "dialect", so leave out one of them')
    if "any_case" in table and "values" not in table:
        raise UsageError('"any_case" goes only with "values"')
