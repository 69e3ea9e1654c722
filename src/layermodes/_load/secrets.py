"""Keeps a value that may be a password out of the messages about it."""

from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import Secret, SecretBytes, SecretStr
from pydantic_core import ErrorDetails, PydanticKnownError

from .._findings.finding import FullPath, Problem
from .._formats.documents import value_at
from .errors import PYDANTICS_OWN
from .unions import EXTRA, MISSING

SECRETS = (Secret, SecretStr, SecretBytes)

_QUOTING = ("error", "encoding_error", "tag")
"""The parts of an error's context that may quote the input."""


def holds_a_secret(root: object, classes: Iterable[Any]) -> bool:
    """Tell whether a type, or a field of one of its `classes`, is annotated with a secret."""
    hints, seen = [root, *classes], set()
    for hint in hints:
        if id(hint) in seen:
            continue
        seen.add(id(hint))
        if isinstance(hint, type) and issubclass(hint, SECRETS):
            return True
        hints += (get_origin(hint), *get_args(hint), *_inside(hint))
    return False


def _inside(hint: Any) -> list[Any]:
    """Return the annotations of a class's fields, or what an alias or a `NewType` stands for."""
    if fields := getattr(hint, "__pydantic_fields__", None):
        return [field.annotation for field in fields.values()]
    if not isinstance(hint, type):
        return [getattr(hint, name, None) for name in ("__value__", "__supertype__", "__bound__")]
    with suppress(NameError, TypeError):
        return list(get_type_hints(hint).values())
    # An annotation names a class that is local to a function, and so is known only as text.
    annotations = list(getattr(hint, "__annotations__", {}).values())
    return [Secret] if "Secret" in str(annotations) else annotations


def redacted(
    problems: Iterable[Problem], data: Any, secrets: Set[FullPath], *, keys_too: bool
) -> Iterator[Problem]:
    """Take the values out of each message that may quote what is at or below a secret path."""
    above = {path[:length] for path in secrets for length in range(len(path) + 1)}
    for problem in problems:
        path, error = problem.path, problem.error
        is_inside = any(path[:length] in secrets for length in range(len(path)))
        may_quote = is_inside or path in above or value_at(data, path) is not problem.value
        # A message about a key shows no value. But the key itself may be part of a secret.
        names_a_key = error and error["type"] in MISSING + EXTRA
        if error and may_quote and (not names_a_key or (is_inside and keys_too)):
            problem = problem._replace(message=_without_values(error), hint=None)
        yield problem


def _without_values(error: ErrorDetails) -> str:
    """Word an error with only pydantic's fixed text."""
    kind: Any = error["type"]
    context = {key: "..." if key in _QUOTING else one for key, one in error.get("ctx", {}).items()}
    if kind in PYDANTICS_OWN:
        with suppress(TypeError):  # A validator may use one of pydantic's names, with no context.
            return PydanticKnownError(kind, context or None).message()
    return f"a validator refuses the value ({kind}); its text is hidden, as it may quote a secret"
