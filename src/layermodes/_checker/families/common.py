"""Notations and values that several families share."""

from ...dialects import OPENCV, PILLOW, TORCH
from .table import Notation, Takes, spelt

NULL: Takes = {None: None}

PILLOW_NAMES = spelt(TORCH, "nearest bilinear bicubic box hamming lanczos")
CV2_NAMES = spelt(TORCH, "nearest bilinear bicubic area lanczos")
TORCH_2D = spelt(TORCH, "nearest nearest-exact bilinear bicubic area")

_PILLOW = spelt(PILLOW, range(8)) | {
    1: "Lanczos",
    4: "Box",
    5: "Hamming",
    6: "MKS2013",
    7: "MKS2021",
}
_OPENCV = spelt(OPENCV, range(7)) | {3: "Area", 4: "Lanczos4", 6: "NearestExact"}
NUMBER_NAMES = (_PILLOW, _OPENCV)


def pillow(*numbers: int) -> Takes:
    return {number: _PILLOW[number] for number in numbers}


def opencv(*numbers: int) -> Takes:
    return {number: _OPENCV[number] for number in numbers}


def hydra(module: str) -> Notation:
    """MONAI's bundles write this too."""
    return Notation("_target_", module=module)


def lightning(module: str) -> Notation:
    return Notation("class_path", ("init_args",), module=module)


def by_class(module: str) -> list[Notation]:
    return [hydra(module), lightning(module)]
