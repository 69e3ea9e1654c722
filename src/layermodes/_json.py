"""JSON in and out. pydantic reads, since its parser validates as it goes; orjson writes."""

from collections import deque
from collections.abc import Set
from functools import lru_cache
from typing import Any, NewType, TypeVar, overload

import orjson
from pydantic import BaseModel, TypeAdapter

T = TypeVar("T")

# Left to itself, orjson writes a dataclass without seeing the dialects in its annotations.
_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATACLASS


@overload
def loads(type: type[T], data: str | bytes | bytearray, /) -> T: ...
@overload
def loads(type: object, data: str | bytes | bytearray, /) -> Any: ...
def loads(type: object, data: str | bytes | bytearray, /) -> Any:
    """Read JSON as any type that pydantic takes. Raises `pydantic.ValidationError`.

    A pydantic model keeps its own settings. Everything else is strict, as in serde.
    """
    return adapter_for(type).validate_json(data)


def dumps(value: object, /, *, type: object = None, indent: bool = False) -> bytes:
    """Write JSON, each field by its alias and in the spelling that it declares.

    A bare member, list or dict declares nothing: give its `type` to write it in a dialect.
    """
    if type is not None:
        value = adapter_for(type).dump_python(value, mode="json", by_alias=True)
    return orjson.dumps(value, _json_data, _OPTIONS | (orjson.OPT_INDENT_2 if indent else 0))


def _json_data(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.__pydantic_serializer__.to_python(value, mode="json", by_alias=True)
    if isinstance(value, Set | deque):
        return list(value)
    return adapter_for(type(value)).dump_python(value, mode="json", by_alias=True)


def adapter_for(type: object) -> TypeAdapter[Any]:
    try:
        hash(type)
    except TypeError:
        return _adapter.__wrapped__(type, "")
    # `A | B` equals `B | A`, but reads an input that fits both as `A`. Their reprs differ.
    return _adapter(type, repr(type))


@lru_cache(maxsize=256)
def _adapter(type: Any, _repr: str) -> TypeAdapter[Any]:
    # pydantic refuses a config for a dataclass or a model, but not for a new name of one.
    renamed = NewType("renamed", type)  # type: ignore[valid-newtype]
    return TypeAdapter(renamed, config={"strict": True})
