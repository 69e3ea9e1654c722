"""JSON Schema for the types, and for users' models that hold them."""

from collections.abc import Mapping, Set
from dataclasses import is_dataclass
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import PydanticSerializationError, SchemaSerializer, core_schema

from ._bases import Mode
from ._spelling import spelling_in


def json_schema(
    type: Any, /, *, mode: Literal["validation", "serialization"] = "validation"
) -> dict[str, Any]:
    """The JSON Schema (2020-12) of what `loads` reads, or of what `dumps` writes."""
    if mode not in ("validation", "serialization"):
        raise ValueError(f"mode should be 'validation' or 'serialization', not {mode!r}")
    schema = TypeAdapter(type).json_schema(mode=mode, schema_generator=_Generator)
    _set_descriptions_apart(schema, schema.get("$defs", {}))
    return {"$schema": _Generator.schema_dialect, **schema}


class _Generator(GenerateJsonSchema):
    """Mends two places where pydantic's schema would refuse what pydantic itself writes."""

    _shared: Mapping[str, Any] = {}

    def definitions_schema(self, schema: core_schema.DefinitionsSchema) -> JsonSchemaValue:
        self._shared = {**self._shared, **{d["ref"]: d for d in schema["definitions"]}}
        return super().definitions_schema(schema)

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Give a default in the field's own dialect."""
        result = super().default_schema(schema)
        if "default" in result and _may_hold_modes(schema["default"]):
            field = core_schema.definitions_schema(schema["schema"], list(self._shared.values()))
            try:
                write = partial(
                    SchemaSerializer(field).to_python, by_alias=self.by_alias, warnings=False
                )
                default = schema["default"]
                result["default"] = _sorted_sets(write(default, mode="json"), write(default))
            except PydanticSerializationError as error:
                raise ValueError(f"cannot write the default {schema['default']!r}") from error
        return result

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        """Describe map keys as the text that they are in JSON."""
        result = super().dict_schema(schema)
        keys: Mapping[str, Any] = schema.get("keys_schema", {})
        if spelling := spelling_in(self._shared.get(keys.get("schema_ref", ""), keys)):
            result["propertyNames"] = spelling.key_schema()
        return result


def _set_descriptions_apart(part: object, definitions: Mapping[str, Any]) -> None:
    """Beside a `$ref` to a dialect, editors would show a field's description for every value."""
    if isinstance(part, dict):
        target = definitions.get(str(part.get("$ref")).removeprefix("#/$defs/"), {})
        if "description" in part and {"enum", "anyOf"} <= target.keys():
            part["allOf"] = [{"$ref": part.pop("$ref")}]
        part = list(part.values())
    if isinstance(part, list):
        for inner in part:
            _set_descriptions_apart(inner, definitions)


def _sorted_sets(written: Any, source: object) -> Any:
    """JSON data, with each list that was a set in `source` sorted. A set's order varies by run."""
    if isinstance(source, Set) and isinstance(written, list):
        return sorted(written, key=lambda item: (0, item) if type(item) is int else (1, repr(item)))
    if isinstance(source, dict) and isinstance(written, dict) and len(source) == len(written):
        return dict(zip(written, map(_sorted_sets, written.values(), source.values()), strict=True))
    if (
        isinstance(source, list | tuple)
        and isinstance(written, list)
        and len(source) == len(written)
    ):
        return list(map(_sorted_sets, written, source))
    return written


def _may_hold_modes(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(map(_may_hold_modes, value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(_may_hold_modes, value))
    if isinstance(value, BaseModel):
        return _may_hold_modes(vars(value))
    return isinstance(value, Mode) or is_dataclass(value)
