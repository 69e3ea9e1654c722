from functools import partial

from ....dialects import TORCH
from .common import BICUBIC, BILINEAR, CV2_NAMES, PILLOW_NAMES, TORCH_2D, backends
from .row import UNKNOWN, Row, Silently, Table, spelt

_KEY = "interpolation"
_RESIZES = "Resize ResizeEdge"
_CROPS = "EfficientNetRandomCrop EfficientNetCenterCrop"
_PILLOW = {"backend": ["pillow"]}
_IN_BOTH = spelt(TORCH, "nearest bilinear bicubic lanczos")

_resize = partial(Row, backends=backends(opencv="cv2", pillow="pillow"))

_ROWS = [
    _resize(_RESIZES, _KEY, PILLOW_NAMES, default=BILINEAR, when=_PILLOW),
    _resize(_RESIZES, _KEY, CV2_NAMES, default=BILINEAR),
    _resize(_CROPS, _KEY, _IN_BOTH, default=BICUBIC, when=_PILLOW),
    _resize(_CROPS, _KEY, CV2_NAMES, default=BICUBIC),
    # OpenMMLab's libraries have classes of these two names with different defaults.
    _resize("RandomResize", _KEY, PILLOW_NAMES, default=UNKNOWN, when=_PILLOW),
    _resize("RandomResizedCrop", _KEY, _IN_BOTH, default=UNKNOWN, when=_PILLOW),
    _resize("RandomResize RandomResizedCrop", _KEY, CV2_NAMES, default=UNKNOWN),
    Row("Rotate Shear Translate", _KEY, _IN_BOTH, silently=Silently("bilinear", ["area"])),
    Row("FPN", ("upsample_cfg", "mode"), TORCH_2D),
]
REGISTRY = Table("OpenMMLab", "openmmlab", r"mm(cv|det|seg|cls|pretrain)(\.\w+)*", _ROWS)
