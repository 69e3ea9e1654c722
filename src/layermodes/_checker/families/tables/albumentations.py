from functools import partial

from .common import BILINEAR, CV2_NUMBERS, NULL, some
from .row import Row, Silently, Table

_RESIZES = "Resize LongestMaxSize SmallestMaxSize RandomResizedCrop RandomScale RandomSizedCrop"
_WARPS = (
    "Rotate SafeRotate ShiftScaleRotate Affine Perspective "
    "ElasticTransform GridDistortion OpticalDistortion"
)

# Versions 1.3 and 1.4 accept null and quoted numbers.
_RESIZE = CV2_NUMBERS | NULL
_WARP = some(CV2_NUMBERS, 0, 1, 2, 4) | NULL
_AREA_IS_LOST = Silently("bilinear", [3])

_resize = partial(Row, _RESIZES, quoted_numbers=True, varied_by="area_for_downscale")
_warp = partial(Row, _WARPS, quoted_numbers=True, silently=_AREA_IS_LOST)

_ROWS = [
    _resize("interpolation", _RESIZE, default=BILINEAR),
    _resize("mask_interpolation", _RESIZE),
    _warp("interpolation", _WARP),
    _warp("mask_interpolation", _WARP),
]
TRANSFORMS = Table("albumentations", "albumentations", r"albumentations(\.\w+)*", _ROWS)
