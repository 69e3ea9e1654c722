"""Converts other libraries' objects to the plain values that a table holds."""

import json
import operator
from enum import Enum
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeGuard

Value = int | str

CLIP = 80
"""The most characters of a user's value that a message shows, or that a hint goes by."""


class Wrapper:
    """Marks the models that wrap one member, for code that must not import pydantic."""

    __slots__ = ()
    if TYPE_CHECKING:
        root: Any


def is_value(value: object) -> TypeGuard[Value]:
    """Tell whether a value is exactly an `int` or a `str`. `True` and `1.0` also equal 1."""
    return type(value) is int or type(value) is str


def plain(value: Any) -> Any:
    """Unwrap a subclass of `int` or `str`, as tomlkit, ruamel.yaml and numpy make them."""
    if isinstance(value, Enum) or _is_boolean(value):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    # numpy counts a span of time as `Integral`, but gives it no `__index__`.
    if isinstance(value, Integral) and hasattr(value, "__index__"):
        return operator.index(value)
    return value


def set_order(item: object) -> tuple[int, Any]:
    """Give the key by which the JSON of a set's items is sorted: numbers, texts, then the rest."""
    if isinstance(item, int | float) and item == item:  # NaN has no order.
        return 0, item
    return (1, item) if isinstance(item, str) else (2, repr(item))


def class_name(value: object) -> str:
    """Name a value's package and class, as in `PIL.Resampling`. The modules between may move."""
    return f"{type(value).__module__.partition('.')[0]}.{type(value).__name__}"


def describe(value: object) -> str:
    """Describe a value of the wrong type, in words that name the type."""
    if isinstance(value, Enum):
        modules = [part for part in type(value).__module__.split(".") if not part.startswith("_")]
        return ".".join([*modules, type(value).__name__, value.name or str(value.value)])
    if _is_boolean(value):
        return f"the boolean {json.dumps(bool(value))}"
    if isinstance(value, str):
        return f"the text {json.dumps(value[:CLIP])}"
    if isinstance(value, int):
        return f"the number {value}" if abs(value) < 10**CLIP else "a number"
    if isinstance(value, float):
        return f"the float {value}"
    if value is None:
        return "null"
    return f"a value of type {class_name(value).removeprefix('builtins.')}"


def _is_boolean(value: object) -> bool:
    """Tell whether a value is a boolean. ruamel.yaml's `ScalarBoolean` is an `int` but by name."""
    return "bool" in type(value).__name__.lower() and not isinstance(value, str)
