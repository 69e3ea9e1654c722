"""The model and the value that 0.3.0's `dump` saved as the files beside this one."""

from typing import Annotated, Any

from pydantic import BaseModel

from layermodes import InterpolateModeDescription, MLCPoolingType, MPSGraphPaddingStyle, ScaleMode
from layermodes.dialects import PILLOW, TORCH


class Saved(BaseModel):
    scale: ScaleMode
    pooling: MLCPoolingType
    padding: Annotated[MPSGraphPaddingStyle, TORCH]
    sizes: dict[Annotated[InterpolateModeDescription, PILLOW], tuple[int, float]]
    names: dict[int, str]
    texts: dict[str, Any]
    tags: set[str]
    note: str | None = None


VALUE = Saved(
    scale="kCHANNEL",
    pooling=99,
    padding="same",
    sizes={3: (224, 1e-6)},
    names={0: "cat", 1: "no"},
    texts={"0": "1e3", "é": ["on", 1]},
    tags={"a", "b"},
)
