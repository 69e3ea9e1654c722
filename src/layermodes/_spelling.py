"""A spelling is how one type is written: a table, with its reader, writer and schemas.

`Spelling` itself is the plain table that a dialect has for each type. Its two subclasses
are serde's forms, which read a little more than their tables hold.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from pydantic_core import CoreSchema, PydanticCustomError, core_schema

if TYPE_CHECKING:
    from pydantic import GetJsonSchemaHandler

Value = int | str
M = TypeVar("M", bound=Enum)

INVALID = "invalid_mode"
UNSUPPORTED = "unsupported_mode"
UNSPELLABLE = "unspellable_mode"

MESSAGES = {
    INVALID: "Input should be {expected}",
    UNSUPPORTED: "{value} is valid in {dialect}, but has no equivalent in {type}",
    UNSPELLABLE: "{value} has no spelling in {dialect}, which has {expected}",
}

_METADATA_KEY = "layermodes"

quote = json.JSONEncoder(ensure_ascii=False).encode


class Integer(NamedTuple):
    """A Rust integer type, with its Objective-C type encoding."""

    name: str
    encoding: str
    values: range


def is_value(value: object) -> bool:
    """Go by the exact type: `True`, `1.0` and another enum's member all equal 1."""
    return type(value) is int or type(value) is str


def either(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def name_of(member: Enum) -> str:
    return member.name or repr(member)


def spelling_in(schema: Mapping[str, Any]) -> "Spelling[Any] | None":
    """The spelling that made this core schema, if one did."""
    spelling: Spelling[Any] | None = schema.get("metadata", {}).get(_METADATA_KEY)
    return spelling


class Spelling(Generic[M]):
    """Reads every value in its table, and writes the first that a member has."""

    def __init__(
        self,
        type: type[M],
        table: Mapping[M, Sequence[Value]],
        dialect: str = "serde",
        unsupported: Iterable[Value] = (),
    ) -> None:
        self.type = type
        self.table = {member: tuple(values) for member, values in table.items()}
        self.dialect = dialect
        self.unsupported = frozenset(unsupported)
        self.members = {value: member for member, values in table.items() for value in values}
        self.context = {"type": type.__name__, "dialect": dialect, "expected": self._expected()}

    def read(self, value: Any) -> M:
        if type(value) is self.type:
            if value not in self.table:
                raise self._error(UNSPELLABLE, value=name_of(value))
            return value
        if is_value(value):
            if value in self.members:
                return self.members[value]
            if value in self.unsupported:
                raise self._error(UNSUPPORTED, value=quote(value))
        raise self._error(INVALID)

    def write(self, member: M) -> Value:
        # pydantic does not validate defaults, so this may be a spelling and not yet a member.
        return self.table[self.read(member)][0]

    def show(self, member: M) -> str:
        """What to write for a member, for people: `"bicubic"`, or `3 (Bicubic)`."""
        value = self.table[member][0]
        return quote(value) if isinstance(value, str) else f"{value} ({name_of(member)})"

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        # The fast JSON readers would take bytes or another enum's member from Python.
        python_reader = core_schema.no_info_plain_validator_function(self.read)
        reader = core_schema.json_or_python_schema(self._json_reader(), python_reader)
        # `Field(strict=True)` raises on a schema that has no notion of strictness.
        return core_schema.lax_or_strict_schema(
            reader,
            reader,
            ref=f"layermodes.{self._definition_name()}:{id(self)}",
            serialization=self._writer(),
            metadata={_METADATA_KEY: self},
        )

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: "GetJsonSchemaHandler"
    ) -> dict[str, Any]:
        summary = (self.type.__doc__ or "").partition("\n")[0]
        return {
            "title": self._title(),
            "description": f"{summary} As {self.dialect} spells it.".lstrip(),
            **self._constraints(reading=handler.mode == "validation"),
        }

    def key_schema(self) -> dict[str, Any]:
        """The JSON Schema of a map key, which is text even where the value is a number."""
        return {"enum": [str(value) for value in self.members]}

    def _error(self, code: str, **details: str) -> PydanticCustomError:
        return PydanticCustomError(code, MESSAGES[code], self.context | details)

    def _expected(self) -> str:
        return either(map(self.show, self.table))

    def _title(self) -> str:
        return f"{self.type.__name__} ({self.dialect})"

    def _definition_name(self) -> str:
        return re.sub(r"\W+", "_", self._title()).strip("_")

    def _json_reader(self) -> CoreSchema:
        texts = [value for value in self.members if isinstance(value, str)]
        if len(texts) == len(self.members):
            return core_schema.no_info_plain_validator_function(self.read)
        # A number is quoted when it is a map key, and only `int_schema` can tell that it is one.
        forms: list[Any] = [core_schema.literal_schema(texts)] if texts else []
        forms += [core_schema.int_schema(strict=True), core_schema.any_schema()]
        return core_schema.no_info_after_validator_function(
            self.read, core_schema.union_schema(forms, mode="left_to_right")
        )

    def _writer(self) -> core_schema.SerSchema:
        # Python mode keeps members, or OpenCV's 2 could be read again as Pillow's.
        return core_schema.plain_serializer_function_ser_schema(self.write, when_used="json")

    def _constraints(self, *, reading: bool) -> dict[str, Any]:
        choices = {
            value: _choice(value, member)
            for member, values in self.table.items()
            for value in (values if reading else values[:1])
        }
        types = {"string" if isinstance(value, str) else "integer" for value in choices}
        # Code generators and API explorers read `enum`; editors take descriptions from `anyOf`.
        constraints = {"enum": list(choices), "anyOf": list(choices.values())}
        return {"type": types.pop(), **constraints} if len(types) == 1 else constraints


class _SerdeSpelling(Spelling[M]):
    def __init__(self, type: type[M], modes: Iterable[M]) -> None:
        super().__init__(type, {member: [member.value] for member in modes})

    def _title(self) -> str:
        return self.type.__name__

    def _one_error(self) -> dict[str, Any]:
        """The arguments that make a core schema fail as `read` does."""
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
        if type(value) is self.type or (type(value) is int and value in self.inner.values):
            return self.type(value)
        raise self._error(INVALID)

    def key_schema(self) -> dict[str, Any]:
        sign = "-?" if self.inner.values[0] < 0 else ""
        return {"pattern": f"^(0|{sign}[1-9][0-9]*)$"}

    def _expected(self) -> str:
        return either([*map(self.show, self.table), f"any other {self.inner.name}"])

    def _json_reader(self) -> CoreSchema:
        number = core_schema.custom_error_schema(
            core_schema.int_schema(strict=True), **self._one_error()
        )
        return core_schema.no_info_after_validator_function(_Named(self).__getitem__, number)

    def _writer(self) -> core_schema.SerSchema:
        return core_schema.simple_ser_schema("int")

    def _constraints(self, *, reading: bool) -> dict[str, Any]:
        unnamed = {"title": "Unnamed", "description": f"Any other {self.inner.name}."}
        return {
            "type": "integer",
            "minimum": self.inner.values[0],
            "maximum": self.inner.values[-1],
            "anyOf": [*(_choice(member.value, member) for member in self.type), unnamed],
        }


class VariantSpelling(_SerdeSpelling[M]):
    """serde's form of a unit variant: its name, also read from `{"Name": null}`."""

    def read(self, value: Any) -> M:
        if type(value) is dict and len(value) == 1:
            [(name, content)] = value.items()
            if content is None:
                value = name
        return super().read(value)

    def _json_reader(self) -> CoreSchema:
        name = core_schema.enum_schema(self.type, list(self.type), sub_type="str", strict=True)
        forms: list[Any] = [name, super()._json_reader()]
        return core_schema.union_schema(forms, mode="left_to_right", **self._one_error())

    def _writer(self) -> core_schema.SerSchema:
        return core_schema.simple_ser_schema("str")

    def _constraints(self, *, reading: bool) -> dict[str, Any]:
        written = super()._constraints(reading=reading)
        if not reading:
            return written
        tagged = {
            "title": "Tagged form",
            "description": 'serde also reads {"Name": null}, and never writes it.',
            "type": "object",
            "minProperties": 1,
            "maxProperties": 1,
            "propertyNames": self.key_schema(),
            "additionalProperties": {"type": "null"},
        }
        return {"anyOf": [*written["anyOf"], tagged]}


class _Named(dict[Value, M]):
    """Finds a named number without running Python code. Others are not kept, to bound memory."""

    def __init__(self, spelling: Spelling[M]) -> None:
        super().__init__({member.value: member for member in spelling.type})
        self._read = spelling.read

    def __missing__(self, number: int) -> M:
        return self._read(number)


def _choice(value: Value, member: Enum) -> dict[str, Any]:
    return {"const": value, "title": name_of(member), "description": member.__doc__}
