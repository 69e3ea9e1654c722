"""Writing JSON refuses whatever reading refuses."""

import json
import pickle
import signal
from typing import Annotated, Any, Literal, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, PlainSerializer, TypeAdapter, create_model
from pydantic_core import PydanticSerializationError
from support import DIALECTS, TYPES, accepts

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType, MPSGraphPaddingStyle, ScaleMode, dialects, dump, dumps, loads
from layermodes._types.dialect import spellings_of

Pillow = Annotated[Interpolation, dialects.PILLOW]
REFUSALS = (PydanticSerializationError, TypeError)


@pytest.mark.parametrize(
    ("field", "value", "named"),
    [
        (Interpolation, "bilnear", '"bilnear"'),
        (Interpolation, ScaleMode.kCHANNEL, "ScaleMode.kCHANNEL"),
        (Interpolation | None, 1, "the number 1"),
        (MLCPoolingType, MPSGraphPaddingStyle.TF_VALID, "TF_VALID"),
        (MLCPoolingType, True, "the boolean true"),
        (MLCPoolingType, 2**31, "2147483648"),
        (Pillow, 9, "the number 9"),
        (Annotated[Literal[Interpolation.Nearest], dialects.NAMES], "Bicubic", "Bicubic"),
        (list[ScaleMode], ["kChannel"], '"kChannel"'),
        (dict[ScaleMode, int], {"kChannel": 1}, '"kChannel"'),
        (dict[MLCPoolingType, int], {"Max": 1}, '"Max"'),
    ],
)
def test_an_assigned_typo_is_refused_and_named(field, value, named):
    config = create_model("Config", mode=(field, None))()
    config.mode = value
    for write in (config.model_dump_json, lambda: config.model_dump(mode="json")):
        with pytest.raises(PydanticSerializationError, match=named):
            write()
    with pytest.raises(TypeError, match=named):
        dumps(config)


def test_an_assigned_spelling_is_written():
    assert dumps({"kCHANNEL": None}, type=ScaleMode) == b'"kCHANNEL"'
    assert dumps([99, 5], type=list[MLCPoolingType]) == b"[99,5]"
    assert dumps(5, type=Annotated[Interpolation, dialects.OPENCV]) == b"1"


def test_a_union_writes_by_the_member_that_reads():
    field = Interpolation | Annotated[ScaleMode, dialects.NUMBERS]
    assert dumps(loads(field, "1"), type=field) == b"1"
    with pytest.raises(PydanticSerializationError, match="bilnear"):
        dumps("bilnear", type=field)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_another_fields_typo_is_no_refusal():
    assert dumps(("8", "kCHANNEL"), type=tuple[int, ScaleMode]) == b'["8","kCHANNEL"]'


@pytest.mark.parametrize("field", [ScaleMode, Pillow])
@pytest.mark.parametrize("mode", ["python", "json"])
def test_a_union_leaks_no_field_of_a_subclass(field, mode):
    class User(BaseModel):
        name: str = "a"

    class Login(User):
        password: str = "b"

    assert TypeAdapter(field | User).dump_python(Login(), mode=mode) == {"name": "a"}


@pytest.mark.parametrize(
    "write",
    [
        lambda config, _: dumps(config),
        lambda config, _: dumps([config]),
        lambda config, _: dumps({"nested": config}, indent=True),
        dump,
    ],
)
def test_one_ctrl_c_stops_the_writer(tmp_path, request, write):
    # A background job starts with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    signals = [signal.SIGINT]

    def interrupted_once(number):
        if signals:
            signal.raise_signal(signals.pop())
        return number

    config = create_model("Config", size=(Annotated[int, PlainSerializer(interrupted_once)], 1))()
    with pytest.raises(KeyboardInterrupt):
        write(config, tmp_path / "a.json")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_no_value_is_taken_for_ctrl_c():
    text = "Error calling function `write`: KeyboardInterrupt: "
    with pytest.raises(PydanticSerializationError):
        dumps(text, type=ScaleMode)
    assert json.loads(dumps(text, type=int)) == text


def test_the_writer_pickles():
    serializer = pickle.loads(pickle.dumps(TypeAdapter(tuple[ScaleMode, Pillow]).serializer))
    assert serializer.to_json((ScaleMode.kCHANNEL, Interpolation.Bicubic)) == b'["kCHANNEL",3]'


SPELT = [(type, dialect) for dialect in DIALECTS for type in spellings_of(dialect)]
MEMBERS = [member for type in TYPES for member in type]
SPELLINGS = [values[-1] for type, dialect in SPELT for values in dialect.spellings(type).values()]

plain = st.sampled_from(TYPES) | st.sampled_from([Annotated[pair] for pair in SPELT])
fields = plain | st.builds(lambda first, second: first | second, plain, plain)
values = st.sampled_from([*MEMBERS, MLCPoolingType(99)]) | st.sampled_from(
    [*SPELLINGS, "bilnear", -1, 2**64, 1.0, True, None]
)
CONTAINERS = [
    (lambda field: field, lambda value: value),
    (lambda field: list[field | None], lambda value: [value]),
    (lambda field: dict[field, int], lambda value: {value: 0}),
    (lambda field: dict[str, tuple[field]], lambda value: {"a": (value,)}),
]


@settings(max_examples=400)
@given(fields, st.lists(values, min_size=8, max_size=8), st.sampled_from(CONTAINERS))
def test_whatever_is_written_reads_back(field, values, container):
    type = container[0](field)
    for value in values:
        try:
            text = dumps(container[1](value), type=type)
        except REFUSALS:
            with pytest.raises(ValueError, match="validation error"):
                TypeAdapter(type).validate_python(container[1](value))
        else:
            assert accepts(type, text)


@given(fields, st.sampled_from(CONTAINERS))
def test_whatever_is_read_keeps_its_meaning(field, container):
    type = container[0](field)
    for spelling in SPELLINGS:
        if accepts(type, text := json.dumps(container[1](spelling))):
            value = loads(type, text)
            assert loads(type, dumps(value, type=type)) == value


@pytest.mark.parametrize("field", [Pillow | int, list[Pillow | int], dict[str, Pillow | int]])
def test_a_wrong_mode_in_a_union_is_refused_in_one_model_and_in_a_nested_one(field):
    value = {list: ["bilnear"], dict: {"a": "bilnear"}}.get(get_origin(field), "bilnear")
    inner = create_model("Inner", mode=field).model_construct(mode=value)
    for model in (inner, create_model("Outer", inner=Any)(inner=inner)):
        with pytest.raises(TypeError, match="bilnear"):
            dumps(model)
