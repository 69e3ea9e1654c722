from ....dialects import TORCH
from .common import PILLOW_NUMBERS
from .row import ANY_CLASS, Row, Silently, Table, spelt

# The names work on the torchvision backend alone.
_ACCEPTED = PILLOW_NUMBERS | spelt(TORCH, "nearest nearest-exact bilinear bicubic lanczos")

_ROW = Row(ANY_CLASS, "resample", _ACCEPTED, silently=Silently("bilinear", [str, float]))
PROCESSORS = Table("transformers", "transformers", None, [_ROW])
