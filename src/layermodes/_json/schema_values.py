"""Writes the defaults and the examples of a JSON Schema as their fields would write them."""

from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import is_dataclass
from functools import partial
from typing import Any, get_type_hints

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, PydanticSerializationError, SchemaSerializer, core_schema

from .._types.enum_bases import Mode
from .._types.lazy_pydantic import fields_in
from .._types.serde_call import DialectCall, serde_call
from .._types.values import set_order


def as_written(value: object, stock: Any, field: CoreSchema, by_alias: bool) -> Any:
    """Correct the `stock` JSON that pydantic made of a value without regard to its `field`."""
    has_modes = _may_hold_modes(value) or _has_a_dialects_spelling(value, field)
    if not (has_modes or isinstance(stock, list | dict)):
        return stock
    serializer = SchemaSerializer(field if has_modes else core_schema.any_schema())
    write = partial(serializer.to_python, value, by_alias=by_alias, warnings=False)
    written = write(mode="json") if has_modes else stock
    with suppress(TypeError, ValueError):  # A set of models has no Python dump.
        value = write()
    return _sorted_sets(written, value, numbers_too=has_modes)


def _has_a_dialects_spelling(value: object, field: CoreSchema) -> bool:
    """Tell whether `serde=True` changes how a value is written, as for a default of `"same"`."""
    if not serde_call():
        return False
    write = partial(SchemaSerializer(field).to_json, value, warnings=False)
    try:
        with DialectCall():
            in_dialect = write()
    except PydanticSerializationError:  # It is no mode, such as a default of `None`.
        return False
    return write() != in_dialect


def examples_of(schema: Mapping[str, Any]) -> Iterator[tuple[Any, list[Any]]]:
    """Yield the schema of each field of a class, with its examples as the class declares them.

    The core schema has them too, but as JSON, where a member has lost its type.
    """
    owner = schema["cls"]
    while "schema" in schema:
        schema = schema["schema"]
    by_name = fields_in(schema)
    for name, info in _declarations(owner):
        if isinstance(info, FieldInfo) and info.examples and name in by_name:
            yield by_name[name], info.examples


def _declarations(owner: Any) -> Iterator[tuple[str, object]]:
    """Yield each field's name with whatever may be its `FieldInfo`."""
    if hasattr(owner, "__pydantic_fields__"):
        yield from owner.__pydantic_fields__.items()
        return
    with suppress(NameError):  # An annotation may name a class that is local to a function.
        for name, hint in get_type_hints(owner, include_extras=True).items():
            yield from ((name, info) for info in getattr(hint, "__metadata__", ()))
    for name, field in getattr(owner, "__dataclass_fields__", {}).items():
        yield name, field.default


def _sorted_sets(written: Any, source: Any, *, numbers_too: bool) -> Any:
    """Sort each list of JSON data that was a set in `source`. A set's order varies by run.

    That of a set of numbers does not, and committed schema files have it.
    """
    if not (isinstance(written, list | dict) and isinstance(source, dict | list | tuple | Set)):
        return written
    if len(written) != len(source) or isinstance(written, dict) != isinstance(source, dict):
        return written
    inside = partial(_sorted_sets, numbers_too=numbers_too)
    if isinstance(written, dict):
        return dict(zip(written, map(inside, written.values(), dict(source).values()), strict=True))
    items = list(map(inside, written, source))
    varies = numbers_too or not all(type(item) in (int, float) for item in source)
    return sorted(items, key=set_order) if isinstance(source, Set) and varies else items


def _may_hold_modes(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(map(_may_hold_modes, value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(_may_hold_modes, value))
    if isinstance(value, BaseModel):
        return _may_hold_modes(vars(value))
    return isinstance(value, Mode) or is_dataclass(value)
