import pickle
from typing import Annotated, Literal

import pytest
from PIL import Image
from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError, create_model
from support import DIALECTS, TYPES

from layermodes import Dialect, ScaleMode, dialects, dumps, json_schema, loads
from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType as Pooling
from layermodes import MPSGraphPaddingStyle as Padding

Pillow = Annotated[Interpolation, dialects.PILLOW]

MINE = Dialect(
    "mine",
    {Interpolation.Nearest: ["nn", "nearest", 0, "7"], ScaleMode.kCHANNEL: ["per-channel"]},
    unsupported={Interpolation: ["area"]},
)


def refusal(type, value):
    """The one error for a value, which must be the same from Python and from JSON."""
    adapter = TypeAdapter(type)
    with pytest.raises(ValidationError) as from_python:
        adapter.validate_python(value)
    with pytest.raises(ValidationError) as from_json:
        adapter.validate_json(dumps(value))
    assert from_python.value.errors() == from_json.value.errors()
    [error] = from_json.value.errors()
    return error


def test_pillow_table_matches_pillow():
    equivalents = {member.name.upper(): member for member in Interpolation}
    for resampling in Image.Resampling:
        if member := equivalents.pop(resampling.name, None):
            assert dialects.PILLOW.read(Interpolation, resampling.value) is member
            assert dialects.PILLOW.write(member) == resampling
        else:
            assert refusal(Pillow, resampling.value)["type"] == "unsupported_mode"
    assert not equivalents


@pytest.mark.parametrize(
    ("dialect", "member", "spellings"),
    [
        (dialects.NAMES, Pooling.L2Norm, ["L2Norm"]),
        (dialects.NUMBERS, ScaleMode.kELEMENTWISE, [2]),
        (dialects.TORCH, Padding.TF_SAME, ["same"]),
        (dialects.KERAS, Pooling.Average, ["avg", "average"]),
        (dialects.COREML, Padding.Explicit, ["custom"]),
        (dialects.TENSORRT, Pooling.Max, ["MAX", "kMAX"]),
        (dialects.TENSORRT, Interpolation.Bicubic, ["CUBIC", "kCUBIC"]),
        (dialects.ONNX, Padding.TF_SAME, ["SAME_UPPER"]),
        (dialects.ONNX, Interpolation.Bilinear, ["linear", "bilinear"]),
        (dialects.TENSORRT, Padding.Explicit, ["EXPLICIT_ROUND_DOWN", "kEXPLICIT_ROUND_DOWN"]),
        (dialects.OPENCV, Interpolation.Bilinear, [1, 5]),
        (dialects.BURN_NN, Interpolation.Bicubic, ["Cubic"]),
        (MINE, Interpolation.Nearest, ["nn", "nearest", 0, "7"]),
    ],
)
def test_reads_every_spelling_and_writes_the_first(dialect, member, spellings):
    field = Annotated[type(member), dialect]
    assert dialect.write(member) == spellings[0]
    assert dialect.spellings(type(member))[member] == tuple(spellings)
    for spelling in spellings:
        assert dialect.read(type(member), spelling) is member
        assert loads(field, dumps(spelling)) is member
        assert loads(dict[field, int], dumps({spelling: 1})) == {member: 1}
    assert dumps({member: [member]}, type=dict[field, list[field]]) == dumps(
        {spellings[0]: [spellings[0]]}
    )


@pytest.mark.parametrize("dialect", DIALECTS, ids=repr)
def test_what_is_written_reads_back(dialect):
    spelt = 0
    for member in (member for type in TYPES for member in type):
        try:
            value = dialect.write(member)
        except ValueError:
            continue
        assert type(value) in (int, str)
        assert dialect.read(type(member), value) is member
        spelt += 1
    assert spelt >= 3


@pytest.mark.parametrize(
    ("field", "values"),
    [
        (Annotated[Interpolation, dialects.OPENCV], [True, 1.0, "1", "Bilinear", 99, None, [1]]),
        (Annotated[Interpolation, dialects.TORCH], ["Nearest", " nearest", {"nearest": None}]),
        (Annotated[Pooling, dialects.NAMES], ["Count", 1]),
        (Annotated[Pooling, dialects.NUMBERS], [4, 99]),
        (Annotated[Interpolation, MINE], [False, 0.0, "0", 7]),
    ],
)
def test_is_exact(field, values):
    assert {refusal(field, value)["type"] for value in values} == {"invalid_mode"}


def test_a_value_with_no_equivalent_has_its_own_error():
    error = refusal(Annotated[Interpolation, dialects.TORCH], "area")
    assert error["type"] == "unsupported_mode"
    assert error["msg"] == (
        '"area" is valid in torch, but has no equivalent in InterpolateModeDescription'
    )


@pytest.mark.parametrize("member", [Pooling.L2Norm, Pooling(99)])
def test_a_member_with_no_spelling_is_refused(member):
    with pytest.raises(ValidationError, match="type=unspellable_mode"):
        TypeAdapter(Annotated[Pooling, dialects.KERAS]).validate_python(member)
    with pytest.raises(ValueError, match="has no spelling in keras"):
        dialects.KERAS.write(member)


def test_another_enums_member_is_not_a_spelling():
    for value in (Padding.TF_SAME, Image.Resampling.BILINEAR):
        with pytest.raises(ValueError, match="Input should be"):
            dialects.OPENCV.read(Interpolation, value)


@pytest.mark.parametrize(("value", "named"), [("bilnear", 'the text "bilnear"'), (9, "number 9")])
def test_read_names_the_value(value, named):
    for dialect in (dialects.TORCH, dialects.PILLOW):
        with pytest.raises(ValueError, match=f"^Input should be .*{named}$"):
            dialect.read(Interpolation, value)


def test_an_uncovered_type_is_refused():
    with pytest.raises(ValueError, match="'pillow' does not cover ScaleMode"):
        dialects.PILLOW.read(ScaleMode, 0)
    with pytest.raises(ValueError, match="'pillow' does not cover ScaleMode"):
        dialects.PILLOW.write(ScaleMode.kCHANNEL)
    with pytest.raises(TypeError, match="'pillow' does not cover ScaleMode"):

        class Model(BaseModel):
            scale: Annotated[ScaleMode, dialects.PILLOW]


@pytest.mark.parametrize(
    "inner", [ScaleMode | None, list[ScaleMode], Annotated[ScaleMode, AfterValidator(str)]]
)
def test_a_misplaced_dialect_shows_the_right_form(inner):
    with pytest.raises(TypeError, match=r"Annotated\[ScaleMode, dialect\] \| None"):
        TypeAdapter(Annotated[inner, dialects.NAMES])


class Resize(BaseModel):
    pillow: Pillow = Field(strict=True)
    opencv: Annotated[Interpolation, dialects.OPENCV] | None = None
    either: list[Pillow | ScaleMode | int] = []


@pytest.mark.parametrize("strict", [None, True])
def test_model_reads_its_own_dump(strict):
    data = {"pillow": 3, "opencv": 2, "either": [0, "kCHANNEL", 99]}
    resize = Resize.model_validate(data)
    assert resize.model_dump(mode="json") == data
    for dump in (data, resize.model_dump()):
        assert Resize.model_validate(dump, strict=strict) == resize
    assert Resize.model_validate_json(resize.model_dump_json(), strict=strict) == resize


def test_python_dump_moves_the_meaning_between_dialects():
    dump = Resize(pillow=0, opencv=2).model_dump()
    assert Resize(pillow=dump["opencv"]).pillow is Interpolation.Bicubic


def test_pickles():
    assert pickle.loads(pickle.dumps(MINE)).write(ScaleMode.kCHANNEL) == "per-channel"


@pytest.mark.parametrize(
    ("spellings", "unsupported", "message"),
    [
        ({}, None, "spells nothing"),
        ({"Max": ["max"]}, None, "not a member"),
        ({Pooling.Max: []}, None, "no spelling"),
        ({Pooling.Max: "max"}, None, "list of str or int"),
        ({Pooling.Max: [True]}, None, "list of str or int"),
        ({Pooling.Max: ["m"], Pooling.Average: ["m"]}, None, "'m' more than once"),
        ({Pooling.Max: ["m"]}, {Pooling: ["m"]}, "'m' more than once"),
        ({Pooling.Max: ["m"]}, {ScaleMode: ["x"]}, "not a type that it spells"),
    ],
)
def test_a_bad_table_is_refused(spellings, unsupported, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Dialect("bad", spellings, unsupported=unsupported)


def test_spellings_cannot_be_changed():
    with pytest.raises(TypeError):
        dialects.OPENCV.spellings(Interpolation)[Interpolation.Nearest] = (9,)


@pytest.mark.parametrize("name", ["", "token", "map", "fast", "fastavgmax"])
def test_timms_other_pooling_is_unsupported(name):
    assert refusal(Annotated[Pooling, dialects.TORCH], name)["type"] == "unsupported_mode"


Fast = Annotated[Literal[Interpolation.Bilinear, Interpolation.Nearest], dialects.PILLOW]


def test_a_literal_narrows_the_reader():
    assert loads(Fast, "2") is Interpolation.Bilinear
    assert dumps(Interpolation.Bilinear, type=Fast) == b"2"
    assert TypeAdapter(Fast).validate_python(Image.Resampling.NEAREST) is Interpolation.Nearest
    codes = [refusal(Fast, value)["type"] for value in (3, 1, 9)]
    assert codes == ["excluded_mode", "unsupported_mode", "invalid_mode"]
    assert refusal(Fast, 9)["msg"] == "Input should be 0 (Nearest) or 2 (Bilinear)"
    with pytest.raises(ValidationError, match="excluded_mode"):
        TypeAdapter(Fast).validate_python(Interpolation.Bicubic)


def test_a_literal_narrows_the_schema_of_its_own_field():
    class Model(BaseModel):
        fast: Fast
        again: Fast
        whole: Pillow
        respelt: Annotated[Fast, dialects.OPENCV]

    values = [definition["enum"] for definition in json_schema(Model)["$defs"].values()]
    assert sorted(values) == [[0, 1, 5], [0, 2], [0, 2, 3]]


@pytest.mark.parametrize(
    ("literal", "words"),
    [
        (Literal[Pooling.L2Norm], "no spelling in keras"),
        (Literal[Pooling.Max, Padding.TF_SAME], "directly after"),
        (Literal[Pooling.Max, "auto"], "directly after"),
        (Literal["max"], "directly after"),
    ],
)
def test_a_literal_that_cannot_narrow_is_refused(literal, words):
    with pytest.raises(TypeError, match=words):
        TypeAdapter(Annotated[literal, dialects.KERAS])


def test_a_plain_dump_keeps_members_even_with_use_enum_values():
    class Conv(BaseModel, use_enum_values=True):
        padding: Annotated[Padding, dialects.TORCH]

    config = Conv(padding="same")
    assert config.model_dump()["padding"] is Padding.TF_SAME
    assert config.model_dump(mode="json") == {"padding": "same"}


def test_a_member_that_the_dialect_lacks_is_no_number_of_pixels():
    with pytest.raises(ValidationError, match="unspellable_mode"):
        Conv(padding=Padding.ONNX_SAME_LOWER)
    config = Conv(padding=4)
    assert dumps(config) == b'{"padding":4}'
    config.padding = Padding.ONNX_SAME_LOWER
    with pytest.raises(TypeError, match="ONNX_SAME_LOWER has no spelling in torch"):
        dumps(config)


@pytest.mark.parametrize("dialect", [dialects.NAMES, dialects.NUMBERS])
def test_only_a_dialect_refuses_a_number_with_no_name(dialect):
    assert TypeAdapter(Pooling).validate_python(11) == Pooling(11)
    with pytest.raises(ValidationError):
        TypeAdapter(Annotated[Pooling, dialect]).validate_python(11)


class Conv(BaseModel):
    padding: Annotated[Padding, dialects.TORCH] | int = Padding.TF_SAME


def test_a_number_of_pixels_is_no_style():
    def style_of(conv):
        match conv.padding:
            case Padding.TF_VALID:
                return "valid"
        return "pixels"

    assert (style_of(Conv(padding=1)), style_of(Conv(padding="valid"))) == ("pixels", "valid")
    assert Conv(padding=2) != Conv(padding="same")
    assert Conv(padding=2).model_dump(exclude_defaults=True) == {"padding": 2}
    assert Conv(padding="same").model_dump(exclude_defaults=True) == {}


def test_a_literal_of_numbers_refuses_a_member():
    with pytest.raises(ValidationError, match="literal_error"):
        TypeAdapter(Literal[0, 4]).validate_python(Padding.ONNX_SAME_LOWER)


OpenCV = Annotated[Interpolation, dialects.OPENCV]


@pytest.mark.parametrize(
    ("field", "default", "dumped"),
    [
        (OpenCV, 2, Interpolation.Bicubic),
        (OpenCV | None, 5, Interpolation.Bilinear),
        (dict[OpenCV, list[OpenCV]], {2: [0]}, {Interpolation.Bicubic: [Interpolation.Nearest]}),
        (Pooling, 99, Pooling(99)),
        (ScaleMode, "kCHANNEL", ScaleMode.kCHANNEL),
        (Annotated[Padding, dialects.TORCH] | int, "same", Padding.TF_SAME),
        (Annotated[Padding, dialects.TORCH] | int, 2, 2),
    ],
)
def test_a_python_dump_gives_the_member_for_a_default_that_is_a_spelling(field, default, dumped):
    model = create_model("Resize", it=(field, default))
    assert repr(model().model_dump()) == repr({"it": dumped})


def test_a_default_keeps_its_meaning_in_another_dialect():
    old, new = create_model("Old", it=(OpenCV, 2)), create_model("New", it=(Pillow, ...))
    assert new.model_validate(old().model_dump()).model_dump_json() == '{"it":3}'
