"""Makes the JSON Schema of the types, and of users' models that hold them."""

import re
from collections.abc import Mapping, Set
from dataclasses import is_dataclass
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import PydanticSerializationError, SchemaSerializer, core_schema

from ._bases import Mode
from ._serde import NewtypeSpelling
from ._spelling import SERDE, Spelling, json_type, name_of, spelling_in
from ._values import Value

SchemaMode = Literal["validation", "serialization"]


def json_schema(type: Any, /, *, mode: SchemaMode = "validation") -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of what `loads` reads, or of what `dumps` writes."""
    if mode not in ("validation", "serialization"):
        raise ValueError(f"mode should be 'validation' or 'serialization', not {mode!r}")
    schema = TypeAdapter(type).json_schema(mode=mode, schema_generator=_Generator)
    _set_descriptions_apart(schema, schema.get("$defs", {}))
    return {"$schema": _Generator.schema_dialect, **schema}


class _Generator(GenerateJsonSchema):
    """Describes written modes as code generators need, and corrects defaults and map keys."""

    _shared: Mapping[str, Any] = {}

    def any_schema(self, schema: core_schema.AnySchema) -> JsonSchemaValue:
        """Describe what a spelling writes. It asks for that through a marked `any` schema."""
        spelling = spelling_in(schema)
        if spelling is None or self.mode == "validation":
            return super().any_schema(schema)
        title = _type_name(spelling)
        if not isinstance(spelling, NewtypeSpelling):
            choices = {values[0]: member for member, values in spelling.table.items()}
            return _enumeration(title, choices)
        if "ref" in schema:  # Asked below, so that the constants get a definition of their own.
            return _enumeration(f"{title}Named", {member.value: member for member in spelling.type})
        named = self.generate_inner({**schema, "ref": f"layermodes.{title}Named"})
        return {"title": title, "anyOf": [named, spelling.range_schema()]}

    def definitions_schema(self, schema: core_schema.DefinitionsSchema) -> JsonSchemaValue:
        self._shared = {**self._shared, **{d["ref"]: d for d in schema["definitions"]}}
        return super().definitions_schema(schema)

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Give a default in the field's own dialect."""
        result = super().default_schema(schema)
        if "default" in result and _may_hold_modes(schema["default"]):
            default = schema["default"]
            field = core_schema.definitions_schema(schema["schema"], list(self._shared.values()))
            try:
                write = partial(
                    SchemaSerializer(field).to_python, by_alias=self.by_alias, warnings=False
                )
                result["default"] = _sorted_sets(write(default, mode="json"), write(default))
            except PydanticSerializationError as error:
                # A wrong default in serde's spelling stays as pydantic gives it.
                if getattr(error.__cause__, "context", {}).get("dialect") != SERDE:
                    raise ValueError(f"cannot write the default {default!r}") from error
        return result

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        """Describe map keys as the text that they are in JSON."""
        result = super().dict_schema(schema)
        keys: Mapping[str, Any] = schema.get("keys_schema", {})
        if spelling := spelling_in(self._shared.get(keys.get("schema_ref", ""), keys)):
            result["propertyNames"] = spelling.key_schema()
        return result


def _type_name(spelling: Spelling[Any]) -> str:
    """Name a generated type, as in `ScaleMode` or `InterpolateModeDescriptionPillow`."""
    words = re.findall(r"[^\W_]+", spelling.title())
    return "".join(word[0].upper() + word[1:] for word in words)


def _enumeration(title: str, members: Mapping[Value, Mode]) -> JsonSchemaValue:
    """List the values. A number gets a title, from which generators name its constant."""
    if all(isinstance(value, str) for value in members):
        return {"title": title, "type": "string", "enum": list(members)}
    choices = [
        {"type": json_type(value), "const": value, "title": name_of(member)}
        for value, member in members.items()
    ]
    return {"title": title, "oneOf": choices}


def _set_descriptions_apart(part: object, definitions: Mapping[str, Any]) -> None:
    """Move a `$ref` into `allOf`, or editors would show its field's description for each value."""
    if isinstance(part, dict):
        target = definitions.get(str(part.get("$ref")).removeprefix("#/$defs/"), {})
        if "description" in part and {"enum", "anyOf"} <= target.keys():
            part["allOf"] = [{"$ref": part.pop("$ref")}]
        part = list(part.values())
    if isinstance(part, list):
        for inner in part:
            _set_descriptions_apart(inner, definitions)


def _sorted_sets(written: Any, source: object) -> Any:
    """Sort each list of JSON data that was a set in `source`. A set's order varies by run."""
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
