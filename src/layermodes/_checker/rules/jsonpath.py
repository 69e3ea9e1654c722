"""JSONPath, through what the library's two major versions share. Python 3.11 gets the first."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from jsonpath_rfc9535 import JSONPathEnvironment, JSONPathError

from ..._display import clip
from ..._findings import Path, UsageError
from ..._formats.limits import MAX_DEPTH

_ENVIRONMENT = JSONPathEnvironment()
_ENVIRONMENT.max_recursion_depth = MAX_DEPTH

_NAME = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|\.\.?([^\W\d]\w*)""")
# Only `match` and `search` have a second argument, which is their regular expression.
_STRING = re.compile(
    r"""(?P<comma>,\s*)?(?P<string>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?P<parenthesis>\s*\))?"""
)


class JsonPath:
    def __init__(self, text: str) -> None:
        """Compile a path, whose leading `$.` may be left out. Raises `UsageError`."""
        if not text.startswith("$"):
            text = ("$" if text.startswith(("[", "..")) else "$.") + text
        self.text = text
        self.names = ["".join(quotings) for quotings in _NAME.findall(text)]
        """The keys in the path, and the strings in its filters."""
        try:
            self._query = _ENVIRONMENT.compile(text)
        except (JSONPathError, ValueError, OverflowError, RecursionError) as error:
            reason = str(error).partition("\n")[0]
            if hyphenated := re.search(r"\.(\w+-[\w-]+)", text):
                reason = f"write .{hyphenated[1]} as ['{hyphenated[1]}']"
            raise UsageError(f"{clip(text)} is not a valid JSONPath: {reason}") from None
        for token in _STRING.finditer(text):
            if token["comma"] and token["parenthesis"] and not _is_usable(token["string"]):
                raise UsageError(
                    f"{clip(text)} has a regular expression that cannot be used: "
                    f"{clip(token['string'])}; write [0-9] for \\d, and avoid counts such as {{10}}"
                )

    def __reduce__(self) -> tuple[object, ...]:
        return JsonPath, (self.text,)  # For a worker process. The library's query may not pickle.

    def find(self, documents: Sequence[Any]) -> Iterator[tuple[Path, object]]:
        for index, document in enumerate(documents):
            for node in self._query.finditer(document):
                yield (index, *node.location), node.value


def _is_usable(literal: str) -> bool:
    """Tell whether a quoted regular expression is valid, by whether `x|` before it matches `x`.

    The library raises no error for a bad one, which just matches nothing.
    """
    return bool(_ENVIRONMENT.find(f"$[?match(@, {literal[0]}x|{literal[1:]})]", ["x"]))
