from functools import partial

from ....dialects import TORCH
from .common import BICUBIC, BILINEAR, NEAREST, NULL, some
from .row import Accepted, Row, Silently, Table, spelt


def _twins(classes: str) -> str:
    """Name the classes' versions for dictionaries, such as `Zoomd`. Those accept a mode per key."""
    return " ".join(name + ending for name in classes.split() for ending in ("d", "D", "Dict"))


DEFAULT_OF_WARPS = BILINEAR
"""What the rows with no `default` use. They do not resize, so only the check of labels asks."""

TO_ONE_HOT = _twins("AsDiscrete").split()
"""The classes that turn a label map into channels, if they are given `to_onehot`."""

TO_CHANNELS = _twins("ConvertToMultiChannelBasedOnBratsClasses").split()
"""The classes that always do so."""

ALIGN_CORNERS = _twins("Resize Zoom RandZoom").split()
"""The classes that refuse any `align_corners` but null for a key whose mode is nearest."""

_RESAMPLERS = "Spacing ResampleToMatch SpatialResample"
_GRIDS = "GridDistortion RandGridDistortion"
_WARPS = "Affine RandAffine Rand2DElastic Rand3DElastic"

# MONAI picks the rank by itself, so every kind of linear is the same to it.
_NAMES = spelt(TORCH, "nearest bilinear bicubic")
_NAMES |= {"linear": BILINEAR, "trilinear": BILINEAR}
_ORDERS: Accepted = {0: NEAREST, 1: BILINEAR}
_ORDERS |= dict.fromkeys([2, 3, 4, 5], "spline order")

_ROTATE = _NAMES | some(_ORDERS, 1) | {3: BICUBIC}  # These classes use no splines.
_ZOOM = _ROTATE | spelt(TORCH, "nearest-exact area")
_RESIZE = _ZOOM | some(_ORDERS, 0)
_RESAMPLE = _NAMES | _ORDERS

# Some twins treat 0 as no choice at all, and use their default.
_AS_AREA, _AS_BILINEAR = Silently("area", [0, ""]), Silently("bilinear", [0, ""])

_row = partial(Row, argument="mode", quoted_numbers=True)  # Version 1.3 accepts `"3"`.

_ROWS = [
    _row("Resize Zoom RandZoom", accepts=_RESIZE, default="area"),
    _row("Rotate RandRotate", accepts=_ROTATE),
    _row(_RESAMPLERS, accepts=_RESAMPLE, default=BILINEAR),
    _row(_GRIDS, accepts=_RESAMPLE),
    _row(_WARPS, accepts=_RESAMPLE | NULL),
    _row(_twins("Resize Zoom"), accepts=_RESIZE | NULL, default="area", lists=True),
    _row(_twins("RandZoom"), accepts=_ZOOM | NULL, default="area", lists=True, silently=_AS_AREA),
    _row(_twins("Rotate RandRotate"), accepts=_ROTATE | NULL, lists=True, silently=_AS_BILINEAR),
    _row(_twins(_RESAMPLERS), accepts=_RESAMPLE | NULL, default=BILINEAR, lists=True),
    _row(_twins(f"{_WARPS} {_GRIDS}"), accepts=_RESAMPLE | NULL, lists=True),
]
TRANSFORMS = Table("MONAI", "monai", r"monai(\.\w+)*", _ROWS)
