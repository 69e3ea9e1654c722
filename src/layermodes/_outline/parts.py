"""Walks through a validated value, whether it is a model, a dataclass or a container."""

from collections import deque
from collections.abc import Iterable, Iterator, Set
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel, RootModel

from .._formats.documents import SCALARS
from .stand_in import StandIn

SEQUENCES = (list, tuple, deque)


def parts_of(value: object) -> Iterable[tuple[Any, object]]:
    """Return the fields or items of a value, each after its name, key or index."""
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, SEQUENCES):
        return enumerate(value)
    if isinstance(value, BaseModel):
        names = value.__pydantic_fields__  # `vars` also has what a cached property has stored.
        if vars(value).keys() == names.keys() and not value.model_extra:
            return vars(value).items()
        own = [(name, part) for name, part in vars(value).items() if name in names]
        return [*own, *(value.model_extra or {}).items()]
    if is_dataclass(value) and not isinstance(value, type):
        return [(field.name, getattr(value, field.name, None)) for field in fields(value)]
    return ()


def all_parts(root: object) -> Iterator[object]:
    """Yield a value and all that is in it, also in its sets and its private attributes."""
    values, seen = [root], set()
    for value in values:  # The list grows as we go.
        if id(value) in seen:
            continue
        seen.add(id(value))
        yield value
        if type(value) in SCALARS:  # Most are, and the tests below are slow.
            continue
        if type(value) is StandIn:  # To look into it would be to use it.
            continue
        values += (part for _, part in parts_of(value))
        if isinstance(value, Set):
            values += value
        elif isinstance(value, BaseModel) and value.__pydantic_private__:
            values += value.__pydantic_private__.values()


def unwrapped(value: Any) -> Any:
    """Return what a `RootModel` holds, and any other value as it is."""
    while RootModel in type(value).__mro__:  # pydantic's `isinstance` is slow.
        value = value.root
    return value


def as_segment(name: object) -> str | int:
    """Return how a path shows a part's name, key or index."""
    return name if type(name) is int else str(name)
