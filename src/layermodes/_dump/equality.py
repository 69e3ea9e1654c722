"""Compares two values part by part, since a class's own `==` may leave a password out."""

import pickle
from collections import OrderedDict
from collections.abc import Set
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any

from pydantic import BaseModel

from .._formats.documents import ABSENT, SCALARS
from .._outline.parts import SEQUENCES, parts_of


def shape_of(value: object) -> type | None:
    """Return what two values must share to be compared part by part, or `None` for a leaf."""
    if isinstance(value, dict):
        return dict
    if isinstance(value, SEQUENCES):
        return list
    if isinstance(value, BaseModel) or (is_dataclass(value) and not isinstance(value, type)):
        return type(value)
    return None


def are_equal(first: Any, second: Any) -> bool:
    """Tell whether two values are the same in every part."""
    if first is second:
        return True
    if type(first) in SCALARS and type(second) in SCALARS:  # Most are, and this is quick.
        return bool(first == second or (first != first and second != second))  # NaN is NaN.
    if type(first) is type(second) and type(first) in (list, tuple):
        return len(first) == len(second) and all(map(are_equal, first, second))

    shape = shape_of(first)
    if shape is not shape_of(second):
        return False
    if shape is None and isinstance(first, Set) and isinstance(second, Set):
        twins = {item: item for item in second}
        return len(first) == len(second) and all(
            are_equal(item, twins.get(item, ABSENT)) for item in first
        )
    if shape is None:
        return _are_equal_leaves(first, second)
    firsts, seconds = dict(parts_of(first)), dict(parts_of(second))
    if firsts.keys() != seconds.keys():
        return False
    if isinstance(first, OrderedDict) and list(firsts) != list(seconds):
        return False
    return all(map(are_equal, firsts.values(), map(seconds.get, firsts)))


def _are_equal_leaves(first: Any, second: Any) -> bool:
    with suppress(Exception):  # Arrays of different sizes cannot be compared.
        if (first == second) is True:
            return True
    with suppress(Exception):  # An array's `==` gives an array, and many classes have no `==`.
        return type(first) is type(second) and pickle.dumps(first) == pickle.dumps(second)
    return False
