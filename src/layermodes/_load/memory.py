"""Attaches a memory to a value, which lasts as long as the value does."""

import weakref
from enum import Enum
from typing import Any, Self

from pydantic import BaseModel

Memory = dict[str, Any]

_by_identity: dict[int, Memory] = {}


class _FieldsSet(set[str]):
    """Holds the names of a model's fields that were set, and carries the model's memory.

    This is our one use of pydantic's inner attributes. Every way to copy a model copies its
    `__pydantic_fields_set__`, and nothing else that does not show in its output or its `==`.
    """

    __slots__ = ("memory",)
    memory: Memory

    def __copy__(self) -> Self:
        copy = type(self)(self)
        copy.memory = self.memory
        return copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return set, (list(self),)

    def __repr__(self) -> str:
        return repr(set(self))


def memory_of(value: object) -> Memory | None:
    """Return a value's memory, if it has one. A model shares it with its copies."""
    if isinstance(value, BaseModel):
        return getattr(value.__pydantic_fields_set__, "memory", None)
    return _by_identity.get(id(value))


def give_a_memory(value: object) -> Memory:
    """Give a value an empty memory. A dict, a list or a member cannot keep it."""
    memory: Memory = {}
    if isinstance(value, BaseModel):
        carrier = _FieldsSet(value.__pydantic_fields_set__)
        carrier.memory = memory
        object.__setattr__(value, "__pydantic_fields_set__", carrier)
    elif type(value).__weakrefoffset__ and not isinstance(value, Enum):  # All loads share a member.
        weakref.finalize(value, _by_identity.pop, id(value), None)
        _by_identity[id(value)] = memory
    return memory
