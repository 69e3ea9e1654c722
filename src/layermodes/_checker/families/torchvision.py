from ...dialects import TORCH
from .common import by_class, hydra, lightning, pillow
from .table import Family, Row, Takes, spelt

_V1 = r"torchvision\.transforms(\.transforms|\.autoaugment)?"
_HYDRA, _LIGHTNING = [hydra(_V1)], [lightning(_V1)]
_V2 = by_class(r"torchvision\.transforms\.v2(\._\w+)?")
_KEY = "interpolation"

_RESIZES = "Resize RandomResizedCrop"
_WARPS = "RandomRotation RandomAffine RandomPerspective"
_AUGMENTERS = "RandAugment AutoAugment TrivialAugmentWide"

_RESIZE_NUMBERS = pillow(*range(6))
_WARP_NUMBERS = pillow(0, 2, 3)
_WARP_NAMES = spelt(TORCH, "nearest nearest-exact bilinear bicubic")
_RESIZE_NAMES = _WARP_NAMES | spelt(TORCH, "box hamming lanczos")


def _members(names: Takes) -> Takes:
    """Lightning turns the name of a member of `InterpolationMode` into that member."""
    return {str(name).upper().replace("-", "_"): mode for name, mode in names.items()}


FAMILY = Family(
    "torchvision",
    [
        Row(_HYDRA, _RESIZES, _KEY, _RESIZE_NUMBERS),
        Row(_HYDRA, f"{_WARPS} {_AUGMENTERS}", _KEY, _WARP_NUMBERS),
        Row(
            _LIGHTNING,
            _RESIZES,
            _KEY,
            _members(_RESIZE_NAMES) | _RESIZE_NUMBERS,
            quoted_numbers=True,
        ),
        Row(_LIGHTNING, _WARPS, _KEY, _members(_WARP_NAMES) | _WARP_NUMBERS, quoted_numbers=True),
        Row(_LIGHTNING, _AUGMENTERS, _KEY, _members(_WARP_NAMES)),
        Row(_V2, _RESIZES, _KEY, _RESIZE_NAMES | _RESIZE_NUMBERS),
        Row(_V2, f"{_WARPS} {_AUGMENTERS}", _KEY, _WARP_NAMES | _WARP_NUMBERS),
    ],
)
