from ...._enums import InterpolateModeDescription as Interpolation
from ....dialects import TORCH
from .common import CV2_NAMES, CV2_NUMBERS, NULL, PILLOW_NAMES, PILLOW_NUMBERS, some
from .row import Accepted, Row, Silently, Table, spelt

_KEY = "interpolation"
_RANDOM = spelt(TORCH, "random") | NULL
_BY_PILLOW = PILLOW_NAMES | PILLOW_NUMBERS | _RANDOM
_BY_OPENCV = CV2_NAMES | CV2_NUMBERS | _RANDOM
_PIL = {"backend": ["pil"]}
_AUGMENT = spelt(TORCH, "bilinear bicubic") | _RANDOM
# It raises for those two names, and picks at random for 0 and the empty text.
_AS_BILINEAR = Silently("bilinear", [str, int, float, list], unless=["lanczos", "hamming", 0, ""])

# PaddleX has its own names. Version 3 reads exported models, in any letter case.
_X_NAMES: Accepted = {
    "NEAREST": Interpolation.Nearest,
    "LINEAR": Interpolation.Bilinear,
    "CUBIC": Interpolation.Bicubic,
    **spelt(TORCH, "AREA LANCZOS4 RANDOM"),
}
_X_ONLY = some(_X_NAMES, "LINEAR", "CUBIC", "LANCZOS4")
_BY_ANY = CV2_NUMBERS | NULL | _X_NAMES | {"BICUBIC": Interpolation.Bicubic}

_RESIZES = "Resize RandomResize BatchRandomResize"
_DETECTION = [Row(_RESIZES, "interp", CV2_NUMBERS | NULL)]
_CLAS = [
    Row("ResizeImage", _KEY, _BY_PILLOW | _X_ONLY, any_case=True, when=_PIL),
    Row("ResizeImage", _KEY, _BY_OPENCV | _X_ONLY, any_case=True),
    Row("RandCropImage", _KEY, _BY_PILLOW, any_case=True, when=_PIL),
    Row("RandCropImage", _KEY, _BY_OPENCV, any_case=True),
    Row("TimmAutoAugment", _KEY, _AUGMENT, silently=_AS_BILINEAR),
]

DETECTION = Table("Paddle", "paddle", r"ppdet(\.\w+)*", _DETECTION)
CLAS = Table("Paddle", "paddle", r"ppcls(\.\w+)*", _CLAS)
X = Table("PaddleX", "paddle", None, [Row(_RESIZES, "interp", _X_NAMES)])
EXPORTED = Table("Paddle", "paddle", None, [Row("Resize", "interp", _BY_ANY, any_case=True)])
