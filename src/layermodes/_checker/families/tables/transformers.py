import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from ....dialects import TORCH
from ...notes import Meaning
from .common import NULL, PILLOW_NUMBERS
from .row import ANY_CLASS, UNKNOWN, Row, Silently, Table, spelt

NESTED = ("image_processor", "video_processor")
"""The keys under which one file may hold the arguments of several processors."""

# The names work on the torchvision backend alone. Null works in 4.25, and where nothing is resized.
_ACCEPTED = PILLOW_NUMBERS | spelt(TORCH, "nearest nearest-exact bilinear bicubic lanczos") | NULL
_AS_BILINEAR = Silently("bilinear", [str, float], verb="may")


@cache
def _recorded() -> dict[str, dict[str, list[int | None]]]:
    """Read the defaults of each type's classes, by version. `record_transformers.py` wrote them."""
    return dict(json.loads(Path(__file__).with_suffix(".json").read_bytes()))


def _default(arguments: dict[str, Any]) -> Meaning:
    if not arguments.keys().isdisjoint(NESTED):
        return None
    name = arguments.get("image_processor_type") or arguments.get("feature_extractor_type")
    name = re.sub("(ImageProcessor(Fast|Pil)?|FeatureExtractor)$", "", str(name))
    found = [number for types in _recorded().values() for number in types.get(name, ())]
    numbers = {number for number in found if number is not None}
    if not found or len(numbers) > 1 or "resample" in arguments:  # Versions differ over null too.
        return UNKNOWN
    return PILLOW_NUMBERS[numbers.pop()] if numbers else None


_ROW = Row(
    ANY_CLASS, "resample", _ACCEPTED, default=_default, off_by="do_resize", silently=_AS_BILINEAR
)
PROCESSORS = Table("transformers", "transformers", None, [_ROW], may_use_pillow=True)
