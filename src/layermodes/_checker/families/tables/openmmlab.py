from ....dialects import TORCH
from .common import BICUBIC, BILINEAR, CV2_NAMES, PILLOW_NAMES, TORCH_2D
from .row import UNKNOWN, Row, Silently, Table, spelt

_KEY = "interpolation"
_RESIZES = "Resize ResizeEdge"
_CROPS = "EfficientNetRandomCrop EfficientNetCenterCrop"
_PILLOW = {"backend": ["pillow"]}
_IN_BOTH = spelt(TORCH, "nearest bilinear bicubic lanczos")

_ROWS = [
    Row(_RESIZES, _KEY, PILLOW_NAMES, default=BILINEAR, when=_PILLOW),
    Row(_RESIZES, _KEY, CV2_NAMES, default=BILINEAR),
    Row(_CROPS, _KEY, _IN_BOTH, default=BICUBIC, when=_PILLOW),
    Row(_CROPS, _KEY, CV2_NAMES, default=BICUBIC),
    # OpenMMLab's libraries have classes of these two names with different defaults.
    Row("RandomResize", _KEY, PILLOW_NAMES, default=UNKNOWN, when=_PILLOW),
    Row("RandomResizedCrop", _KEY, _IN_BOTH, default=UNKNOWN, when=_PILLOW),
    Row("RandomResize RandomResizedCrop", _KEY, CV2_NAMES, default=UNKNOWN),
    Row("Rotate Shear Translate", _KEY, _IN_BOTH, silently=Silently("bilinear", ["area"])),
    Row("FPN", ("upsample_cfg", "mode"), TORCH_2D),
]
REGISTRY = Table("OpenMMLab", "openmmlab", r"mm(cv|det|seg|cls|pretrain)(\.\w+)*", _ROWS)
