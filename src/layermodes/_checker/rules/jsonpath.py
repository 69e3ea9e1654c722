"""Finds the values that a JSONPath selects."""

import re
from collections.abc import Sequence
from typing import Any

from ..._findings.finding import FullPath

_NAME = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|\.\.?([^\W\d]\w*)""")
_KEY_OR_WILDCARD = re.compile(r"\.([A-Za-z_]\w*)|\.\*|\[\*\]", re.ASCII)


class JsonPath:
    """Finds the values at a path.

    Most paths have only keys and wildcards, as `$.layers[*].mode` has. We follow those ourselves,
    because importing and running the library takes nearly half of a check's time.
    """

    def __init__(self, text: str) -> None:
        """Compile a path, whose leading `$.` may be left out. Raises `UsageError`."""
        if not text.startswith("$"):
            text = ("$" if text.startswith(("[", "..")) else "$.") + text
        self.text = text
        self.names = ["".join(quotings) for quotings in _NAME.findall(text)]
        """The keys in the path, and the strings in its filters."""
        self._keys = _KEY_OR_WILDCARD.findall(text)  # A wildcard gives "".
        self._query = None
        if _KEY_OR_WILDCARD.sub("", text) != "$":
            from .jsonpath_query import compile_query

            self._query = compile_query(text)

    def __reduce__(self) -> tuple[object, ...]:
        return JsonPath, (self.text,)  # For a worker process. The library's query may not pickle.

    def find(self, documents: Sequence[Any]) -> list[tuple[FullPath, Any]]:
        """Return the path and the value of each match."""
        found: list[tuple[FullPath, Any]] = [((at,), root) for at, root in enumerate(documents)]
        if self._query:
            nodes = ((top, node) for top, root in found for node in self._query.finditer(root))
            return [((*top, *node.location), node.value) for top, node in nodes]
        for key in self._keys:
            found = _under(key, found) if key else _children(found)
        return found


def _under(key: str, found: list[tuple[FullPath, Any]]) -> list[tuple[FullPath, Any]]:
    return [((*path, key), data[key]) for path, data in found if type(data) is dict and key in data]


def _children(found: list[tuple[FullPath, Any]]) -> list[tuple[FullPath, Any]]:
    return [
        ((*path, key), value)
        for path, data in found
        if type(data) in (dict, list)
        for key, value in (data.items() if type(data) is dict else enumerate(data))
    ]
