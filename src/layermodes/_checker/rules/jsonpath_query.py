"""Compiles a JSONPath with the library. It uses only what versions 1 and 2 of that share."""

import re

from jsonpath_rfc9535 import JSONPathEnvironment, JSONPathError, JSONPathQuery

from ..._findings.display import clip
from ..._findings.finding import UsageError
from ..._formats.limits import MAX_DEPTH

_ENVIRONMENT = JSONPathEnvironment()
_ENVIRONMENT.max_recursion_depth = MAX_DEPTH

# Only `match` and `search` have a second argument, which is their regular expression.
_STRING = re.compile(
    r"""(?P<comma>,\s*)?(?P<string>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?P<parenthesis>\s*\))?"""
)


def compile_query(text: str) -> JSONPathQuery:
    """Compile a JSONPath, or raise a `UsageError` that says what is wrong with it."""
    try:
        query = _ENVIRONMENT.compile(text)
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
    return query


def _is_usable(literal: str) -> bool:
    """Tell whether a quoted regular expression is valid, by whether `x|` before it matches `x`.

    The library raises no error for a bad one, which just matches nothing.
    """
    return bool(_ENVIRONMENT.find(f"$[?match(@, {literal[0]}x|{literal[1:]})]", ["x"]))
