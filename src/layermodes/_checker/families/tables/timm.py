from ....dialects import TORCH
from .common import NULL, PILLOW_NAMES
from .row import ANY_CLASS, Row, Silently, Table, spelt

_ACCEPTED = PILLOW_NAMES | spelt(TORCH, "random") | NULL

_ROW = Row(ANY_CLASS, "interpolation", _ACCEPTED, silently=Silently("bicubic", [0, ""]))
MODELS = Table("timm", "timm", None, [_ROW])
