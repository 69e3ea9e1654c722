"""Values as other libraries hand them over."""

from enum import Enum
from typing import Annotated

import numpy
import onnx
import pytest
import tomlkit
from PIL import Image
from pydantic import BaseModel, TypeAdapter, ValidationError
from ruamel.yaml import YAML

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType as Pooling
from layermodes import ScaleMode, dialects


class Block(BaseModel):
    pooling: Pooling
    scale: ScaleMode
    resample: Annotated[Interpolation, dialects.PILLOW]
    mode: Annotated[Interpolation, dialects.TORCH]


@pytest.mark.parametrize(
    "data",
    [
        tomlkit.parse('pooling = 99\nscale = "kCHANNEL"\nresample = 3\nmode = "nearest"'),
        YAML().load("{pooling: 0x63, scale: {kCHANNEL: }, resample: &a 3, mode: &b nearest}"),
        {
            "pooling": numpy.uint8(99),
            "scale": numpy.str_("kCHANNEL"),
            "resample": numpy.int64(3),
            "mode": numpy.str_("nearest"),
        },
    ],
    ids=["tomlkit", "ruamel", "numpy"],
)
def test_subclasses_are_read_as_plain_values(data):
    text = '{"pooling":99,"scale":"kCHANNEL","resample":3,"mode":"nearest"}'
    assert Block.model_validate(data).model_dump_json() == text
    assert type(Pooling(data["pooling"]).value) is int
    assert dialects.PILLOW.read(Interpolation, data["resample"]) is Interpolation.Bicubic


@pytest.mark.parametrize(
    "value",
    [YAML().load("&a true"), numpy.True_, numpy.float32(1), numpy.timedelta64(1, "s")],
    ids=lambda value: type(value).__name__,
)
def test_what_only_equals_a_number_is_refused(value):
    for read in (Pooling, TypeAdapter(Pooling).validate_python):
        with pytest.raises(ValueError, match=r"not a valid|invalid_mode"):
            read(value)
    with pytest.raises(ValueError, match="Input should be"):
        dialects.OPENCV.read(Interpolation, value)


def test_a_dialect_reads_its_own_frameworks_enum():
    assert dialects.PILLOW.read(Interpolation, Image.Resampling.BICUBIC) is Interpolation.Bicubic
    with pytest.raises(ValueError, match="1 is valid in pillow"):
        dialects.PILLOW.read(Interpolation, Image.Resampling.LANCZOS)


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("torchvision.transforms.functional", "InterpolationMode"),
        ("monai.utils", "InterpolateMode"),
    ],
)
def test_torch_reads_enums_by_their_names(module, name):
    """Stand-ins, since these frameworks are too large to install for a test."""
    member = Enum(name, {"BICUBIC": "bicubic"}, module=module).BICUBIC
    assert dialects.TORCH.read(Interpolation, member) is Interpolation.Bicubic
    with pytest.raises(ValueError, match=f"found {module}.{name}.BICUBIC"):
        dialects.KERAS.read(Interpolation, member)


def test_onnx_reads_an_attributes_bytes():
    [attribute] = onnx.helper.make_node("Resize", [], [], mode="cubic").attribute
    assert dialects.ONNX.read(Interpolation, attribute.s) is Interpolation.Bicubic
    with pytest.raises(ValueError, match="Input should be"):
        dialects.ONNX.read(Interpolation, b"\xff")


@pytest.mark.parametrize(
    ("dialect", "value", "found"),
    [
        (dialects.OPENCV, "2", 'the text "2"'),
        (dialects.OPENCV, Image.Resampling.BILINEAR, "PIL.Image.Resampling.BILINEAR"),
        (dialects.PILLOW, Image.Dither.NONE, "PIL.Image.Dither.NONE"),
        (dialects.PILLOW, Pooling.Average, "layermodes.MLCPoolingType.Average"),
        (dialects.OPENCV, YAML().load("&a true"), "the boolean true"),
        (dialects.OPENCV, 2.0, "the float 2.0"),
        (dialects.TORCH, 2, "the number 2"),
        (dialects.TORCH, b"nearest", "a value of type bytes"),
    ],
)
def test_a_wrong_type_is_named(dialect, value, found):
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(Annotated[Interpolation, dialect]).validate_python(value)
    [error] = caught.value.errors()
    assert error["type"] == "invalid_mode"
    assert error["msg"].endswith(f", found {found}")


def test_a_text_is_no_boolean_whatever_its_class_is_called():
    symbol = type("Symbool", (str,), {})("bicubic")
    assert dialects.TORCH.read(Interpolation, symbol).name == "Bicubic"
