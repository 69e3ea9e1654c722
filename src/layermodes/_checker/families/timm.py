from ...dialects import TORCH
from .common import NULL, PILLOW_NAMES
from .table import Family, Notation, Row, Silently, spelt

_MODEL = Notation(None, ("pretrained_cfg",), beside=("architecture",))

_TAKES = PILLOW_NAMES | spelt(TORCH, "random") | NULL

FAMILY = Family(
    "timm", [Row([_MODEL], "", "interpolation", _TAKES, silently=Silently("bicubic", [0, ""]))]
)
