"""Defines a spelling: the table by which one type is read and written in one dialect."""

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextvars import ContextVar
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from . import lazy_pydantic as core
from .values import Value, Wrapper, class_name, describe, is_value, plain

if TYPE_CHECKING:
    from pydantic import GetJsonSchemaHandler

M = TypeVar("M", bound=Enum)

INVALID = "invalid_mode"
UNSUPPORTED = "unsupported_mode"
UNSPELLABLE = "unspellable_mode"
EXCLUDED = "excluded_mode"

MESSAGES = {
    INVALID: "Input should be {expected}",
    UNSUPPORTED: "{value} is valid in {dialect}, but has no equivalent in {type}",
    UNSPELLABLE: "{value} has no spelling in {dialect}, which has {expected}",
    EXCLUDED: "Input should be {expected}; this field leaves out {value}",
}

SERDE = "serde"
"""What stands for the dialect of a field that declares none."""

REFUSALS: ContextVar[list[tuple[object, str]]] = ContextVar("refusals")
"""While this is set, it collects each value that a spelling refuses to write, with the reason.

pydantic does not tell: if a union's mode refuses a member, its `int` may write it as a number.
"""

_METADATA_KEY = "layermodes"

quote = json.JSONEncoder(ensure_ascii=False).encode


def either(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def name_of(member: Enum) -> str:
    return member.name or repr(member)


def spelling_in(schema: Mapping[str, Any]) -> "Spelling[Any] | None":
    """Return the spelling that made a core schema, if one did."""
    spelling: Spelling[Any] | None = schema.get("metadata", {}).get(_METADATA_KEY)
    return spelling


class Spelling(Generic[M]):
    """Reads every value in its table, and writes the first that a member has."""

    # These two have their defaults here, where a pickle that lacks them finds them.
    natives: Collection[str] = ()
    """The framework's own classes that wrap a spelling, by `class_name`."""
    whole: "Spelling[M] | None" = None
    """The spelling that this one narrows, if any."""

    def __init__(
        self,
        type: type[M],
        table: Mapping[M, Sequence[Value]],
        dialect: str = SERDE,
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
            if value in self.table:
                return value
            raise self._error(EXCLUDED if self.whole else UNSPELLABLE, value=name_of(value))
        if not is_value(value):
            if self._is_wrapped(value):
                return self.read(value.root)
            if not is_value(value := self._from_native(value)):
                raise self._invalid(value)
        if value in self.members:
            return self.members[value]
        if value in self.unsupported:
            raise self._error(UNSUPPORTED, value=quote(value))
        if self.whole and value in self.whole.members:
            raise self._error(EXCLUDED, value=name_of(self.whole.members[value]))
        raise self._invalid(value)

    def narrowed(self, members: Collection[M]) -> "Spelling[M]":
        """Return this spelling for fewer members. Raises `ValueError` if it lacks one of them."""
        wanted = set(map(self.read, members))
        table = {member: values for member, values in self.table.items() if member in wanted}
        narrow = Spelling(self.type, table, self.dialect, self.unsupported)
        narrow.natives, narrow.whole = self.natives, self
        return narrow

    def read_alone(self, value: object) -> M:
        """Read a value outside pydantic's validation, where nothing else shows the input."""
        try:
            return self.read(value)
        except core.PydanticCustomError as error:
            if error.type != INVALID:
                raise
            raise self._invalid(value, name_it=True) from None

    def write(self, member: object) -> Value:
        """Return a member's first spelling, and refuse whatever `read` refuses.

        pydantic validates neither defaults nor assignments, so a field may hold anything.
        """
        return self.table[self._read_to_write(member)][0]

    def _read_to_write(self, value: object) -> M:
        try:
            return self.read_alone(value)
        except core.PydanticCustomError as error:
            if (refusals := REFUSALS.get(None)) is not None:
                refusals.append((value, error.message()))
            raise

    def show(self, member: M) -> str:
        """Show what to write for a member, as in `"bicubic"` or `3 (Bicubic)`."""
        value = self.table[member][0]
        return quote(value) if isinstance(value, str) else f"{value} ({name_of(member)})"

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> "core.CoreSchema":
        # The fast JSON validators would accept bytes or another enum's member from Python.
        python_validator = core.no_info_plain_validator_function(self.read)
        # A Python dump gives members, or OpenCV's 2 could be read again as Pillow's. pydantic does
        # not validate a default, so a field may hold a spelling, which is read now.
        member = core.enum_schema(self.type, list(self.type))
        spelt = core.any_schema(serialization=core.plain_serializer_function_ser_schema(self.read))
        as_a_member = core.union_schema([member, spelt])
        validator = core.json_or_python_schema(
            self._json_validator(), python_validator, serialization=cast(Any, as_a_member)
        )
        # `Field(strict=True)` raises on a schema that has no notion of strictness.
        return core.lax_or_strict_schema(
            validator,
            validator,
            ref=f"layermodes.{self._definition_name()}:{id(self)}",
            serialization=core.plain_serializer_function_ser_schema(
                self.write, return_schema=self._written(), when_used="json"
            ),
            metadata={_METADATA_KEY: self},
        )

    def __get_pydantic_json_schema__(
        self, schema: "core.CoreSchema", handler: "GetJsonSchemaHandler"
    ) -> dict[str, Any]:
        if handler.mode == "serialization":
            # Code generators make a type's name of its title.
            words = re.findall(r"[^\W_]+", self.title())
            return self._output_schema("".join(w[0].upper() + w[1:] for w in words), handler)
        summary = (self.type.__doc__ or "").partition("\n")[0]
        constraints = self._constraints()
        # Editors show a description that is beside `enum` for every value, in place of its own.
        about = "$comment" if "enum" in constraints else "description"
        return {
            "title": self.title(),
            about: f"{summary} As {self.dialect} spells it.".lstrip(),
            **constraints,
        }

    def key_schema(self) -> dict[str, Any]:
        """Return the JSON Schema of a map key, which is text even where the value is a number."""
        return {"enum": [str(value) for value in self.members]}

    def _error(self, code: str, **details: str) -> "core.PydanticCustomError":
        return core.PydanticCustomError(code, MESSAGES[code], self.context | details)

    def _invalid(self, value: object, *, name_it: bool = False) -> "core.PydanticCustomError":
        if not name_it and any(type(value) is type(known) for known in self.members):
            return self._error(INVALID)
        message = MESSAGES[INVALID] + ", found {found}"
        return core.PydanticCustomError(INVALID, message, self.context | {"found": describe(value)})

    def _is_wrapped(self, value: object) -> bool:
        return isinstance(value, Wrapper) and type(value.root) is self.type

    def _from_native(self, value: Any) -> Any:
        if class_name(value) not in self.natives:
            return plain(value)
        return value.decode(errors="replace") if isinstance(value, bytes) else value.value

    def _expected(self) -> str:
        return either(map(self.show, self.table))

    def title(self) -> str:
        only = f": {', '.join(map(name_of, self.table))}" if self.whole else ""
        return f"{self.type.__name__} ({self.dialect}{only})"

    def _definition_name(self) -> str:
        return re.sub(r"\W+", "_", self.title()).strip("_")

    def _json_validator(self) -> "core.CoreSchema":
        texts = [value for value in self.members if isinstance(value, str)]
        if len(texts) == len(self.members):
            return core.no_info_plain_validator_function(self.read)
        # A number is quoted when it is a map key, and only `int_schema` can tell that it is one.
        forms: list[Any] = [core.literal_schema(texts)] if texts else []
        forms += [core.int_schema(strict=True), core.any_schema()]
        return core.no_info_after_validator_function(
            self.read, core.union_schema(forms, mode="left_to_right")
        )

    def _written(self) -> "core.CoreSchema":
        """Return the schema of what `write` returns. pydantic is faster with a narrow one."""
        return core.any_schema()

    def _output_schema(self, title: str, handler: "GetJsonSchemaHandler") -> dict[str, Any]:
        """Return the JSON Schema of what is written, in the form that code generators need."""
        return enumeration(title, {values[0]: member for member, values in self.table.items()})

    def _constraints(self) -> dict[str, Any]:
        """Return what the JSON Schema of the input requires."""
        choices = {value: choice(value, member) for value, member in self.members.items()}
        types = set(map(_json_type, choices))
        # Code generators and API explorers read `enum`; editors take descriptions from `anyOf`.
        constraints = {"enum": list(choices), "anyOf": list(choices.values())}
        return {"type": types.pop(), **constraints} if len(types) == 1 else constraints


def _json_type(value: Value) -> str:
    return "string" if isinstance(value, str) else "integer"


def choice(value: Value, member: Enum) -> dict[str, Any]:
    """Return the JSON Schema of one value, with the words that an editor shows beside it."""
    return {"const": value, "title": name_of(member), "description": member.__doc__}


def enumeration(title: str, members: Mapping[Value, Enum]) -> dict[str, Any]:
    """List the values. A number gets a title, from which generators name its constant."""
    if all(isinstance(value, str) for value in members):
        return {"title": title, "type": "string", "enum": list(members)}
    choices = [
        {"type": _json_type(value), "const": value, "title": name_of(member)}
        for value, member in members.items()
    ]
    return {"title": title, "oneOf": choices}
