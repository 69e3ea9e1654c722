"""Makes the exact JSON Schema of a mode, which editors, validators and code generators get.

pydantic's own methods get a plainer form, since many tools for APIs refuse this one.
"""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from pydantic import GetJsonSchemaHandler
from pydantic_core import core_schema

from .._types.serde_spellings import NewtypeSpelling, VariantSpelling
from .._types.spelling import Spelling, name_of, type_of_all
from .._types.values import Value


def input_schema(spelling: Spelling[Any]) -> dict[str, Any]:
    """Describe what a spelling reads, with the words that an editor shows beside each value."""
    constraints = _constraints(spelling)
    # Editors show a description that is beside `enum` for every value, in place of its own.
    about = "$comment" if "enum" in constraints else "description"
    return {"title": spelling.title(), about: spelling.summary(), **constraints}


def output_schema(spelling: Spelling[Any], handler: GetJsonSchemaHandler) -> dict[str, Any]:
    """Describe what a spelling writes, in the form that code generators need."""
    title = spelling.type_name()
    if not isinstance(spelling, NewtypeSpelling):
        return _enumeration(title, {values[0]: mode for mode, values in spelling.table.items()})

    # The constants get a definition of their own, which generators make into an enum.
    named = core_schema.any_schema(ref=f"layermodes.{title}Named")
    number = core_schema.int_schema(ge=spelling.inner.values[0], le=spelling.inner.values[-1])
    schema = handler(core_schema.union_schema([named, number]))
    constants = _enumeration(f"{title}Named", {member.value: member for member in spelling.type})
    handler.resolve_ref_schema(schema["anyOf"][0]).update(constants)
    return {"title": title, **schema}


def key_schema(spelling: Spelling[Any]) -> dict[str, Any]:
    """Describe a map key, which is text even where the value is a number."""
    if isinstance(spelling, NewtypeSpelling):
        sign = "-?" if spelling.inner.values[0] < 0 else ""
        return {"pattern": f"^(0|{sign}[1-9][0-9]*)$"}
    return {"enum": [str(value) for value in spelling.members]}


def _constraints(spelling: Spelling[Any]) -> dict[str, Any]:
    if isinstance(spelling, NewtypeSpelling):
        named = [_choice(member.value, member) for member in spelling.type]
        unnamed = {"title": "Unnamed", "description": f"Any other {spelling.inner.name}."}
        bounds = {"minimum": spelling.inner.values[0], "maximum": spelling.inner.values[-1]}
        return {"type": "integer", **bounds, "anyOf": [*named, unnamed]}

    choices = [_choice(value, member) for value, member in spelling.members.items()]
    if isinstance(spelling, VariantSpelling):
        tagged = {
            "title": "Tagged form",
            "description": 'serde also reads {"Name": null}, and never writes it.',
            "type": "object",
            "minProperties": 1,
            "maxProperties": 1,
            "propertyNames": key_schema(spelling),
            "additionalProperties": {"type": "null"},
        }
        return {"anyOf": [*choices, tagged]}
    # Code generators and API explorers read `enum`; editors take descriptions from `anyOf`.
    return {**type_of_all(spelling.members), "enum": list(spelling.members), "anyOf": choices}


def _choice(value: Value, member: Enum) -> dict[str, Any]:
    return {"const": value, "title": name_of(member), "description": member.__doc__}


def _enumeration(title: str, members: Mapping[Value, Enum]) -> dict[str, Any]:
    """List the values. A number gets a title, from which generators name its constant."""
    if all(isinstance(value, str) for value in members):
        return {"title": title, "type": "string", "enum": list(members)}
    choices = [
        {**type_of_all([value]), "const": value, "title": name_of(member)}
        for value, member in members.items()
    ]
    return {"title": title, "oneOf": choices}
