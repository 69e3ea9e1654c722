from ...._enums import InterpolateModeDescription as Interpolation
from ....dialects import TORCH
from .common import NULL, some
from .row import Accepted, Row, Silently, Table, spelt


def _twins(classes: str) -> str:
    """Name the classes' twins for dictionaries, which accept a mode for each of their keys."""
    return " ".join(name + ending for name in classes.split() for ending in ("d", "D", "Dict"))


_RESAMPLERS = "Spacing ResampleToMatch"
_WARPS = "Affine RandAffine Rand3DElastic"

# MONAI picks the rank by itself, so every kind of linear is the same to it.
_NAMES = spelt(TORCH, "nearest bilinear bicubic")
_NAMES |= {"linear": Interpolation.Bilinear, "trilinear": Interpolation.Bilinear}
_ORDERS: Accepted = {0: Interpolation.Nearest, 1: Interpolation.Bilinear}
_ORDERS |= dict.fromkeys([2, 3, 4, 5], "spline order")

_ROTATE = _NAMES | some(_ORDERS, 1, 3)
_ZOOM = _ROTATE | spelt(TORCH, "nearest-exact area")
_RESIZE = _ZOOM | some(_ORDERS, 0)
_RESAMPLE = _NAMES | _ORDERS

# Some twins take 0 for no choice at all, and use their default.
_AS_AREA, _AS_BILINEAR = Silently("area", [0, ""]), Silently("bilinear", [0, ""])

_ROWS = [
    Row("Resize Zoom RandZoom", "mode", _RESIZE),
    Row("Rotate RandRotate", "mode", _ROTATE),
    Row(_RESAMPLERS, "mode", _RESAMPLE),
    Row(_WARPS, "mode", _RESAMPLE | NULL, quoted_numbers=True),
    Row(_twins("Resize Zoom"), "mode", _RESIZE | NULL, lists=True),
    Row(_twins("RandZoom"), "mode", _ZOOM | NULL, lists=True, silently=_AS_AREA),
    Row(_twins("Rotate RandRotate"), "mode", _ROTATE | NULL, lists=True, silently=_AS_BILINEAR),
    Row(_twins(_RESAMPLERS), "mode", _RESAMPLE | NULL, lists=True),
    Row(_twins(_WARPS), "mode", _RESAMPLE | NULL, lists=True, quoted_numbers=True),
]
TRANSFORMS = Table("MONAI", "monai", r"monai(\.\w+)*", _ROWS)
