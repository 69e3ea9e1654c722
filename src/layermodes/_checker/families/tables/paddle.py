from functools import partial
from typing import Any

from ....dialects import TORCH
from ...notes import Meaning
from .common import (
    BICUBIC,
    BILINEAR,
    CV2_NAMES,
    CV2_NUMBERS,
    NEAREST,
    NULL,
    PILLOW_NAMES,
    PILLOW_NUMBERS,
    backends,
    some,
)
from .row import UNKNOWN, Row, Silently, Table, spelt

_KEY = "interpolation"
_RANDOM = spelt(TORCH, "random") | NULL
_BY_PILLOW = PILLOW_NAMES | PILLOW_NUMBERS | _RANDOM
_BY_OPENCV = CV2_NAMES | CV2_NUMBERS | _RANDOM
_PIL = {"backend": ["pil"]}
_AUGMENT = spelt(TORCH, "bilinear bicubic") | _RANDOM
# It raises for those two names, and picks at random for 0 and the empty text.
_AS_BILINEAR = Silently("bilinear", [str, int, float, list], unless=["lanczos", "hamming", 0, ""])

# PaddleX has its own names. Version 3 reads exported models, in any letter case.
_X_NAMES = spelt(TORCH, "AREA LANCZOS4 RANDOM")
_X_NAMES = {"NEAREST": NEAREST, "LINEAR": BILINEAR, "CUBIC": BICUBIC, **_X_NAMES}
_X_ONLY = some(_X_NAMES, "LINEAR", "CUBIC", "LANCZOS4")
_BY_ANY = CV2_NUMBERS | NULL | _X_NAMES | {"BICUBIC": BICUBIC}

_resize = partial(Row, any_case=True, backends=backends(opencv="cv2", pillow="pil"))


def _default_of_resize(arguments: Any) -> Meaning:
    """Return PaddleDetection's default. A step with no `target_size` is another library's."""
    return BILINEAR if "target_size" in arguments else UNKNOWN


_RANDOM_RESIZES = "RandomResize BatchRandomResize"
_DETECTION = [
    Row("Resize", "interp", CV2_NUMBERS | NULL, default=_default_of_resize),
    Row(_RANDOM_RESIZES, "interp", CV2_NUMBERS | NULL, default=UNKNOWN),  # They may pick one.
]
_CLAS = [  # With Pillow, the default was bicubic until PaddleClas 2.5.
    _resize("ResizeImage", _KEY, _BY_PILLOW | _X_ONLY, default=UNKNOWN, when=_PIL),
    _resize("ResizeImage", _KEY, _BY_OPENCV | _X_ONLY, default=BILINEAR),
    _resize("RandCropImage", _KEY, _BY_PILLOW, default=UNKNOWN, when=_PIL),
    _resize("RandCropImage", _KEY, _BY_OPENCV, default=BILINEAR),
    Row("TimmAutoAugment", _KEY, _AUGMENT, silently=_AS_BILINEAR),
]
_X = [Row(f"Resize {_RANDOM_RESIZES}", "interp", _X_NAMES, default=UNKNOWN)]
_EXPORTED = [Row("Resize", "interp", _BY_ANY, default=UNKNOWN, any_case=True)]

DETECTION = Table("Paddle", "paddle", r"ppdet(\.\w+)*", _DETECTION)
CLAS = Table("Paddle", "paddle", r"ppcls(\.\w+)*", _CLAS)
X = Table("PaddleX", "paddle", None, _X)
EXPORTED = Table("exported Paddle", "paddle", None, _EXPORTED)
