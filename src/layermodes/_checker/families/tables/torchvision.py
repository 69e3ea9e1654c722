from ....dialects import TORCH
from .common import BILINEAR, PILLOW_NUMBERS, some
from .row import Row, Table, spelt

_KEY = "interpolation"
_RESIZES = "Resize RandomResizedCrop"
_V2_RESIZES = f"{_RESIZES} RandomResize RandomShortestSize ScaleJitter"
_WARPS = "RandomRotation RandomAffine RandomPerspective"
_AUGMENTERS = "RandAugment AutoAugment TrivialAugmentWide"

_MIX_NUMBERS = some(PILLOW_NUMBERS, 0, 2)
_WARP_NUMBERS = some(PILLOW_NUMBERS, 0, 2, 3)
_RESIZE_NUMBERS = some(PILLOW_NUMBERS, *range(6))
_MIX_NAMES = spelt(TORCH, "nearest bilinear")
_ELASTIC_NAMES = spelt(TORCH, "nearest bilinear bicubic")
_WARP_NAMES = spelt(TORCH, "nearest nearest-exact bilinear bicubic")
_RESIZE_NAMES = _WARP_NAMES | spelt(TORCH, "box hamming lanczos")
_V2_RESIZE = _RESIZE_NAMES | _RESIZE_NUMBERS

_V1 = [
    Row(_RESIZES, _KEY, _RESIZE_NUMBERS, default=BILINEAR, members=_RESIZE_NAMES),
    Row(_WARPS, _KEY, _WARP_NUMBERS, members=_WARP_NAMES),
    Row(_AUGMENTERS, _KEY, _WARP_NUMBERS, members=_WARP_NAMES, typed_as_enum=True),
    Row("ElasticTransform", _KEY, _WARP_NUMBERS, members=_ELASTIC_NAMES),
    Row("AugMix", _KEY, _MIX_NUMBERS, members=_MIX_NAMES, typed_as_enum=True),
]
_V2 = [
    Row(_V2_RESIZES, _KEY, _V2_RESIZE, default=BILINEAR, members=_RESIZE_NAMES),
    Row(f"{_WARPS} {_AUGMENTERS}", _KEY, _WARP_NAMES | _WARP_NUMBERS, members=_WARP_NAMES),
    Row("ElasticTransform", _KEY, _ELASTIC_NAMES | _WARP_NUMBERS, members=_ELASTIC_NAMES),
    Row("AugMix", _KEY, _MIX_NAMES | _MIX_NUMBERS, members=_MIX_NAMES),
]
V1 = Table(
    "torchvision",
    "torchvision",
    r"torchvision\.transforms(\.(transforms|autoaugment))?",
    _V1,
    may_use_pillow=True,
)
V2 = Table(
    "torchvision v2",
    "torchvision",
    r"torchvision\.transforms\.v2(\._\w+)?",
    _V2,
    may_use_pillow=True,
)
