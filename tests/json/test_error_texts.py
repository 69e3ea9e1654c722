"""Each test of pydantic's wording still recognizes the real error, and no other."""

from typing import Annotated

import pytest
from pydantic import PlainSerializer, TypeAdapter
from pydantic_core import PydanticSerializationError

from layermodes import MLCPoolingType, ScaleMode, dialects
from layermodes._json.error_texts import is_about_a_mode, is_an_interrupt, is_only_a_warning


def interrupt(value):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("type", "tests"),
    [
        (int, {is_only_a_warning}),
        (ScaleMode, {is_about_a_mode}),
        (MLCPoolingType, {is_about_a_mode}),
        (Annotated[ScaleMode, dialects.NAMES], {is_about_a_mode}),
        (Annotated[ScaleMode, dialects.NAMES] | int, {is_only_a_warning, is_about_a_mode}),
        (Annotated[str, PlainSerializer(interrupt)], {is_an_interrupt}),
    ],
)
def test_what_an_error_is_taken_for(type, tests):
    with pytest.raises(PydanticSerializationError) as caught:
        TypeAdapter(type).dump_json("wrong", warnings="error")
    every = is_only_a_warning, is_about_a_mode, is_an_interrupt
    assert {test for test in every if test(caught.value)} == tests
