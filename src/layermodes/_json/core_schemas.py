"""Walks through a pydantic core schema."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from .._types.fields import spelling_in

Schema = Mapping[str, Any]

_NOT_SCHEMAS = ("default", "metadata", "serialization")


class Nested(NamedTuple):
    """Holds a schema, with the config and the class that it is under."""

    schema: Schema
    config: Schema
    owner: Any


def schemas_in(part: object, config: Schema, owner: Any) -> Iterator[Nested]:
    """Yield each schema in a part of a core schema."""
    if isinstance(part, list | tuple):
        for item in part:
            yield from schemas_in(item, config, owner)
        return
    if not isinstance(part, dict):
        return
    if not isinstance(part.get("type"), str):
        # This is a table of schemas, by field name or by union tag.
        yield from schemas_in(list(part.values()), config, owner)
        return

    config, owner = part.get("config", config), part.get("cls", owner)
    yield Nested(part, config, owner)
    if spelling_in(part):  # What is inside a mode's schema is ours, and says nothing of the model.
        return
    for key, inner in part.items():
        if key not in _NOT_SCHEMAS:
            yield from schemas_in(inner, config, owner)


def definitions_in(parts: Iterable[Nested]) -> dict[str, Schema]:
    """Return the schemas that a reference may lead to, by their `ref`."""
    return {part.schema["ref"]: part.schema for part in parts if "ref" in part.schema}


def forms_of(
    schema: Schema, definitions: Mapping[str, Schema], followed: tuple[str, ...] = ()
) -> Iterator[Schema]:
    """Yield what a value may be, through references, defaults, validators and unions."""
    if ref := schema.get("schema_ref"):
        if ref not in followed:  # A recursive type leads back to itself.
            yield from forms_of(definitions[ref], definitions, (*followed, ref))
    elif "choices" in schema:
        for member in members_of(schema):
            yield from forms_of(member, definitions, followed)
    elif "schema" in schema and ("cls" not in schema or schema.get("root_model")):
        yield from forms_of(schema["schema"], definitions, followed)
    elif "lax_schema" in schema and not spelling_in(schema):  # As for a `deque` or a `Path`.
        yield from forms_of(schema["lax_schema"], definitions, followed)
    elif "json_schema" in schema:  # As for a `Sequence`.
        yield from forms_of(schema["json_schema"], definitions, followed)
    else:
        yield schema


def members_of(union: Schema) -> Iterator[Schema]:
    """Yield the schema of each member of a union."""
    choices = union["choices"]
    if isinstance(choices, dict):  # A discriminated union has its members by their tags.
        choices = choices.values()
    for choice in choices:
        if isinstance(choice, tuple):  # The member has a label.
            choice, _ = choice
        yield choice


def item_of(schema: Schema) -> Schema | None:
    """Return the schema that all items of a collection have, if it is such a collection."""
    items = schema.get("items_schema") or schema.get("values_schema")
    if not isinstance(items, list):
        return items
    # A tuple has a list of schemas. That of `tuple[int, ...]` has one, and that of a pair has two.
    return items[0] if len(items) == 1 else None
