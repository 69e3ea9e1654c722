"""Defines the object that a model gets in place of a tagged value that we could not read."""

from typing import NoReturn, Self

from .._findings.finding import Problem


class StandIn:
    """Takes the place of a tagged value, and notes whether anything uses it.

    Our own code tests for one with `type(value) is StandIn`, since `isinstance` counts as a use.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.is_used = False

    def __getattr__(self, *_: object) -> NoReturn:
        self.is_used = True
        raise AttributeError("a tagged value was not read")

    __len__ = __iter__ = __getitem__ = __bool__ = __int__ = __float__ = __fspath__ = __getattr__

    @property  # type: ignore[misc]
    def __class__(self) -> type[Self]:
        """Notice `isinstance`, which looks here if an object's real class is not the one asked."""
        self.is_used = True
        return type(self)

    def __repr__(self) -> str:
        self.is_used = True
        return "<tagged>"

    def __eq__(self, other: object) -> bool:
        self.is_used = True
        return self is other

    def __hash__(self) -> int:
        self.is_used = True
        return id(self)

    def __deepcopy__(self, memo: object) -> Self:
        return self
