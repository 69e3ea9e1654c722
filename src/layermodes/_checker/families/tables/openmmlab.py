from ....dialects import TORCH
from .common import CV2_NAMES, PILLOW_NAMES, TORCH_2D
from .row import Row, Silently, Table, spelt

_KEY = "interpolation"
_RESIZES = "Resize RandomResize ResizeEdge"
_CROPS = "RandomResizedCrop EfficientNetRandomCrop EfficientNetCenterCrop"
_PILLOW = {"backend": ["pillow"]}
_IN_BOTH = spelt(TORCH, "nearest bilinear bicubic lanczos")

_ROWS = [
    Row(_RESIZES, _KEY, PILLOW_NAMES, when=_PILLOW),
    Row(_RESIZES, _KEY, CV2_NAMES),
    Row(_CROPS, _KEY, _IN_BOTH, when=_PILLOW),
    Row(_CROPS, _KEY, CV2_NAMES),
    Row("Rotate Shear Translate", _KEY, _IN_BOTH, silently=Silently("bilinear", ["area"])),
    Row("FPN", ("upsample_cfg", "mode"), TORCH_2D),
]
REGISTRY = Table("OpenMMLab", "openmmlab", r"mm(cv|det|seg|cls|pretrain)(\.\w+)*", _ROWS)
