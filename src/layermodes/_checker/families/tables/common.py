"""Lists the values that several libraries share."""

from ...._types.enums import InterpolateModeDescription
from ....dialects import OPENCV, PILLOW, TORCH
from .row import Accepted, spelt

NEAREST, BILINEAR, BICUBIC = InterpolateModeDescription

NULL: Accepted = {None: None}

PILLOW_NAMES = spelt(TORCH, "nearest bilinear bicubic box hamming lanczos")
CV2_NAMES = spelt(TORCH, "nearest bilinear bicubic area lanczos")
TORCH_2D = spelt(TORCH, "nearest nearest-exact bilinear bicubic area")

PILLOW_NUMBERS = spelt(PILLOW, range(8))
PILLOW_NUMBERS |= {1: "Lanczos", 4: "Box", 5: "Hamming", 6: "MKS2013", 7: "MKS2021"}
CV2_NUMBERS = spelt(OPENCV, range(7)) | {3: "Area", 4: "Lanczos4", 6: "NearestExact"}
NUMBERS_IN = {PILLOW.name: PILLOW_NUMBERS, OPENCV.name: CV2_NUMBERS}

OPENCV_BACKEND = "OpenCV"


def backends(*, opencv: str, pillow: str) -> dict[str, str]:
    """Make a row's `backends` from a library's names for the two. OpenCV is its default."""
    return {opencv: OPENCV_BACKEND, pillow: "Pillow"}


def some(accepted: Accepted, *values: int | str) -> Accepted:
    return {value: accepted[value] for value in values}
