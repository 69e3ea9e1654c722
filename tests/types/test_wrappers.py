import operator
from itertools import product
from typing import Annotated, Literal

import pytest
from pydantic import Field, TypeAdapter, ValidationError
from support import TYPES

import layermodes
from layermodes import (
    InterpolateModeDescriptionModel,
    MLCPoolingType,
    MLCPoolingTypeModel,
    MPSGraphPaddingStyleModel,
    ScaleMode,
    ScaleModeModel,
    dialects,
    dumps,
    loads,
)

WRAPPERS = {type: getattr(layermodes, f"{type.__name__}Model") for type in TYPES}
ORDERS = [operator.lt, operator.le, operator.gt, operator.ge]


def test_it_is_frozen_and_can_be_a_key():
    wrapper = MLCPoolingTypeModel(99)
    with pytest.raises(ValidationError, match="frozen_instance"):
        wrapper.root = 1
    assert loads(dict[MLCPoolingTypeModel, int], '{"99":1}') == {wrapper: 1}
    assert dumps({wrapper: 1}, type=dict[MLCPoolingTypeModel, int]) == b'{"99":1}'


@pytest.mark.parametrize(("type", "wrapped"), list(product(TYPES, TYPES)))
def test_a_field_takes_its_own_types_wrapper_and_no_other(type, wrapped):
    member = list(wrapped)[1]
    for field in (type, Annotated[type, dialects.NAMES], Annotated[type, Field(strict=True)]):
        validate = TypeAdapter(field).validate_python
        if type is wrapped:
            assert validate(WRAPPERS[wrapped](member)) is member
        else:
            with pytest.raises(ValidationError, match=f"{wrapped.__name__}Model"):
                validate(WRAPPERS[wrapped](member))


def test_a_wrapped_member_is_held_to_the_field():
    assert dumps(MLCPoolingTypeModel(99), type=MLCPoolingType) == b"99"
    narrow = TypeAdapter(Annotated[Literal[ScaleMode.kUNIFORM], dialects.NUMBERS])
    with pytest.raises(ValidationError, match="excluded_mode"):
        narrow.validate_python(ScaleModeModel("kCHANNEL"))


@pytest.mark.parametrize("order", ORDERS)
def test_it_orders_by_number(order):
    numbers = {"kUNIFORM": 0, "kCHANNEL": 1, "kELEMENTWISE": 2}
    for left, right in product(numbers, repeat=2):
        expected = order(numbers[left], numbers[right])
        assert order(ScaleModeModel(left), ScaleModeModel(right)) is expected
    assert order(MLCPoolingTypeModel(-5), MLCPoolingTypeModel(2)) is order(-5, 2)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    "pair",
    [
        [InterpolateModeDescriptionModel("Nearest")] * 2,
        [MLCPoolingTypeModel(1), MPSGraphPaddingStyleModel(1)],
        [ScaleModeModel("kCHANNEL"), "kCHANNEL"],
    ],
)
def test_it_has_no_order_that_its_member_lacks(order, pair):
    with pytest.raises(TypeError):
        order(*pair)
