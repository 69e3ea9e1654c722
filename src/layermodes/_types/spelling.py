"""Defines a spelling: the table by which one type is read and written in one dialect."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextvars import ContextVar
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, TypeVar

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

EXACT_FORM: ContextVar[Callable[[Any, Any], dict[str, Any]]] = ContextVar("exact_form")
"""While this is set, it makes the JSON Schema of a mode from its core schema and the handler."""

quote = json.JSONEncoder(ensure_ascii=False).encode


def either(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def name_of(member: Enum) -> str:
    return member.name or repr(member)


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
        return self.table[self.read_to_write(member)][0]

    def read_to_write(self, value: object) -> M:
        """Read what a field holds, and note in `REFUSALS` if that is no mode of this spelling."""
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

    def __get_pydantic_json_schema__(
        self, schema: "core.CoreSchema", handler: "GetJsonSchemaHandler"
    ) -> dict[str, Any]:
        if exact_form := EXACT_FORM.get(None):
            return exact_form(schema, handler)
        # Every tool accepts the form of a stock enum. It is the same for input and for output, or
        # FastAPI would publish each model twice.
        meanings = [f"- {self.show(member)}: {member.__doc__}" for member in self.table]
        description = "\n".join([self.summary(), "", *meanings])
        return {**self._plain_constraints(), "title": self.type_name(), "description": description}

    def _plain_constraints(self) -> dict[str, Any]:
        return {**type_of_all(self.members), "enum": list(self.members)}

    def summary(self) -> str:
        """Say in a line what the type is for, and whose spelling this is."""
        first_line = (self.type.__doc__ or "").partition("\n")[0]
        return f"{first_line} As {self.dialect} spells it.".lstrip()

    def type_name(self) -> str:
        """Return the title as one word, since code generators make a type's name of a title."""
        return "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", self.title()))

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


def type_of_all(values: Iterable[Value]) -> dict[str, str]:
    """Return the JSON Schema of the type that some values share, or `{}` if they share none."""
    types = {"string" if isinstance(value, str) else "integer" for value in values}
    return {"type": types.pop()} if len(types) == 1 else {}
