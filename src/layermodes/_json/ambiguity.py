"""Refuses a type that would be ambiguous in serde's spelling.

serde writes an open type as a bare number. A dialect may keep `"valid"` apart from one pixel, but
for Rust both would be `1`.
"""

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Any, NamedTuple

from .._types.enum_bases import OpenMode
from .._types.fields import spelling_in
from .._types.lazy_pydantic import fields_in
from .._types.serde_call import DialectCall, SerdeCall
from .._types.spelling import SERDE, Spelling, name_of, quote
from .adapters import PerType, adapter_for
from .core_schemas import Schema, definitions_in, forms_of, members_of, schemas_in

_READS: dict[str, set[type]] = {
    "any": {int, str},
    "decimal": {int},
    "float": {int},
    "int": {int},
    "str": {str},
}
"""The kinds of a mode's value that each of pydantic's types also reads."""

_CONTENTS = {"items_schema": "item", "keys_schema": "key", "values_schema": "value"}


class AmbiguousType(TypeError):
    """Names a field that `serde=True` cannot read and write."""


def call_for(type: object, serde: bool) -> SerdeCall | DialectCall:
    """Return the context in which to read or write a type. Raises `AmbiguousType`."""
    if serde:
        return SerdeCall(_shared_spellings(type))
    return DialectCall()


class _Leaf(NamedTuple):
    """Holds a schema that is no collection, and the way to it through lists and dicts."""

    way: tuple[str, ...]
    schema: Schema


class _Survey:
    """Goes through the fields of one type. Two classes that look alike are as ambiguous in Rust."""

    def __init__(self, type: object) -> None:
        adapter = adapter_for(type)
        adapter.rebuild()
        parts = list(schemas_in(adapter.core_schema, {}, None))
        self._definitions = definitions_in(parts)
        self.shared: set[Spelling[Any]] = set()
        """The dialects' spellings whose values another member of some union also reads."""

        for schema, _, owner in parts:
            for name, field in _fields_of(schema):
                self._check(field, _name_of_field(owner, name), set())
        self._check(adapter.core_schema, "the type", set())

    def _check(self, schema: Schema, subject: str, followed: set[str]) -> None:
        """Check all that is in one field, down to the classes that have fields of their own."""
        if ref := schema.get("schema_ref"):
            if ref not in followed:
                followed.add(ref)
                self._check(self._definitions[ref], subject, followed)
            return
        if spelling := spelling_in(schema):
            if spelling.dialect != SERDE and spelling is spelling_in(schema, serde=True):
                raise AmbiguousType(f"{subject} is from an older pickle; define its class again")
            _check_dialect(spelling, subject)
            return
        if schema["type"] == "union":
            self._check_union(schema, subject)
        for inner in _directly_in(schema):
            self._check(inner, subject, followed)

    def _check_union(self, union: Schema, subject: str) -> None:
        members = [list(self._leaves(member, (), ())) for member in members_of(union)]
        for own, others in permutations(members, 2):
            for leaf in own:
                if spelling := spelling_in(leaf.schema):
                    for other in others:
                        if other.way == leaf.way:
                            self._check_rival(spelling, other.schema, subject)

    def _check_rival(self, spelling: Spelling[Any], rival: Schema, subject: str) -> None:
        if other := spelling_in(rival):
            if other.type is spelling.type or not issubclass(other.type, OpenMode):
                return
            beside = other.type.__name__
        else:
            kinds = _kinds_read_by(rival)
            if not kinds.isdisjoint(map(type, spelling.members)):
                self.shared.add(spelling)
            if int not in kinds:
                return
            beside = "a number"
        if issubclass(spelling.type, OpenMode):
            raise AmbiguousType(
                f"{subject} is ambiguous with serde=True: it has {spelling.type.__name__} beside "
                f"{beside}, and serde writes both as a number; give each a field of its own"
            )

    def _leaves(
        self, schema: Schema, way: tuple[str, ...], above: tuple[int, ...]
    ) -> Iterator[_Leaf]:
        for form in forms_of(schema, self._definitions):
            if id(form) in above:  # A recursive alias leads back to itself.
                continue
            yield _Leaf(way, form)
            for key, step in _CONTENTS.items():
                for inner in _listed(form.get(key)):
                    yield from self._leaves(inner, (*way, step), (*above, id(form)))


_shared_spellings = PerType(lambda type: _Survey(type).shared).get


def _name_of_field(owner: Any, name: str) -> str:
    return f"{owner.__name__}.{name}" if owner else name


def _fields_of(schema: Schema) -> Iterator[tuple[str, Schema]]:
    if "fields" in schema and "schema" not in schema:  # A dataclass's outer schema has only names.
        yield from fields_in(schema).items()
        for computed in schema.get("computed_fields", ()):
            yield computed["property_name"], computed["return_schema"]
        if "extras_schema" in schema:
            yield "__pydantic_extra__", schema["extras_schema"]
    elif schema["type"] == "arguments":  # An older pydantic has these for a `NamedTuple`.
        for argument in schema["arguments_schema"]:
            yield argument["name"], argument["schema"]


def _directly_in(schema: Schema) -> Iterator[Schema]:
    """Yield the schemas that one holds, but not those of a class's fields."""
    if "choices" in schema:
        yield from members_of(schema)
    for key in ("schema", "lax_schema", "json_schema", "steps", *_CONTENTS):
        yield from _listed(schema.get(key))


def _listed(schemas: Schema | list[Schema] | None) -> list[Schema]:
    if isinstance(schemas, Mapping):
        return [schemas]
    return schemas or []


def _kinds_read_by(schema: Schema) -> set[type]:
    """Return which of `int` and `str` a schema may read."""
    if schema["type"] not in ("literal", "enum"):
        return _READS.get(schema["type"], set())
    kinds: set[type] = set()
    for choice in schema.get("expected") or schema["members"]:
        kinds.add(type(getattr(choice, "value", choice)))
    return kinds


def _check_dialect(spelling: Spelling[Any], subject: str) -> None:
    """Refuse a dialect if code that runs inside the call could silently get another mode."""
    for member in spelling.type:
        other = spelling.members.get(member.value, member)
        if other != member:
            raise AmbiguousType(
                f"{subject} is ambiguous with serde=True: {quote(member.value)} is "
                f"{name_of(member)} to serde, but {name_of(other)} to {spelling.dialect}"
            )
