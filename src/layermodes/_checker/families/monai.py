from ..._enums import InterpolateModeDescription as Interpolation
from ...dialects import TORCH
from .common import NULL, by_class
from .table import Family, Row, Silently, Takes, spelt

_CLASSES = by_class(r"(monai(\.\w+)*)?")  # Bundles mostly leave the module out.

# MONAI picks the rank by itself, so every kind of linear is the same to it.
_NAMES = spelt(TORCH, "nearest bilinear bicubic") | {
    "linear": Interpolation.Bilinear,
    "trilinear": Interpolation.Bilinear,
}


def _spline_orders(*orders: int) -> Takes:
    modes = {0: Interpolation.Nearest, 1: Interpolation.Bilinear}
    return {order: modes.get(order, "spline order") for order in orders}


def _twins(owners: str) -> str:
    """Each class has a twin for dictionaries, which takes a mode for each of its keys."""
    return " ".join(name + suffix for name in owners.split() for suffix in ("d", "D", "Dict"))


_RESIZE = _NAMES | spelt(TORCH, "nearest-exact area") | _spline_orders(0, 1, 3)
_ROTATE = _NAMES | _spline_orders(1, 3)
_RESAMPLE = _NAMES | _spline_orders(*range(6))
_WARPS = "Affine RandAffine Rand3DElastic"

# These twins take 0 for no choice at all, and use their default.
_AS_AREA, _AS_BILINEAR = Silently("area", [0, ""]), Silently("bilinear", [0, ""])
_RANDOM_ZOOM = {value: mode for value, mode in _RESIZE.items() if value != 0}

FAMILY = Family(
    "MONAI",
    [
        Row(_CLASSES, "Resize Zoom RandZoom", "mode", _RESIZE),
        Row(_CLASSES, "Rotate RandRotate", "mode", _ROTATE),
        Row(_CLASSES, "Spacing ResampleToMatch", "mode", _RESAMPLE),
        Row(_CLASSES, _WARPS, "mode", _RESAMPLE | NULL, quoted_numbers=True),
        Row(_CLASSES, _twins("Resize Zoom"), "mode", _RESIZE | NULL, lists=True),
        Row(
            _CLASSES, _twins("RandZoom"), "mode", _RANDOM_ZOOM | NULL, lists=True, silently=_AS_AREA
        ),
        Row(
            _CLASSES,
            _twins("Rotate RandRotate"),
            "mode",
            _ROTATE | NULL,
            lists=True,
            silently=_AS_BILINEAR,
        ),
        Row(_CLASSES, _twins("Spacing ResampleToMatch"), "mode", _RESAMPLE | NULL, lists=True),
        Row(_CLASSES, _twins(_WARPS), "mode", _RESAMPLE | NULL, lists=True, quoted_numbers=True),
    ],
)
