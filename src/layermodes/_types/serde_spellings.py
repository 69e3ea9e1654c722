"""Defines serde's own spellings. They read a little more than their tables hold."""

from collections.abc import Collection, Iterable
from contextvars import ContextVar
from typing import Any, NamedTuple

from . import lazy_pydantic as core
from .fields import mode_schema
from .spelling import INVALID, MESSAGES, M, Spelling, either
from .values import Value, plain

_MAX_EXACT_FLOAT = 2**53 - 1
"""FastAPI publishes a maximum as a float, which a larger integer would not survive."""

NO_MODES: ContextVar[set[Any]] = ContextVar("no_modes")
"""While this is set, it collects the numbers that serde reads but that name no mode.

A check reports those. To search every valid document for them would be slow.
"""


class Integer(NamedTuple):
    """A Rust integer type, with its Objective-C type encoding."""

    name: str
    encoding: str
    values: range


class _SerdeSpelling(Spelling[M]):
    def __init__(self, type: type[M], modes: Iterable[M]) -> None:
        super().__init__(type, {member: [member.value] for member in modes})

    def title(self) -> str:
        return super().title() if self.whole else self.type.__name__

    def _one_error(self) -> dict[str, Any]:
        """Return the arguments that make a core schema fail as `read` does."""
        return {
            "custom_error_type": INVALID,
            "custom_error_message": MESSAGES[INVALID],
            "custom_error_context": self.context,
        }


class NewtypeSpelling(_SerdeSpelling[M]):
    """serde's form of a newtype: any integer in range, named or not."""

    def __init__(self, type: type[M], modes: Iterable[M], inner: Integer) -> None:
        self.inner = inner
        super().__init__(type, modes)

    def read(self, value: Any) -> M:
        if type(value) is int and value in self.members:
            return self.members[value]
        if type(value) is self.type:
            return value
        if type(value) is not int:
            value = int(value.root) if self._is_wrapped(value) else plain(value)
        if type(value) is not int or value not in self.inner.values:
            raise self._invalid(value)
        member = self.type(value)
        if value not in self.members and (no_modes := NO_MODES.get(None)) is not None:
            no_modes.add(member)
        return member

    def write(self, member: Any) -> Any:
        return (member if type(member) is self.type else self.read_to_write(member))._value_

    def narrowed(self, members: Collection[M]) -> Spelling[M]:
        """Return a spelling that reads the numbers of these members, and no others."""
        in_order = sorted(members, key=lambda member: member.value)
        narrow = Spelling(self.type, {member: [member.value] for member in in_order})
        narrow.whole = self
        return narrow

    def _expected(self) -> str:
        return either([*map(self.show, self.table), f"any other {self.inner.name}"])

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> "core.CoreSchema":
        number = core.custom_error_schema(core.int_schema(strict=True), **self._one_error())
        from_json = core.no_info_after_validator_function(_Named(self).__getitem__, number)
        return mode_schema(self, self, from_json, core.int_schema())

    def _plain_constraints(self) -> dict[str, Any]:
        largest = min(self.inner.values[-1], _MAX_EXACT_FLOAT)
        return {"type": "integer", "minimum": self.inner.values[0], "maximum": largest}


class VariantSpelling(_SerdeSpelling[M]):
    """serde's form of a unit variant: its name, also read from `{"Name": null}`."""

    def read(self, value: Any) -> M:
        if isinstance(value, dict) and len(value) == 1:
            [(name, content)] = value.items()
            if content is None:
                value = name
        return super().read(value)

    def write(self, member: Any) -> Any:
        """Return the member itself, which is its own name. Looking that up would be slower."""
        if type(member) is self.type and not self.whole:
            return member
        return self.read_to_write(member)

    def narrowed(self, members: Collection[M]) -> Spelling[M]:
        if len(members) == len(self.table):
            return self
        narrow = VariantSpelling(self.type, [member for member in self.table if member in members])
        narrow.whole = self
        return narrow

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> "core.CoreSchema":
        name = core.enum_schema(self.type, list(self.type), sub_type="str", strict=True)
        forms: list[Any] = [name, core.no_info_plain_validator_function(self.read)]
        from_json = core.union_schema(forms, mode="left_to_right", **self._one_error())
        return mode_schema(self, self, from_json, core.str_schema())


class _Named(dict[Value, M]):
    """Finds a named number without running Python code. Others are not kept, to bound memory."""

    def __init__(self, spelling: Spelling[M]) -> None:
        super().__init__({member.value: member for member in spelling.type})
        self._read = spelling.read

    def __missing__(self, number: int) -> M:
        return self._read(number)
