"""The values that `dump` saved beside this file: `VALUE` in format 3, and `LATER` since then."""

from datetime import date
from pathlib import Path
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


class Later(Saved):
    by_pooling: dict[MLCPoolingType, Any]
    day: date
    folder: Path
    clip: float


LATER = Later(
    **dict(VALUE), by_pooling={1: "10_000", 99: [0.5]}, day="2020-01-02", folder="runs/a", clip=1e20
)
