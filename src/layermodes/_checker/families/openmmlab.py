from ...dialects import TORCH
from .common import CV2_NAMES, PILLOW_NAMES, TORCH_2D
from .table import Family, Notation, Row, Silently, spelt

# These configs also wrap albumentations' classes, which have the same names and take numbers.
_STEP = [
    Notation(
        "type",
        module=r"(mm\w+)?",
        place="(?i)(?!.*albu).*",
        file=".py",
        without=("p", "limit", "height", "width", "size", "border_mode", "mask_interpolation"),
    )
]

_RESIZES = "Resize RandomResize ResizeEdge"
_CROPS = "RandomResizedCrop EfficientNetRandomCrop EfficientNetCenterCrop"
_WITH_PILLOW = {"backend": ["pillow"]}
_IN_BOTH = spelt(TORCH, "nearest bilinear bicubic lanczos")

FAMILY = Family(
    "OpenMMLab",
    [
        Row(_STEP, _RESIZES, "interpolation", PILLOW_NAMES, when=_WITH_PILLOW),
        Row(_STEP, _RESIZES, "interpolation", CV2_NAMES),
        Row(_STEP, _CROPS, "interpolation", _IN_BOTH, when=_WITH_PILLOW),
        Row(_STEP, _CROPS, "interpolation", CV2_NAMES),
        Row(
            _STEP,
            "Rotate Shear Translate",
            "interpolation",
            _IN_BOTH,
            silently=Silently("bilinear", ["area"]),
        ),
        Row(_STEP, "FPN", ("upsample_cfg", "mode"), TORCH_2D),
    ],
)
