from ....dialects import TORCH
from .common import BICUBIC, NULL, PILLOW_NAMES
from .row import ANY_CLASS, Row, Silently, Table, spelt

_ACCEPTED = PILLOW_NAMES | spelt(TORCH, "random") | NULL
_AS_BICUBIC = Silently("bicubic", [0, ""])

_ROW = Row(ANY_CLASS, "interpolation", _ACCEPTED, default=BICUBIC, silently=_AS_BICUBIC)
MODELS = Table("timm", "timm", None, [_ROW], may_use_pillow=True)
