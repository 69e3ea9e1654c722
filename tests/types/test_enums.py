import copy
import ctypes
import gc
import itertools
import json
import operator
import pickle
import tracemalloc
from collections import deque
from decimal import Decimal
from http import HTTPStatus
from typing import Annotated, Literal

import numpy
import pytest
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from support import TYPES

from layermodes import InterpolateMode, Mode, ScaleMode, dialects, dumps, loads
from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType as Pooling
from layermodes import MPSGraphPaddingStyle as Padding

ALL_TYPES = [*TYPES, InterpolateMode]
MEMBERS = [*itertools.chain(*ALL_TYPES), Pooling(99), Padding(2**64 - 1)]
COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge]


def test_constants_have_their_rust_numbers():
    def numbers(type):
        return {member.name: int(member) for member in type}

    assert numbers(Pooling) == {"Max": 1, "Average": 2, "L2Norm": 3, "Count": 4}
    assert numbers(ScaleMode) == {"kUNIFORM": 0, "kCHANNEL": 1, "kELEMENTWISE": 2}
    assert numbers(Padding) == {
        "Explicit": 0,
        "TF_VALID": 1,
        "TF_SAME": 2,
        "ExplicitOffset": 3,
        "ONNX_SAME_LOWER": 4,
    }


@pytest.mark.parametrize("member", MEMBERS, ids=repr)
class TestEveryMember:
    def test_equals_its_wire_value_only_if_that_is_a_name(self, member):
        is_name = isinstance(member.value, str)
        assert (member == member.value, member.value == member) == (is_name, is_name)
        assert (member != member.value, member.value != member) == (not is_name, not is_name)
        assert (member.value in {member}, member in {member.value}) == (is_name, is_name)

    def test_is_shown_as_its_wire_value(self, member):
        assert str(member) == f"{member}" == str(member.value)
        assert member

    def test_copies_and_pickles(self, member):
        pickled = [pickle.loads(pickle.dumps(member, protocol)) for protocol in (0, 2, 5)]
        for twin in [copy.copy(member), copy.deepcopy(member), *pickled]:
            assert type(twin) is type(member)
            assert twin == member

    def test_is_immutable(self, member):
        with pytest.raises(AttributeError):
            member.value = 0

    def test_is_a_stranger_to_other_types(self, member):
        for other in (other for other in MEMBERS if type(other) is not type(member)):
            assert (member == other, member != other) == (False, True)
            for compare in COMPARISONS:
                with pytest.raises(TypeError):
                    compare(member, other)
            with pytest.raises(ValueError, match="is not a valid"):
                type(member)(other)
            with pytest.raises(ValidationError):
                TypeAdapter(type(member)).validate_python(other)

    def test_is_written_as_its_value_at_any_depth(self, member):
        data = {member: [member, ({member: {"a": member}},)]}
        plain = {member.value: [member.value, ({member.value: {"a": member.value}},)]}
        expected = json.dumps(plain, separators=(",", ":")).encode()
        assert dumps(data) == dumps(data, type=dict[type(member), list]) == expected
        assert TypeAdapter(dict).dump_json(data) == expected
        assert dumps([deque([data])], indent=True).decode() == json.dumps([[plain]], indent=2)
        assert json.dumps([member], default=int) == json.dumps([member.value])

    def test_a_python_dump_keeps_it(self, member):
        assert TypeAdapter(type(member) | int | None).dump_python(member) is member

    @pytest.mark.parametrize("field", [int, float, bool, complex, Decimal, list[int] | int])
    @pytest.mark.parametrize("strict", [False, True])
    def test_no_field_for_a_number_accepts_it(self, member, field, strict):
        with pytest.raises(ValidationError):
            TypeAdapter(field).validate_python(member, strict=strict)


@pytest.mark.parametrize("member", [Padding.TF_VALID, Pooling.Max, Pooling(99)], ids=repr)
@pytest.mark.parametrize(
    "use",
    [
        range,
        bytes,
        float,
        operator.neg,
        numpy.zeros,
        ctypes.c_uint64,
        lambda size: [0] * size,
        lambda index: "abc"[index],
        lambda pad: 224 + 2 * pad,
        lambda pad: pad - 1,
        lambda pad: numpy.pad([0], pad),
    ],
)
def test_a_member_is_no_size_index_or_operand(member, use):
    with pytest.raises(TypeError):
        use(member)


def test_a_member_equals_no_kind_of_number():
    for other in (1, True, 1.0, numpy.int64(1)):
        assert (Pooling.Max == other, other == Pooling.Max) == (False, False)
        assert (Pooling.Max != other, other != Pooling.Max) == (True, True)


def test_a_member_is_formatted_as_its_number():
    assert f"{Pooling(99):04x} {Pooling.Max:>2}" == "0063  1"


def test_a_literal_with_the_dialect_numbers_reads_only_the_number():
    class Max(BaseModel):
        pooling: Annotated[Literal[Pooling.Max], dialects.NUMBERS]

    class Average(BaseModel):
        pooling: Annotated[Literal[Pooling.Average], dialects.NUMBERS]

    for type in (Max, Average | Max):
        assert dumps(loads(type, '{"pooling":1}')) == b'{"pooling":1}'
        for text in ("true", "1.0", '"1"'):
            with pytest.raises(ValidationError):
                loads(type, f'{{"pooling":{text}}}')
            with pytest.raises(ValidationError):
                TypeAdapter(type).validate_python({"pooling": json.loads(text)})


def test_two_types_keys_with_one_number_are_both_written():
    assert dumps({Pooling.Max: "a", Padding.TF_VALID: "b"}) == b'{"1":"a","1":"b"}'


@pytest.mark.parametrize(
    ("type", "number"),
    [(Pooling, 2**31), (Pooling, -(2**31) - 1), (Padding, -1), (Padding, 2**64)]
    + [(Pooling, value) for value in (True, 1.0, 99.0, "1", "Max", None)]
    + [(ScaleMode, 1)],
)
def test_constructor_refuses(type, number):
    with pytest.raises(ValueError, match="is not a valid"):
        type(number)


def test_unnamed_value():
    assert Pooling(99) == Pooling(99) != Pooling(98)
    assert Pooling(99).name == ""
    assert repr(Pooling(-7)) == "MLCPoolingType(-7)"
    assert Pooling(1) is Pooling.Max
    assert len(Pooling) == 4


def test_unnamed_values_leave_no_memory_behind():
    data = json.dumps(list(range(1000, 21_000)))
    loads(list[Pooling], "[99]")
    tracemalloc.start()
    try:
        loads(list[Pooling], data)
        gc.collect()
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < peak / 100


def test_order_is_by_number():
    assert sorted(set(ScaleMode)) == ["kUNIFORM", "kCHANNEL", "kELEMENTWISE"]
    assert max(ScaleMode) is ScaleMode.kELEMENTWISE
    assert min(ScaleMode) is ScaleMode.kUNIFORM
    assert Pooling(-1) < Pooling.Max <= Pooling(1) < Pooling(99)


@pytest.mark.parametrize("compare", COMPARISONS)
@pytest.mark.parametrize(
    "pair",
    [
        (Interpolation.Nearest, Interpolation.Bicubic),
        (ScaleMode.kCHANNEL, "kUNIFORM"),
        (Padding.TF_SAME, 3),
    ],
)
def test_nothing_orders_by_name_or_against_a_number(compare, pair):
    for left, right in (pair, pair[::-1]):
        with pytest.raises(TypeError, match="order"):
            compare(left, right)


def test_clamp():
    assert Pooling(99).clamp(Pooling.Max, Pooling.L2Norm) is Pooling.L2Norm
    assert Padding.TF_VALID.clamp(Padding.Explicit, Padding.TF_SAME) is Padding.TF_VALID
    assert ScaleMode.kUNIFORM.clamp(ScaleMode.kCHANNEL, ScaleMode.kCHANNEL) is ScaleMode.kCHANNEL
    with pytest.raises(ValueError, match="greater"):
        Pooling.Max.clamp(Pooling.L2Norm, Pooling.Average)
    assert not hasattr(Interpolation.Nearest, "clamp")


def test_objective_c_interface():
    assert (Pooling.ENCODING, Pooling.ENCODING_REF) == ("i", "^i")
    assert (Padding.ENCODING, Padding.ENCODING_REF) == ("Q", "^Q")
    assert not hasattr(ScaleMode, "ENCODING")
    assert ctypes.c_uint64(int(Padding.TF_SAME)).value == 2


def test_debug_description():
    descriptions = [Pooling(number).debug_description() for number in (1, 2, 3, 4, 99)]
    assert descriptions == ["Max", "Average", "L2 Norm", "MLCPoolingType(4)", "MLCPoolingType(99)"]


@pytest.mark.parametrize("name", ["Nearest", "Bilinear", "Bicubic"])
def test_twin_converts_both_ways(name):
    assert Interpolation[name].to_mode() is InterpolateMode[name]
    assert Interpolation.from_mode(InterpolateMode[name]) is Interpolation[name]


class Layer(BaseModel):
    pooling: Pooling
    scale: ScaleMode = Field(strict=True)
    padding: Padding = Field(strict=True)
    weights: dict[Interpolation, float]


@pytest.mark.parametrize("strict", [None, True])
def test_model_reads_its_own_dump(strict):
    layer = Layer(pooling=99, scale="kCHANNEL", padding=0, weights={"Nearest": 0.5})
    assert layer.model_dump()["scale"] is ScaleMode.kCHANNEL
    for mode in ("python", "json"):
        assert Layer.model_validate(layer.model_dump(mode=mode), strict=strict) == layer
    assert Layer.model_validate_json(layer.model_dump_json(), strict=strict) == layer


@pytest.mark.parametrize("type", TYPES)
@pytest.mark.parametrize(
    "value", [True, 1.0, "1", b"Nearest", b"kCHANNEL", None, [1], HTTPStatus.OK, 2**64], ids=repr
)
def test_python_input_is_strict(type, value):
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(type).validate_python(value)
    assert [error["type"] for error in caught.value.errors()] == ["invalid_mode"]


@pytest.mark.parametrize(
    ("type", "message"),
    [
        (Pooling, "Input should be 1 (Max), 2 (Average), 3 (L2Norm) or any other i32"),
        (ScaleMode, 'Input should be "kUNIFORM", "kCHANNEL" or "kELEMENTWISE"'),
    ],
)
@pytest.mark.parametrize("text", ['"x"', "4294967296", '{"x": null}'])
def test_error_names_the_valid_values(type, message, text):
    with pytest.raises(ValidationError) as caught:
        loads(type, text)
    [error] = caught.value.errors()
    assert (error["type"], error["loc"], error["msg"]) == ("invalid_mode", (), message)


def test_a_field_of_the_base_class_takes_any_member_from_python():
    validate = TypeAdapter(Mode).validate_python
    assert validate(Pooling.Max) is Pooling.Max
    with pytest.raises(ValidationError, match="is_instance_of"):
        validate(1)


@pytest.mark.parametrize("type", TYPES)
def test_a_type_contains_just_what_equals_one_of_its_constants(type):
    members = [member for other in TYPES for member in other]
    for value in [*members, Pooling(99), 1, True, 1.0, "kCHANNEL", "Max", None, []]:
        assert (value in type) == (value in list(type)), value
