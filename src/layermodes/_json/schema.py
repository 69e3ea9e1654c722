"""Makes the JSON Schema of the types, and of users' models that hold them."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import PydanticSerializationError, core_schema

from .._types.spelling import spelling_in
from .schema_values import as_written, examples_of

SchemaMode = Literal["validation", "serialization"]


def json_schema(type: Any, /, *, mode: SchemaMode = "validation") -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of what `loads` reads, or of what `dumps` writes."""
    if mode not in ("validation", "serialization"):
        raise ValueError(f"mode should be 'validation' or 'serialization', not {mode!r}")
    schema = TypeAdapter(type).json_schema(mode=mode, schema_generator=_Generator)
    _set_descriptions_apart(schema, schema.get("$defs", {}))
    return {"$schema": _Generator.schema_dialect, **schema}


class _Generator(GenerateJsonSchema):
    """Corrects the defaults, the examples and the map keys that pydantic gives."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._shared: dict[str, Any] = {}
        self._examples: dict[int, list[Any]] = {}  # By the `id` of their field's schema.

    def definitions_schema(self, schema: core_schema.DefinitionsSchema) -> JsonSchemaValue:
        self._shared |= {definition["ref"]: definition for definition in schema["definitions"]}
        return super().definitions_schema(schema)

    def normalize_name(self, name: str) -> str:
        """Name a wrapper's module as committed files do. It shows if two classes share a name."""
        return super().normalize_name(
            name.replace("layermodes._types.wrappers", "layermodes._models")
        )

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
