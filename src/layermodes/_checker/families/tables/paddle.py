from ....dialects import TORCH
from .common import CV2_NAMES, CV2_NUMBERS, NULL, PILLOW_NAMES, PILLOW_NUMBERS
from .row import Row, Silently, Table, spelt

_KEY = "interpolation"
_RANDOM = spelt(TORCH, "random") | NULL
_BY_PILLOW = PILLOW_NAMES | PILLOW_NUMBERS | _RANDOM
_BY_OPENCV = CV2_NAMES | CV2_NUMBERS | _RANDOM
_PIL = {"backend": ["pil"]}
_AUGMENT = spelt(TORCH, "bilinear bicubic lanczos hamming") | _RANDOM

_DETECTION = [Row("Resize RandomResize BatchRandomResize", "interp", CV2_NUMBERS | NULL)]
_CLAS = [
    Row("ResizeImage RandCropImage", _KEY, _BY_PILLOW, any_case=True, when=_PIL),
    Row("ResizeImage RandCropImage", _KEY, _BY_OPENCV, any_case=True),
    Row("TimmAutoAugment", _KEY, _AUGMENT, silently=Silently("bilinear", [str, int, float])),
]
_EXPORTED = [Row("Resize", "interp", CV2_NUMBERS | NULL)]

DETECTION = Table("Paddle", "paddle", r"ppdet(\.\w+)*", _DETECTION)
CLAS = Table("Paddle", "paddle", r"ppcls(\.\w+)*", _CLAS)
EXPORTED = Table("Paddle", "paddle", None, _EXPORTED)
