"""Marks the classes that users import from `layermodes`."""

from typing import TypeVar

T = TypeVar("T", bound=type)


def public(cls: T) -> T:
    """Name the package as a class's module, so that its pickles still open if the class moves."""
    cls.__module__ = "layermodes"
    return cls
