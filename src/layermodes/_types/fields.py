"""Makes the core schema by which a pydantic field reads and writes a mode."""

import re
from collections.abc import Mapping
from threading import get_ident
from typing import TYPE_CHECKING, Any, cast

from . import lazy_pydantic as core
from .serde_call import serde_call
from .spelling import Spelling
from .values import Value

if TYPE_CHECKING:
    from pydantic import GetJsonSchemaHandler

_SPELLING, _IN_SERDE = "layermodes", "layermodes.serde"


def spelling_in(schema: Mapping[str, Any], *, serde: bool = False) -> Spelling[Any] | None:
    """Return the spelling that a core schema reads and writes, if it is that of a mode."""
    metadata: Mapping[str, Spelling[Any]] = schema.get("metadata", {})
    if serde and _IN_SERDE in metadata:
        return metadata[_IN_SERDE]
    return metadata.get(_SPELLING)


def reference_of(spelling: Spelling[Any]) -> str:
    """Return the `ref` of a spelling's core schema, after which pydantic names its definition."""
    name = re.sub(r"\W+", "_", spelling.title()).strip("_")
    return f"layermodes.{name}:{id(spelling)}"


def mode_schema(
    field: "Spelling[Any] | DialectField",
    spelling: Spelling[Any],
    json_validator: "core.CoreSchema",
    written: "core.CoreSchema",
) -> "core.CoreSchema":
    """Make the core schema that calls a field's `read` and `write`.

    `written` is the schema of what `write` returns. pydantic is faster with a narrow one.
    """
    # The fast JSON validators would accept bytes or another enum's member from Python.
    python_validator = core.no_info_plain_validator_function(field.read)
    # A Python dump gives members, or OpenCV's 2 could be read again as Pillow's. pydantic does
    # not validate a default, so a field may hold a spelling, which is read now.
    mode_type: Any = spelling.type
    member = core.enum_schema(mode_type, list(mode_type))
    spelt = core.any_schema(serialization=core.plain_serializer_function_ser_schema(spelling.read))
    as_a_member = core.union_schema([member, spelt])
    validator = core.json_or_python_schema(
        json_validator, python_validator, serialization=cast(Any, as_a_member)
    )
    metadata = {_SPELLING: spelling}
    if isinstance(field, DialectField):
        metadata[_IN_SERDE] = field.in_serde
    # `Field(strict=True)` raises on a schema that has no notion of strictness.
    return core.lax_or_strict_schema(
        validator,
        validator,
        ref=reference_of(spelling),
        serialization=core.plain_serializer_function_ser_schema(
            field.write, return_schema=written, when_used="json"
        ),
        metadata=metadata,
    )


class DialectField:
    """Stands for a field that has a dialect. Under `serde=True`, it has serde's spelling.

    `read` and `write` run for every value, so each tries the usual case first. They are methods,
    since a model's validator can be pickled and a closure cannot.
    """

    def __init__(self, spelling: Spelling[Any], in_serde: Spelling[Any]) -> None:
        self.spelling = spelling
        self.in_serde = in_serde
        """The same members, as serde spells them."""
        self._type = spelling.type
        self._firsts = {member.value: values[0] for member, values in spelling.table.items()}

    def read(self, value: Any) -> object:
        call = serde_call()
        spelling = self.spelling
        if call is not None and call.thread == get_ident():
            spelling = self.in_serde
        if (type(value) is str or type(value) is int) and value in spelling.members:
            return spelling.members[value]
        return spelling.read(value)

    def write(self, member: Any) -> Value:
        if type(member) is self._type and serde_call() is None:
            try:
                return self._firsts[member._value_]
            except KeyError:  # The dialect lacks it, and says so below.
                pass
        call = serde_call()
        if call is None or call.thread != get_ident():
            return self.spelling.write(member)

        if type(member) is self._type and member._value_ in self._firsts:
            value: Value = member._value_
            return value
        if self.spelling in call.shared:  # A value that is no member belongs to the other type.
            return self.in_serde.write(member)
        # A default or an assignment is not validated, and the code has it in the dialect.
        return self.in_serde.write(self.spelling.read_to_write(member))

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> "core.CoreSchema":
        return mode_schema(self, self.spelling, self._json_validator(), core.any_schema())

    def __get_pydantic_json_schema__(
        self, schema: "core.CoreSchema", handler: "GetJsonSchemaHandler"
    ) -> dict[str, Any]:
        return self.spelling.__get_pydantic_json_schema__(schema, handler)

    def _json_validator(self) -> "core.CoreSchema":
        if not any(
            type(value) is int for value in (*self.spelling.members, *self.in_serde.members)
        ):
            return core.no_info_plain_validator_function(self.read)
        # A number is quoted when it is a map key, and only `int_schema` can tell that it is one.
        forms: list[Any] = [core.int_schema(strict=True), core.any_schema()]
        if texts := [value for value in self.spelling.members if type(value) is str]:
            forms.insert(0, core.literal_schema(texts))
        return core.no_info_after_validator_function(
            self.read, core.union_schema(forms, mode="left_to_right")
        )
