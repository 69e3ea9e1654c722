"""Makes pydantic's adapter for a type, and keeps it, since that is slow."""

import builtins
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, NewType, TypeVar, get_args

from pydantic import TypeAdapter

T = TypeVar("T")


class PerType(Generic[T]):
    """Keeps what a function has made for each of the latest types."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make = make
        self._cached = lru_cache(maxsize=256)(lambda type, *_: make(type))
        self.clear = self._cached.cache_clear

    def get(self, type: object) -> T:
        if isinstance(type, builtins.type):  # Most are classes, and `repr` is slow.
            return self._cached(type, validator_of(type))
        try:
            hash(type)
        except TypeError:  # As for `Annotated[int, []]`.
            return self._make(type)
        # `A | B` equals `B | A`, but reads an input that fits both as `A`. Their reprs differ.
        return self._cached(type, repr(type), validator_of(type))


def validator_of(type: object) -> object:
    """Return a model's validator, which is another object once the model is rebuilt."""
    return getattr(type, "__pydantic_validator__", None)


def new_adapter(type: Any) -> TypeAdapter[Any]:
    """Make an adapter that is strict, except inside a class that has settings of its own."""
    # pydantic refuses a config for a dataclass or a model, but not for a new name of one.
    renamed = NewType("renamed", type)  # type: ignore[valid-newtype]
    title = repr(type) if get_args(type) else getattr(type, "__name__", repr(type))
    return TypeAdapter(renamed, config={"strict": True, "title": title})


adapter_for = PerType(new_adapter).get
