"""Writes new keys, values and tables for a TOML text."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.documents import ROOT, rebuilt
from ..._formats.toml import DATE_OR_TIME
from ..draft import Moment
from ..refusals import Reason, Refusal, lossy
from .floats import float_like

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f]")


def new_toml(data: object) -> str:
    """Write a whole document."""
    if not isinstance(data, dict):
        cause = f"a TOML file holds a mapping, not a value of type {type(data).__name__}"
        raise Refusal(Reason.LOSSY, cause)
    return _render(_as_toml(data, ROOT))


def has_headers(value: object) -> bool:
    """Tell whether a new file would have a value as a table, or as an array of tables."""
    if type(value) is list:
        return bool(value) and all(type(item) is dict for item in value)
    return type(value) is dict


def dotted(keys: Iterable[Any]) -> str:
    return ".".join(_render({key: 0}).removesuffix(" = 0\n") for key in keys)


def pair(path: FullPath, holder: FullPath, value: Any) -> str:
    """Write a key and its value, as the table at `holder` would have them."""
    return f"{dotted(path[len(holder) :])} = {inline(value, path)}"


def inline(value: Any, path: FullPath, like: str = "") -> str:
    """Write a value in place of the text `like`, and in its style."""
    if text := float_like(value, like):
        return text
    if isinstance(value, str):
        if text := _quoted_like(value, like):
            return text
        if DATE_OR_TIME.match(like):  # What was bare stays bare, and what was quoted stays quoted.
            value = Moment(value)
        elif like.startswith(("'", '"')):
            value = str(value)
    # An array that also holds a number is never given headers.
    return _render({"a": [0, _as_toml(value, path)]}).removeprefix("a = [0, ").removesuffix("]\n")


def tables(value: Any, path: FullPath) -> str:
    """Write a value with headers, as a new file has it."""
    document = _as_toml(value, path)
    if isinstance(path[-1], int):  # It is one item of an array of tables.
        document = [document]
    for key in reversed(path):
        if isinstance(key, str):  # A header goes on in the last item of each array.
            document = {key: document}
    return _render(document)


def _render(table: dict[str, Any]) -> str:
    """Write a table that has only TOML's own types."""
    import tomlrt  # It is slow to import.

    try:
        return tomlrt.dumps(table)
    except Exception as error:  # Its message may quote a secret.
        raise Refusal(Reason.LOSSY, f"tomlrt cannot write it ({type(error).__name__})") from None


def _as_toml(data: Any, path: FullPath) -> Any:
    """Copy the data at a path with TOML's own dates and times."""

    def change(at: FullPath, value: Any) -> object:
        if value is None:
            raise lossy(at, "is null, which TOML lacks; save YAML or JSON")
        if type(value) is Moment:
            for kind in (date, time, datetime):
                with suppress(ValueError):
                    if (moment := kind.fromisoformat(value)).isoformat() == value:
                        return moment
        return str(value) if isinstance(value, str) else value

    return rebuilt(data, change, path)


def _quoted_like(value: str, like: str) -> str | None:
    """Write a text between the quotes of a literal or a multi-line string, if it fits there."""
    if _CONTROL.search(value):
        return None
    quotes = like[:3]
    if quotes not in ("'''", '"""'):
        is_literal = like.startswith("'") and "'" not in value and "\n" not in value
        return f"'{value}'" if is_literal else None

    if quotes == "'''" and quotes in value:
        quotes = '"""'
    if quotes == '"""':
        value = value.replace("\\", "\\\\").replace(quotes, '""\\"')
    # A line break directly after the quotes is no part of the text.
    if like.startswith("\n", 3) or value.startswith("\n"):
        value = f"\n{value}"
    return quotes + value + quotes
