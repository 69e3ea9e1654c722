"""pydantic's own `model_json_schema` describes a mode as it would a stock enum."""

import json
from typing import Annotated, Literal

import pytest
from openapi_spec_validator import OpenAPIV30SpecValidator
from pydantic import TypeAdapter, create_model
from support import DIALECTS, TYPES, accepts

from layermodes import Dialect, MLCPoolingType, MPSGraphPaddingStyle, dialects, json_schema
from layermodes import InterpolateModeDescription as Interpolation
from layermodes._types.dialect import spellings_of

FIELDS = [
    *TYPES,
    *(Annotated[type, dialect] for dialect in DIALECTS for type in spellings_of(dialect)),
    Annotated[Literal[Interpolation.Nearest], dialects.PILLOW],
    Annotated[Interpolation, Dialect("mixed", {Interpolation.Nearest: ["nn", 0]})],
]


def plain(field, mode="validation"):
    return TypeAdapter(field).json_schema(mode=mode)


def test_a_dialect_is_a_list_of_values_with_their_meanings():
    assert plain(Annotated[Interpolation, dialects.OPENCV]) == {
        "type": "integer",
        "enum": [0, 1, 5, 2],
        "title": "InterpolateModeDescriptionOpencv",
        "description": (
            "How a resize computes each pixel, in burn 0.13 to 0.16. As opencv spells it.\n\n"
            "- 0 (Nearest): The value of the nearest pixel.\n"
            "- 1 (Bilinear): A linear blend of the 2 by 2 nearest pixels.\n"
            "- 2 (Bicubic): A cubic blend of the 4 by 4 nearest pixels."
        ),
    }


@pytest.mark.parametrize(
    ("type", "bounds"),
    [(MLCPoolingType, [-(2**31), 2**31 - 1]), (MPSGraphPaddingStyle, [0, 2**53 - 1])],
)
def test_an_open_type_is_an_integer_with_bounds_that_a_float_can_hold(type, bounds):
    schema = plain(type)
    assert schema.keys() == {"type", "minimum", "maximum", "title", "description"}
    assert [schema["minimum"], int(float(schema["maximum"]))] == bounds


@pytest.mark.parametrize("field", FIELDS)
def test_input_and_output_have_one_form_whose_values_are_read(field):
    schema = plain(field)
    assert schema == plain(field, "serialization")
    assert schema.keys() <= {"type", "enum", "minimum", "maximum", "title", "description"}
    for value in schema.get("enum") or [schema["minimum"], schema["maximum"]]:
        assert accepts(field, json.dumps(value))


def test_it_is_valid_openapi_3_0():
    model = create_model("All", **{f"f{number}": field for number, field in enumerate(FIELDS)})
    schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
    document = {
        "openapi": "3.0.3",
        "info": {"title": "Modes", "version": "1"},
        "paths": {},
        "components": {"schemas": {**schema.pop("$defs"), "All": schema}},
    }
    assert OpenAPIV30SpecValidator(document).is_valid()


def test_the_exact_form_ends_with_its_call():
    assert "anyOf" in json_schema(Interpolation)
    assert "anyOf" not in plain(Interpolation)
