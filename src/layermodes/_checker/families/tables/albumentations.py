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

_ROWS = [
    Row(_RESIZES, "interpolation", _RESIZE, default=BILINEAR, quoted_numbers=True),
    Row(_RESIZES, "mask_interpolation", _RESIZE, quoted_numbers=True),
    Row(_WARPS, "interpolation", _WARP, quoted_numbers=True, silently=_AREA_IS_LOST),
    Row(_WARPS, "mask_interpolation", _WARP, quoted_numbers=True, silently=_AREA_IS_LOST),
]
TRANSFORMS = Table("albumentations", "albumentations", r"albumentations(\.\w+)*", _ROWS)
