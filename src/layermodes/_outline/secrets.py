"""Decides what a message may quote, so that it shows no password."""

from collections.abc import Iterable, Set
from contextlib import suppress
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from pydantic import Secret, SecretBytes, SecretStr

from .._findings.finding import KeyPath

SECRETS = (Secret, SecretStr, SecretBytes)


class Secrecy(NamedTuple):
    """Says where the validation of one document may have met a secret."""

    in_type: bool
    """Whether the type has a secret, or hides its input. Any value may then be one."""
    in_environment: bool
    """Whether the type also reads values that are not in the file, as `BaseSettings` does."""
    from_tags: Set[KeyPath]
    """The paths of the values that a tag's function gave."""

    @property
    def is_anywhere(self) -> bool:
        """Tell whether there may be a secret. Any validator could then quote it."""
        return self.in_type or self.in_environment or bool(self.from_tags)

    def hides(self, path: KeyPath) -> bool:
        """Tell whether the value at a path may be a secret."""
        return self.in_type or self.is_from_a_tag(path)

    def is_from_a_tag(self, path: KeyPath) -> bool:
        return any(path[:length] in self.from_tags for length in range(len(path) + 1))


def is_settings(owner: object) -> bool:
    """Tell whether a class is a `BaseSettings`. We do not depend on its package."""
    return hasattr(owner, "settings_customise_sources")


def holds_a_secret(root: object, classes: Iterable[Any]) -> bool:
    """Tell whether a type, or a field of one of its `classes`, is annotated with a secret."""
    hints, seen = [root, *classes], set()
    for hint in hints:  # The list grows as we go.
        if id(hint) in seen:
            continue
        seen.add(id(hint))
        if isinstance(hint, type) and issubclass(hint, SECRETS):
            return True
        hints += (get_origin(hint), *get_args(hint), *_hints_inside(hint))
    return False


def _hints_inside(hint: Any) -> list[Any]:
    """Return the annotations of a class's fields, or what an alias or a `NewType` stands for."""
    if fields := getattr(hint, "__pydantic_fields__", None):
        return [field.annotation for field in fields.values()]
    if not isinstance(hint, type):
        return [getattr(hint, name, None) for name in ("__value__", "__supertype__", "__bound__")]
    with suppress(NameError, TypeError):
        return list(get_type_hints(hint).values())
    # An annotation names a class that is local to a function, and so is known only as text.
    annotations = list(getattr(hint, "__annotations__", {}).values())
    if "Secret" in str(annotations):
        return [Secret]
    return annotations
