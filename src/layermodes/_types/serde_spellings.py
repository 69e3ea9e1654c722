"""Defines serde's own spellings. They read a little more than their tables hold."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from . import lazy_pydantic as core
from .spelling import INVALID, MESSAGES, M, Spelling, choice, either, enumeration
from .values import Value, plain

if TYPE_CHECKING:
    from pydantic import GetJsonSchemaHandler


class Integer(NamedTuple):
    """A Rust integer type, with its Objective-C type encoding."""

    name: str
    encoding: str
    values: range


class _SerdeSpelling(Spelling[M]):
    def __init__(self, type: type[M], modes: Iterable[M]) -> None:
        super().__init__(type, {member: [member.value] for member in modes})

    def title(self) -> str:
        return self.type.__name__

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
        if type(value) is self.type:
            return value
        if type(value) is not int:
            value = int(value.root) if self._is_wrapped(value) else plain(value)
        if type(value) is int and value in self.inner.values:
            return self.type(value)
        raise self._invalid(value)

    def write(self, member: Any) -> Any:
        return (member if type(member) is self.type else self._read_to_write(member))._value_

    def key_schema(self) -> dict[str, Any]:
        sign = "-?" if self.inner.values[0] < 0 else ""
        return {"pattern": f"^(0|{sign}[1-9][0-9]*)$"}

    def _expected(self) -> str:
        return either([*map(self.show, self.table), f"any other {self.inner.name}"])

    def _json_validator(self) -> "core.CoreSchema":
        number = core.custom_error_schema(core.int_schema(strict=True), **self._one_error())
        return core.no_info_after_validator_function(_Named(self).__getitem__, number)

    def _written(self) -> "core.CoreSchema":
        return core.int_schema()

    def _constraints(self) -> dict[str, Any]:
        unnamed = {"title": "Unnamed", "description": f"Any other {self.inner.name}."}
        named = [choice(member.value, member) for member in self.type]
        bounds = {"minimum": self.inner.values[0], "maximum": self.inner.values[-1]}
        return {"type": "integer", **bounds, "anyOf": [*named, unnamed]}

    def _output_schema(self, title: str, handler: "GetJsonSchemaHandler") -> dict[str, Any]:
        """Give the constants a definition of their own, which generators make into an enum."""
        number = core.int_schema(ge=self.inner.values[0], le=self.inner.values[-1])
        schema = handler(
            core.union_schema([core.any_schema(ref=f"layermodes.{title}Named"), number])
        )
        named = enumeration(f"{title}Named", {member.value: member for member in self.type})
        handler.resolve_ref_schema(schema["anyOf"][0]).update(named)
        return {"title": title, **schema}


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
        return member if type(member) is self.type else self._read_to_write(member)

    def _json_validator(self) -> "core.CoreSchema":
        name = core.enum_schema(self.type, list(self.type), sub_type="str", strict=True)
        forms: list[Any] = [name, super()._json_validator()]
        return core.union_schema(forms, mode="left_to_right", **self._one_error())

    def _written(self) -> "core.CoreSchema":
        return core.str_schema()

    def _constraints(self) -> dict[str, Any]:
        tagged = {
            "title": "Tagged form",
            "description": 'serde also reads {"Name": null}, and never writes it.',
            "type": "object",
            "minProperties": 1,
            "maxProperties": 1,
            "propertyNames": self.key_schema(),
            "additionalProperties": {"type": "null"},
        }
        return {"anyOf": [*super()._constraints()["anyOf"], tagged]}


class _Named(dict[Value, M]):
    """Finds a named number without running Python code. Others are not kept, to bound memory."""

    def __init__(self, spelling: Spelling[M]) -> None:
        super().__init__({member.value: member for member in spelling.type})
        self._read = spelling.read

    def __missing__(self, number: int) -> M:
        return self._read(number)
