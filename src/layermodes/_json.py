"""JSON in and out. pydantic reads, since its parser validates as it goes; orjson writes."""

from collections import deque
from collections.abc import Set
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NewType, TypeVar, get_args, overload

import orjson
from pydantic import BaseModel, TypeAdapter

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

# Left to itself, orjson writes a dataclass without seeing the dialects in its annotations.
_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATACLASS


@overload
def loads(type: type[T], data: str | bytes | bytearray, /) -> T: ...
@overload
def loads(type: "TypeForm[T]", data: str | bytes | bytearray, /) -> T: ...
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
    if type is None:
        type = _list_of_one_model(value)
    data = value if type is None else _json_data(value, type)
    return orjson.dumps(data, _not_json, _OPTIONS | (orjson.OPT_INDENT_2 if indent else 0))


def _list_of_one_model(value: object) -> object:
    """The type of such a list, which pydantic converts faster whole than model by model."""
    if type(value) is list and value and isinstance(value[0], BaseModel):
        first, *others = set(map(type, value))
        return None if others else list[first]  # type: ignore[valid-type]
    return None


def _not_json(value: object) -> object:
    """orjson hands over what it cannot write."""
    if isinstance(value, BaseModel):
        return value.__pydantic_serializer__.to_python(value, mode="json", by_alias=True)
    return list(value) if isinstance(value, Set | deque) else _json_data(value, type(value))


def _json_data(value: object, type: object) -> object:
    return adapter_for(type).dump_python(value, mode="json", by_alias=True)


def adapter_for(type: object) -> TypeAdapter[Any]:
    try:
        hash(type)
    except TypeError:
        return _adapter.__wrapped__(type, repr(type))
    # `A | B` equals `B | A`, but reads an input that fits both as `A`. Their reprs differ.
    return _adapter(type, repr(type))


@lru_cache(maxsize=256)
def _adapter(type: Any, spelt: str) -> TypeAdapter[Any]:
    # pydantic refuses a config for a dataclass or a model, but not for a new name of one.
    renamed = NewType("renamed", type)  # type: ignore[valid-newtype]
    title = spelt if get_args(type) else getattr(type, "__name__", spelt)
    return TypeAdapter(renamed, config={"strict": True, "title": title})
