from ....dialects import TORCH
from .common import NULL, PILLOW_NUMBERS
from .row import ANY_CLASS, Row, Silently, Table, spelt

# The names work on the torchvision backend alone. Null works in 4.25, and where nothing is resized.
_ACCEPTED = PILLOW_NUMBERS | spelt(TORCH, "nearest nearest-exact bilinear bicubic lanczos") | NULL

_ROW = Row(
    ANY_CLASS, "resample", _ACCEPTED, silently=Silently("bilinear", [str, float], verb="may")
)
PROCESSORS = Table("transformers", "transformers", None, [_ROW])
