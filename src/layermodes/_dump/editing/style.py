"""Writes new values for a YAML or JSON text, in the style that the text already has."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..._formats import yaml

_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d[\d.:Z+-]*)?")
_JSON_INDENT = re.compile(r"\n([ \t]*)\S")
# A key with nothing after it, and the start of the next line that is no comment.
_NESTING = re.compile(r"^([ -]*)_+: *(?:[&#].*)?\n(?: *(?:#.*)?\n)*+( *)(-|_)", re.MULTILINE)


def is_filled(value: object) -> bool:
    return type(value) in (dict, list) and bool(value)


class JsonStyle:
    def __init__(self, text: str) -> None:
        indented = _JSON_INDENT.search(text.strip()[:-1])
        self._indent = indented[1] if indented else "  "

    def flow(self, value: object, margin: str | None = None, like: str = "") -> str:
        """Write a value on one line, or on several if it is given their `margin`."""
        text = json.dumps(
            value, ensure_ascii=False, indent=None if margin is None else self._indent
        )
        return text.replace("\n", f"\n{margin}")


class YamlStyle:
    def __init__(self, outline: str) -> None:
        indents: dict[str, int] = {}
        for key, child, kind in _NESTING.findall(outline):
            if len(child) > len(key) or (kind == "-" and len(child) == len(key)):
                indents.setdefault(kind, len(child) - len(key))
        self._indents: dict[type, int] = {dict: indents.get("_", 2), list: indents.get("-", 0)}

    def flow(self, value: object, margin: str | None = None, like: str = "") -> str:
        """Write a value as it may be inside brackets. Text gets the quotes that `like` has."""
        return self._scalar(value, like) or yaml.write([value], default_flow_style=True)[1:-2]

    def inline(self, value: object, like: str = "") -> str:
        """Write a value on one line, outside any brackets."""
        if type(value) in (dict, list):
            return self.flow(value)
        return self._scalar(value, like) or yaml.write([value])[2:-1]

    def block(self, collection: Any, margin: int) -> str:
        """Write a collection on several lines, with a margin before all but the first."""
        return f"\n{' ' * margin}".join(self._lines(collection))

    def indent_of(self, collection: object) -> int:
        """Return how much further in than its key a collection is."""
        return self._indents[type(collection)]

    def _lines(self, collection: Any) -> Iterator[str]:
        is_list = type(collection) is list
        for key, value in enumerate(collection) if is_list else collection.items():
            lead = "-" if is_list else f"{self.inline(key)}:"
            if not is_filled(value):
                yield f"{lead} {self.inline(value)}"
            elif is_list:
                first, *others = self._lines(value)
                yield from (f"- {first}", *(f"  {line}" for line in others))
            else:
                yield lead
                yield from (" " * self.indent_of(value) + line for line in self._lines(value))

    def _scalar(self, value: object, like: str) -> str | None:
        if not isinstance(value, str):
            return None
        if _TIMESTAMP.fullmatch(like) and _TIMESTAMP.fullmatch(value):
            return value  # Other programs read a date only without quotes.
        if like.startswith("'") and value.isprintable():
            return "'{}'".format(value.replace("'", "''"))
        return yaml.write(value, default_style='"')[:-1] if like.startswith(("'", '"')) else None
