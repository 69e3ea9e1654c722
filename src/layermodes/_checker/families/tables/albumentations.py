from .common import CV2_NUMBERS, some
from .row import Row, Silently, Table

_RESIZES = "Resize LongestMaxSize SmallestMaxSize RandomResizedCrop"
_WARPS = "Rotate Affine"

_RESIZE = CV2_NUMBERS
_WARP = some(CV2_NUMBERS, 0, 1, 2, 4)
_AREA_IS_LOST = Silently("bilinear", [3])

_ROWS = [
    Row(_RESIZES, "interpolation", _RESIZE),
    Row(_RESIZES, "mask_interpolation", _RESIZE),
    Row(_WARPS, "interpolation", _WARP, silently=_AREA_IS_LOST),
    Row(_WARPS, "mask_interpolation", _WARP, silently=_AREA_IS_LOST),
]
TRANSFORMS = Table("albumentations", "albumentations", r"albumentations(\.\w+)*", _ROWS)
