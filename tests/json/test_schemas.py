"""The committed schema files, judged by the `jsonschema` package."""

import json
from dataclasses import dataclass, make_dataclass
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pydantic import BaseModel, Field, create_model
from referencing import Registry, Resource
from support import ROOT, SCHEMA_FILES, TYPES, VECTORS, WRITTEN_SCHEMA_FILES, accepts, annotation_of
from typing_extensions import TypedDict

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType, ScaleMode, dialects, dumps, json_schema, loads

SCHEMAS = {file: json.loads(file.read_bytes()) for file in SCHEMA_FILES}
VALIDATORS = {file: Draft202012Validator(schema) for file, schema in SCHEMAS.items()}

words = st.sampled_from(
    [member.name for type in TYPES for member in type]
    + [value for schema in SCHEMAS.values() for value in schema.get("enum", [])]
)
edges = st.sampled_from([2**31, -(2**31), 2**64]).flatmap(lambda n: st.integers(n - 1, n + 1))
fractions = st.floats(allow_nan=False, allow_infinity=False).filter(lambda x: x % 1)
scalars = words | edges | fractions | st.integers(-1, 9) | st.booleans() | st.none() | st.text()
values = (
    scalars
    | st.lists(scalars, max_size=1)
    | st.dictionaries(words.map(str), st.none() | scalars, max_size=2)
)


@pytest.mark.parametrize("file", SCHEMA_FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_is_valid_and_describes_each_value(file):
    schema = SCHEMAS[file]
    Draft202012Validator.check_schema(schema)
    assert schema["$schema"] == "https://json-schema.org/draft/2020-12/schema"
    assert schema["title"]
    assert schema["$comment" if "enum" in schema else "description"]
    for part in schema["anyOf"]:
        assert part["title"]
        assert part["description"]
        assert "const" not in part or accepts(annotation_of(file), json.dumps(part["const"]))


def test_agrees_with_serde():
    compared = 0
    for row in (row for row in VECTORS if row["shape"] == "value" and "erased" not in row):
        try:
            value = json.loads(row["input"])
        except ValueError:
            continue
        if isinstance(value, float) and value.is_integer():
            continue  # To JSON Schema, 2.0 is 2.
        validator = VALIDATORS[ROOT / f"schemas/{row['type']}.schema.json"]
        assert validator.is_valid(value) == ("output" in row), row
        compared += 1
    assert compared > 200


@given(values)
def test_agrees_with_the_reader(value):
    for file, validator in VALIDATORS.items():
        assert validator.is_valid(value) == accepts(annotation_of(file), json.dumps(value)), file


def test_a_users_schema_can_refer_to_the_files():
    registry = Registry().with_resources(
        (file.as_uri(), Resource.from_contents(schema)) for file, schema in SCHEMAS.items()
    )
    schema = {
        "$id": (ROOT / "mine.json").as_uri(),
        "items": {"$ref": "schemas/tensorrt/ScaleMode.schema.json"},
    }
    validator = Draft202012Validator(schema, registry=registry)
    assert validator.is_valid(["CHANNEL"])
    assert not validator.is_valid(["channel"])


@pytest.mark.parametrize(
    ("type", "only_read"),
    [(ScaleMode, {"kCHANNEL": None}), (Annotated[Interpolation, dialects.OPENCV], 5)],
)
def test_serialization_schema_has_only_what_is_written(type, only_read):
    assert Draft202012Validator(json_schema(type)).is_valid(only_read)
    assert not Draft202012Validator(json_schema(type, mode="serialization")).is_valid(only_read)


@pytest.mark.parametrize("file", WRITTEN_SCHEMA_FILES, ids=lambda file: file.stem)
@given(values)
def test_a_serialization_file_takes_exactly_what_is_written(file, value):
    type, text = annotation_of(file), json.dumps(value)
    validator = Draft202012Validator(json.loads(file.read_bytes()))
    is_written = accepts(type, text) and dumps(loads(type, text)) == text.encode()
    assert validator.is_valid(value) == is_written
    assert all(validator.is_valid(json.loads(dumps(member))) for member in type)


def test_the_forms_for_code_generators():
    class Model(BaseModel):
        scale: ScaleMode
        pooling: MLCPoolingType = Field(description="Of the head.")
        fast: Annotated[Literal[Interpolation.Bilinear], dialects.OPENCV]
        burn: Annotated[Interpolation, dialects.BURN_NN]

    schema = json_schema(Model, mode="serialization")
    assert schema["properties"]["pooling"]["description"] == "Of the head."
    forms = {form.pop("title"): form for form in schema["$defs"].values()}
    named = forms.pop("MLCPoolingTypeNamed")["oneOf"]
    assert named[0] == {"type": "integer", "const": 1, "title": "Max"}
    assert forms == {
        "ScaleMode": {"type": "string", "enum": ["kUNIFORM", "kCHANNEL", "kELEMENTWISE"]},
        "MLCPoolingType": {
            "anyOf": [
                {"$ref": "#/$defs/MLCPoolingTypeNamed"},
                {"type": "integer", "minimum": -(2**31), "maximum": 2**31 - 1},
            ]
        },
        "InterpolateModeDescriptionOpencvBilinear": {
            "oneOf": [{"type": "integer", "const": 1, "title": "Bilinear"}]
        },
        "InterpolateModeDescriptionBurnNn": {
            "type": "string",
            "enum": ["Nearest", "Linear", "Cubic"],
        },
    }


Pillow = Annotated[Interpolation, dialects.PILLOW]


@dataclass
class Step:
    resample: Pillow


class Defaults(BaseModel):
    plain: Interpolation = Interpolation.Bicubic
    pillow: Pillow = Interpolation.Bicubic
    strict: Pillow = Field(Interpolation.Bicubic, strict=True)
    spelt: Pillow = 3
    opencv: Annotated[Interpolation, dialects.OPENCV] | None = Interpolation.Bicubic
    many: list[Pillow] = [Interpolation.Bicubic]
    steps: list[Step] = [Step(Interpolation.Bicubic)]
    by_filter: dict[Pillow, int] = {Interpolation.Bicubic: 1}
    by_pooling: dict[MLCPoolingType, int] = {MLCPoolingType(-7): 1}


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_defaults_and_keys_are_in_the_fields_spelling(mode):
    schema = json_schema(Defaults, mode=mode)
    defaults = {name: field["default"] for name, field in schema["properties"].items()}
    assert defaults == {
        "plain": "Bicubic",
        "pillow": 3,
        "strict": 3,
        "spelt": 3,
        "opencv": 2,
        "many": [3],
        "steps": [{"resample": 3}],
        "by_filter": {"3": 1},
        "by_pooling": {"-7": 1},
    }
    validator = Draft202012Validator(schema)
    assert validator.is_valid(json.loads(dumps(Defaults())))
    assert not validator.is_valid({"by_filter": {"1": 1}})
    assert not validator.is_valid({"by_pooling": {"Max": 1}})


@pytest.mark.parametrize("field", [Interpolation, Pillow])
def test_a_wrong_default_or_example(field):
    with pytest.raises(ValueError, match="cannot write the default"):
        json_schema(create_model("Wrong", mode=(field, ScaleMode.kCHANNEL)))
    with pytest.raises(ValueError, match="cannot write the example"):
        json_schema(create_model("Wrong", mode=(field, Field(examples=[ScaleMode.kCHANNEL]))))


LETTERS = list("abcdefghijkl")  # By chance, a set of them is almost never in order.
EXAMPLES = {
    "one": (Pillow, [Interpolation.Bicubic, 0], [3, 0]),
    "modes": (set[Pillow] | None, [set(Interpolation), None], [[0, 2, 3], None]),
    "steps": (list[Step], [[Step(Interpolation.Bicubic)]], [[{"resample": 3}]]),
    "letters": (dict[str, set[str]], [{"a": set(LETTERS)}], [{"a": LETTERS}]),
}


@pytest.mark.parametrize("mode", ["validation", "serialization"])
@pytest.mark.parametrize(
    "make",
    [
        lambda types: create_model("It", **{name: (type, ...) for name, type in types.items()}),
        lambda types: make_dataclass("It", types.items()),
        lambda types: TypedDict("It", types),
    ],
)
def test_examples_are_written_as_defaults_are(make, mode):
    types = {name: Annotated[t, Field(examples=e)] for name, (t, e, _) in EXAMPLES.items()}
    fields = json_schema(make(types), mode=mode)["properties"]
    for name, (type, values, written) in EXAMPLES.items():
        assert fields[name]["examples"] == written
        with_default = json_schema(create_model("It", it=(type, values[0])), mode=mode)
        assert with_default["properties"]["it"]["default"] == written[0]


def test_unknown_mode():
    with pytest.raises(ValueError, match="'validation' or 'serialization'"):
        json_schema(ScaleMode, mode="write")
