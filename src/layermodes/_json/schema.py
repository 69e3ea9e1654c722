"""Makes the JSON Schema of the types, and of users' models that hold them."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import GetJsonSchemaHandler, TypeAdapter
from pydantic.json_schema import CoreModeRef, DefsRef, GenerateJsonSchema, JsonSchemaValue
from pydantic_core import PydanticSerializationError, core_schema

from .._types.fields import reference_of, spelling_in
from .._types.spelling import EXACT_FORM, Spelling
from .ambiguity import call_for
from .core_schemas import Schema, definitions_in, schemas_in
from .exact_forms import input_schema, key_schema, output_schema
from .schema_values import as_written, examples_of

SchemaMode = Literal["validation", "serialization"]


def json_schema(
    type: Any, /, *, mode: SchemaMode = "validation", serde: bool = False
) -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of what `loads` reads, or of what `dumps` writes.

    With `serde`, every mode has serde's spelling, whatever its field's dialect.
    """
    if mode not in ("validation", "serialization"):
        raise ValueError(f"mode should be 'validation' or 'serialization', not {mode!r}")
    generator = _SerdeGenerator if serde else _Generator
    with call_for(type, serde):
        schema = TypeAdapter(type).json_schema(mode=mode, schema_generator=generator)
    _set_descriptions_apart(schema, schema.get("$defs", {}))
    return {"$schema": _Generator.schema_dialect, **schema}


class _Generator(GenerateJsonSchema):
    """Gives modes their exact form, and corrects pydantic's defaults, examples and map keys."""

    serde = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._shared: dict[str, Any] = {}
        self._examples: dict[int, list[Any]] = {}  # By the `id` of their field's schema.

    def generate(self, schema: Any, mode: SchemaMode = "validation") -> JsonSchemaValue:
        token = EXACT_FORM.set(self._exact_form)
        try:
            return super().generate(schema, mode)
        finally:
            EXACT_FORM.reset(token)

    def _exact_form(self, schema: Schema, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        spelling = self._spelling_in(schema)
        assert spelling, "only a mode's schema asks for this"
        if handler.mode == "serialization":
            return output_schema(spelling, handler)
        return input_schema(spelling)

    def _spelling_in(self, schema: Schema) -> Spelling[Any] | None:
        return spelling_in(self._shared.get(schema.get("schema_ref", ""), schema), serde=self.serde)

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
        if spelling := self._spelling_in(schema.get("keys_schema", {})):
            result["propertyNames"] = key_schema(spelling)
        return result


class _SerdeGenerator(_Generator):
    """Describes each mode in serde's spelling, and names its definition after that."""

    serde = True

    def generate(self, schema: Any, mode: SchemaMode = "validation") -> JsonSchemaValue:
        self._references: dict[str, Any] = {}
        for ref, definition in definitions_in(schemas_in(schema, {}, None)).items():
            if spelling := spelling_in(definition, serde=True):
                self._references[ref] = reference_of(spelling)
        return super().generate(schema, mode)

    def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
        ref, mode = core_mode_ref
        return super().get_defs_ref((self._references.get(ref, ref), mode))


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
