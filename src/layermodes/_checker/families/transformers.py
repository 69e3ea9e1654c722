from ...dialects import TORCH
from .common import pillow
from .table import Family, Notation, Row, Silently, spelt

_PROCESSOR = Notation(None, place="(image_processor)?", file="processor_config.json")

# The names work on the torchvision backend alone.
_TAKES = pillow(*range(8)) | spelt(TORCH, "nearest nearest-exact bilinear bicubic lanczos")

FAMILY = Family(
    "transformers",
    [Row([_PROCESSOR], "", "resample", _TAKES, silently=Silently("bilinear", [str, float]))],
)
