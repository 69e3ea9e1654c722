import dataclasses
import math
from collections import deque
from typing import Annotated, Any, NamedTuple

import pytest
from packaging.version import Version
from pydantic import VERSION, BaseModel, Field, ValidationError

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import ScaleMode, ScaleModeModel, dialects, dumps, loads

Pillow = Annotated[Interpolation, dialects.PILLOW]
OpenCV = Annotated[Interpolation, dialects.OPENCV]


class Model(BaseModel):
    resample: Pillow = Field(alias="filter")
    size: int = 0


@dataclasses.dataclass(frozen=True)
class Data:
    resample: Pillow


class Row(NamedTuple):
    resample: Pillow


@pytest.mark.parametrize(
    ("type", "text"),
    [
        (Model, b'{"filter":3,"size":8}'),
        (dict[str, list[Model]], b'{"a":[{"filter":3,"size":8}]}'),
        (Data, b'{"resample":3}'),
        (tuple[Data, ScaleModeModel], b'[{"resample":3},"kCHANNEL"]'),
        (frozenset[Data], b'[{"resample":3}]'),
        (deque[Data], b'[{"resample":3}]'),
        pytest.param(
            Row,
            b"[3]",
            marks=pytest.mark.skipif(
                Version(VERSION) < Version("2.14"), reason="pydantic ignores the annotations"
            ),
        ),
    ],
)
def test_each_field_is_written_as_it_declares(type, text):
    assert dumps(loads(type, text)) == text


def test_a_list_may_mix_models_with_their_subclasses():
    class Child(Model):
        scale: ScaleMode = ScaleMode.kCHANNEL

    assert dumps([Model(filter=3)] * 2) == b'[{"filter":3,"size":0},{"filter":3,"size":0}]'
    assert dumps([Model(filter=3), Child(filter=0)]) == (
        b'[{"filter":3,"size":0},{"filter":0,"size":0,"scale":"kCHANNEL"}]'
    )


def test_a_bare_value_needs_its_type_to_have_a_dialect():
    modes = [ScaleMode.kCHANNEL]
    assert dumps(modes) == b'["kCHANNEL"]'
    assert dumps(modes, type=list[Annotated[ScaleMode, dialects.NUMBERS]]) == b"[1]"


def test_indent_reaches_inside_models():
    assert dumps([Data(Interpolation.Bicubic)], indent=True) == (
        b'[\n  {\n    "resample": 3\n  }\n]'
    )


def test_a_model_keeps_its_own_settings_and_the_rest_is_strict():
    assert loads(Model, '{"filter": 3, "size": "8"}').size == 8
    assert loads(list[Model], '[{"filter": 3, "size": "8"}]')[0].size == 8
    with pytest.raises(ValidationError):
        loads(dict[ScaleMode, int], '{"kCHANNEL": "8"}')


def test_unions_that_differ_only_in_order_are_not_mixed_up():
    assert loads(Pillow | OpenCV, "2") is Interpolation.Bilinear
    assert loads(OpenCV | Pillow, "2") is Interpolation.Bicubic


def test_an_error_is_titled_with_the_type():
    with pytest.raises(ValidationError, match=r"^1 validation error for ScaleMode\n"):
        loads(ScaleMode, "1")


def test_unhashable_annotation():
    assert loads(Annotated[ScaleMode, {"note": []}], '"kCHANNEL"') is ScaleMode.kCHANNEL


@pytest.mark.parametrize("data", [b"\xff", "\ud800", "[" * 100_000, "9" * 100_000], ids=len)
def test_malformed_input_is_a_validation_error(data):
    with pytest.raises(ValidationError):
        loads(list[ScaleMode], data)


def test_what_json_cannot_hold_is_refused():
    with pytest.raises(TypeError, match="not JSON serializable"):
        dumps([lambda: None])


@pytest.mark.parametrize("setting", ["constants", "strings"])
@pytest.mark.parametrize("indent", [False, True])
def test_a_model_says_how_infinity_is_written(setting, indent):
    class Clip(BaseModel, ser_json_inf_nan=setting):
        high: float = math.inf
        extra: Any = -math.inf

    expected = Clip().model_dump_json().encode()
    for value, text in ((Clip(), b"%s"), ([Clip()], b"[%s]"), ({"a": Clip()}, b'{"a":%s}')):
        assert b"".join(dumps(value, indent=indent).split()) == text % expected
    assert loads(Clip, dumps(Clip(), indent=indent)).high == math.inf


def test_a_refusal_gives_its_reason():
    model = Model.model_construct(resample="lanczos")
    with pytest.raises(TypeError, match=r"Input should be 0 \(Nearest\)"):
        dumps({"model": model})
