from ...dialects import TORCH
from .common import CV2_NAMES, NULL, PILLOW_NAMES, opencv, pillow
from .table import ITS_KEY, Family, Notation, Row, Silently, spelt

_STEP = [Notation(ITS_KEY, place=r"(.*/)?\d+")]
# PaddleSeg also writes `type: Resize`, with other values, but under `transforms`.
_EXPORTED_STEP = [Notation("type", under=("Preprocess",))]

_DETECTION = opencv(*range(7)) | NULL

_CLAS_RESIZES = "ResizeImage RandCropImage"
_RANDOM = spelt(TORCH, "random") | NULL
_BY_PILLOW = PILLOW_NAMES | pillow(*range(8)) | _RANDOM
_BY_OPENCV = CV2_NAMES | opencv(*range(7)) | _RANDOM
_AUGMENT = spelt(TORCH, "bilinear bicubic lanczos hamming") | _RANDOM

FAMILY = Family(
    "Paddle",
    [
        Row(_STEP, "Resize RandomResize BatchRandomResize", "interp", _DETECTION),
        Row(_EXPORTED_STEP, "Resize", "interp", _DETECTION),
        Row(
            _STEP,
            _CLAS_RESIZES,
            "interpolation",
            _BY_PILLOW,
            any_case=True,
            when={"backend": ["pil"]},
        ),
        Row(_STEP, _CLAS_RESIZES, "interpolation", _BY_OPENCV, any_case=True),
        Row(
            _STEP,
            "TimmAutoAugment",
            "interpolation",
            _AUGMENT,
            silently=Silently("bilinear", [str, int, float]),
        ),
    ],
)
