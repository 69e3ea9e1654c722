"""Rules, from the arguments or from `[[tool.layermodes.rules]]`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from .._display import show_position
from .._findings import UsageError, with_hint
from .._formats import parse, read_bytes
from .._formats.config import Unreadable
from .jsonpath import JsonPath
from .path_rule import PathRule
from .references import choose, find_model, find_spelling
from .rule import Rule

_TABLE = "[[tool.layermodes.rules]]"


class _Kind(NamedTuple):
    """What a setting may be. A list has the types of its `items`."""

    description: str
    outer: type
    items: tuple[type, ...] = ()

    def fits(self, value: Any) -> bool:
        items = value if isinstance(value, list) else []
        return type(value) is self.outer and all(type(item) in self.items for item in items)


_TEXT = _Kind("a string", str)
_TEXTS = _Kind("a list of strings", list, (str,))
_OUR_SETTINGS = {"rules": _Kind(f"tables, each under {_TABLE}", list, (dict,))}
_RULE_SETTINGS = {
    "files": _TEXTS,
    "at": _TEXT,
    "type": _TEXT,
    "dialect": _TEXT,
    "only": _TEXTS,
    "model": _TEXT,
    "allow": _Kind("a list of strings, numbers or booleans", list, (str, int, float, bool)),
    "optional": _Kind("true or false", bool),
}
_PATH_SETTINGS = ("at", "type", "dialect", "only")


class Settings(NamedTuple):
    file: Path
    rules: list[Rule]


def rules_from_arguments(ats: list[str], models: list[str]) -> list[Rule]:
    tables = [{"model": model} for model in dict.fromkeys(models)]
    for at in dict.fromkeys(ats):
        path, _, target = at.rpartition("=")
        if not path or not target or "]" in target:
            raise UsageError(f"--at takes PATH=TYPE[:DIALECT], as in resize=interpolation: {at}")
        type, colon, dialect = target.partition(":")
        tables.append({"at": path, "type": type} | ({"dialect": dialect} if colon else {}))
    return [_rule(table, Path.cwd()) for table in tables]


def load_settings() -> Settings:
    """Read the `pyproject.toml` in the current folder, or the nearest above it."""
    candidates = (folder / "pyproject.toml" for folder in (Path.cwd(), *Path.cwd().parents))
    file = next(filter(Path.is_file, candidates), None)
    if file is None:
        raise UsageError(f"no rules: give --at or --model, or put {_TABLE} in a pyproject.toml")
    try:
        documents = parse(read_bytes(str(file)), "toml").documents
    except Unreadable as error:
        found = error.finding(str(file))
        position = show_position(found.file, found.line, found.column)
        raise UsageError(f"{position} {with_hint(found)}") from None

    tool = documents[0].get("tool") if documents else None
    ours = tool.get("layermodes", {}) if isinstance(tool, dict) else {}
    with _prefixed(str(file)):
        _check_table(ours, _OUR_SETTINGS)
    rules = []
    for number, table in enumerate(ours.get("rules", []), start=1):
        with _prefixed(f"{file}: rule {number}"):
            _check_rule(table)
            rules.append(_rule(table, file.parent))
    if not rules:
        raise UsageError(f"no rules: give --at or --model, or put {_TABLE} in {file}")
    return Settings(file, rules)


@contextmanager
def _prefixed(where: str) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise UsageError(f"{where}: {error}") from None


def _check_table(table: object, kinds: dict[str, _Kind]) -> None:
    if not isinstance(table, dict):
        raise UsageError(f"start each rule with {_TABLE}")
    for key, value in table.items():
        kind = choose("setting", key, kinds)
        if not kind.fits(value):
            raise UsageError(f'"{key}" must be {kind.description}')
        if not value and kind in (_TEXT, _TEXTS):
            raise UsageError(f'"{key}" is empty')


def _check_rule(table: dict[str, Any]) -> None:
    _check_table(table, _RULE_SETTINGS)
    for key in ["files"] if "model" in table else ["files", "at", "type"]:
        if key not in table:
            raise UsageError(f'"{key}" is missing; a rule has files, and at and type or a model')
    for key in _PATH_SETTINGS if "model" in table else ():
        if key in table:
            raise UsageError(f'"{key}" does not go with "model", which has its own annotations')


def _rule(table: dict[str, Any], root: Path) -> Rule:
    shared = {key: table[key] for key in ("files", "allow", "optional", "only") if key in table}
    if "model" in table:
        from .model_rule import ModelRule  # Only a model needs pydantic, which is slow to import.

        return ModelRule(model=find_model(table["model"], root), name=table["model"], **shared)
    spelling = find_spelling(table["type"], table.get("dialect"), root)
    return PathRule(at=JsonPath(table["at"]), spelling=spelling, **shared)
