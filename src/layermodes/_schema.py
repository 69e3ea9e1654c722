"""Makes the JSON Schema of the types, and of users' models that hold them."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import PydanticSerializationError, core_schema

from ._bases import Mode
from ._schema_values import as_written, examples_of
from ._serde import NewtypeSpelling
from ._spelling import Spelling, json_type, name_of, spelling_in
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
    """Describes modes for code generators, and corrects defaults, examples and map keys."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._shared: dict[str, Any] = {}
        self._examples: dict[int, list[Any]] = {}  # By the `id` of their field's schema.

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
        self._shared |= {definition["ref"]: definition for definition in schema["definitions"]}
        return super().definitions_schema(schema)

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Give a default in the field's own dialect."""
        result = super().default_schema(schema)
        if "default" in result:
            result["default"] = self._write("default", schema["default"], result["default"], schema)
        return result

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """Give a field's examples in its own dialect."""
        if schema["type"] in ("model", "dataclass", "typed-dict") and "cls" in schema:
            self._examples |= {id(field): examples for field, examples in examples_of(schema)}
        result = super().generate_inner(schema)
        examples = self._examples.get(id(schema))
        if examples and len(examples) == len(result.get("examples", ())):
            pairs = zip(examples, result["examples"], strict=True)
            return result | {"examples": [self._write("example", *pair, schema) for pair in pairs]}
        return result

    def _write(self, noun: str, value: object, stock: Any, field: Mapping[str, Any]) -> Any:
        schema = core_schema.definitions_schema(field["schema"], list(self._shared.values()))
        try:
            return as_written(value, stock, schema, self.by_alias)
        except PydanticSerializationError as error:
            raise ValueError(f"cannot write the {noun} {value!r}") from error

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
