"""Reads and writes JSON. pydantic reads it, since its parser also validates, and orjson writes."""

import json
from collections import deque
from collections.abc import Callable, Set
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, TypeVar, overload

import orjson
from pydantic import BaseModel
from pydantic_core import PydanticSerializationError

from .._types.enum_bases import OpenMode
from .._types.fields import spelling_in
from .._types.serde_call import serde_call
from .adapters import adapter_for
from .ambiguity import call_for
from .core_schemas import schemas_in
from .error_texts import is_about_a_mode, is_an_interrupt, is_only_a_warning

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")
_Json = str | bytes | bytearray

# Left to itself, orjson writes a dataclass without seeing the dialects in its annotations.
_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATACLASS

_FLAT = {
    *("model", "model-fields", "model-field", "definitions", "definition-ref", "default"),
    *("nullable", "list", "tuple", "literal", "enum", "bool", "int", "float", "str"),
}


@overload
def loads(type: type[T], data: _Json, /, *, serde: bool = False) -> T: ...
@overload
def loads(type: "TypeForm[T]", data: _Json, /, *, serde: bool = False) -> T: ...
@overload
def loads(type: object, data: _Json, /, *, serde: bool = False) -> Any: ...
def loads(type: object, data: _Json, /, *, serde: bool = False) -> Any:
    """Read JSON as any type that pydantic accepts. Raises `pydantic.ValidationError`.

    A pydantic model keeps its own settings. Everything else is strict, as in serde. With `serde`,
    every mode is read in serde's spelling, whatever its field's dialect.
    """
    if serde or serde_call():
        with call_for(type, serde):
            return adapter_for(type).validator.validate_json(data)
    return adapter_for(type).validator.validate_json(data)


def dumps(
    value: object, /, *, type: object = None, indent: bool = False, serde: bool = False
) -> bytes:
    """Write JSON, each field by its alias and in the spelling that it declares.

    A bare member, list or dict declares nothing: give its `type` to write it in a dialect. With
    `serde`, every mode is written in serde's spelling, whatever its field's dialect.
    """
    # One model is the usual case, and needs no orjson. `isinstance` would add a fifth to its time.
    if type is None and not indent and BaseModel in value.__class__.__mro__:
        return _one_model(value, serde)
    embed = _indentable if indent else orjson.Fragment
    if type is None:
        type = _list_of_one_model(value)
    data = value if type is None else embed(_by_pydantic(value, type, serde))
    options = _OPTIONS | (orjson.OPT_INDENT_2 if indent else 0)
    try:
        return _by_orjson(data, partial(_not_json, embed, serde), options)
    except orjson.JSONEncodeError as error:
        if (reason := error.__cause__) is None:
            raise
        if not isinstance(reason, Exception):  # orjson wraps Ctrl-C too.
            raise reason from None
        raise orjson.JSONEncodeError(f"{error}: {reason}") from reason


def _one_model(model: Any, serde: bool) -> bytes:
    """Write a model, and fail as orjson does for one that is inside another value."""
    serializer = model.__pydantic_serializer__
    try:
        if not _is_flat(model.__class__, serializer):
            return _by_pydantic(model, type(model), serde)
        if serde or serde_call():
            return to_json(model, type(model), serde)
        text: bytes = serializer.to_json(model, by_alias=True)
    except PydanticSerializationError as error:
        _raise_an_interrupt(error)
        message = f"Type is not JSON serializable: {type(model).__name__}: {error}"
        raise orjson.JSONEncodeError(message) from error
    return text


@lru_cache(maxsize=256)
def _is_flat(model: type[BaseModel], serializer: object) -> bool:
    """Tell whether a model has only scalars and modes, so that no union can hide a wrong mode.

    It then does not need `warnings="error"`, which would double the time of a small model.
    """
    if model.model_config.get("extra") == "allow":
        return False
    for schema, _, owner in schemas_in(dict(model.__pydantic_core_schema__), {}, model):
        is_own = owner is model or schema["type"] == "enum"
        is_plain = is_own and schema["type"] in _FLAT and "serialization" not in schema
        if not (is_plain or spelling_in(schema)):
            return False
    return True


def _by_orjson(data: object, convert: Callable[[object], object], options: int) -> bytes:
    """Write JSON with orjson, which has no way to convert a key that is an open type's member."""
    try:
        return orjson.dumps(data, convert, options)
    except orjson.JSONEncodeError as error:
        if error.__cause__:  # Then it was `convert` that failed.
            raise
        with suppress(RecursionError):
            data = _with_plain_keys(data)
    return orjson.dumps(data, convert, options)


class _Key(str):
    """The text of a key. It equals no other, so that two keys with one number are both written."""

    __eq__, __hash__ = object.__eq__, object.__hash__


def _with_plain_keys(data: Any) -> object:
    if isinstance(data, dict):
        return {
            _Key(key) if isinstance(key, OpenMode) else key: _with_plain_keys(item)
            for key, item in data.items()
        }
    is_sequence = isinstance(data, list | deque) or type(data) is tuple  # No `NamedTuple`.
    return list(map(_with_plain_keys, data)) if is_sequence else data


def _list_of_one_model(value: object) -> object:
    """Return `list[Model]` for a list of one model's instances, which is faster to write whole."""
    if type(value) is list and value and isinstance(value[0], BaseModel):
        first, *others = set(map(type, value))
        # In a list, pydantic would not apply this setting to the fields of type `Any`.
        if not others and "ser_json_inf_nan" not in value[0].model_config:
            return list[first]  # type: ignore[valid-type]
    return None


def _not_json(embed: Callable[[bytes], object], serde: bool, value: object) -> object:
    """Convert a value that orjson cannot write."""
    if isinstance(value, OpenMode):
        return value._value_
    if isinstance(value, Set | deque):
        return list(value)
    return embed(_by_pydantic(value, type(value), serde))


def _by_pydantic(value: object, type: object, serde: bool) -> bytes:
    """Write JSON with pydantic, and raise where it would only warn of a wrong mode."""
    try:
        return to_json(value, type, serde, warnings="error")
    except PydanticSerializationError as error:
        if not is_only_a_warning(error) or is_about_a_mode(error):
            raise
    return to_json(value, type, serde)  # Other fields keep pydantic's own warnings.


def _raise_an_interrupt(error: PydanticSerializationError) -> None:
    if is_an_interrupt(error):
        raise KeyboardInterrupt from None


def to_json(value: object, type: object, serde: bool, **options: Any) -> bytes:
    """Have pydantic write the text itself, since only then does it apply `ser_json_inf_nan`."""
    if isinstance(value, BaseModel) and value.__class__ is type:
        write: Callable[..., bytes] = value.__pydantic_serializer__.to_json
    else:
        write = adapter_for(type).dump_json
    try:
        with call_for(type, serde):
            return write(value, by_alias=True, **options)
    except PydanticSerializationError as error:
        _raise_an_interrupt(error)
        raise


def _indentable(text: bytes) -> object:
    """Parse JSON for orjson to indent. Numbers stay text, as it has no `NaN` or long integers."""
    as_text = orjson.Fragment
    return json.loads(text, parse_int=as_text, parse_float=as_text, parse_constant=as_text)
