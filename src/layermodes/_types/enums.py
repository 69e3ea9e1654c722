"""Declares the modes, as their Rust crates do."""

from enum import auto
from typing import TYPE_CHECKING, Self

from .enum_bases import END_MARKER, I32, U64, ClosedMode, Mode, NumberedMode, OpenMode
from .public import public


@public
class MLCPoolingType(OpenMode, inner=I32):
    """How a pooling layer reduces its window, in Apple's ML Compute."""

    Max = 1, "The largest value in the window."
    Average = 2, "The mean of the window."
    L2Norm = 3, "The square root of the window's sum of squares."
    Count = 4, "An end marker, not a mode.", END_MARKER

    if TYPE_CHECKING:
        _UNNAMED = -1, "Keeps a `match` over the constants from passing as exhaustive."

    def debug_description(self) -> str:
        """Return a name for logs. Apple documents no such strings, so its own may differ."""
        names = {self.Max: "Max", self.Average: "Average", self.L2Norm: "L2 Norm"}
        return names.get(self, self.debug())


@public
class ScaleMode(NumberedMode):
    """How many coefficients a TensorRT scale layer has for its scale, shift and power."""

    kUNIFORM = auto(), 0, "One coefficient for the whole tensor."
    kCHANNEL = auto(), 1, "One coefficient for each channel."
    kELEMENTWISE = auto(), 2, "One coefficient for each element, from the channel axis on."


@public
class MPSGraphPaddingStyle(OpenMode, inner=U64):
    """How an operation pads its input, in Apple's Metal Performance Shaders Graph."""

    Explicit = 0, "The caller gives the pads."
    TF_VALID = 1, "No padding."
    TF_SAME = 2, "The output is ceil(size / stride); an odd pad goes at the end."
    ExplicitOffset = 3, "The caller gives read offsets, for stencil operations."
    ONNX_SAME_LOWER = 4, "The output is ceil(size / stride); an odd pad goes at the start."

    if TYPE_CHECKING:
        _UNNAMED = -1, "Keeps a `match` over the constants from passing as exhaustive."


@public
class InterpolateModeDescription(ClosedMode):
    """How a resize computes each pixel, in burn 0.13 to 0.16."""

    Nearest = auto(), "The value of the nearest pixel."
    Bilinear = auto(), "A linear blend of the 2 by 2 nearest pixels."
    Bicubic = auto(), "A cubic blend of the 4 by 4 nearest pixels."

    @classmethod
    def from_mode(cls, mode: "InterpolateMode") -> Self:
        """Convert from the twin type, as Rust's `From<InterpolateMode>` does."""
        return cls(InterpolateMode(mode).value)

    def to_mode(self) -> "InterpolateMode":
        """Convert to the twin type, as Rust's `Into<InterpolateMode>` does."""
        return InterpolateMode(self.value)


@public
class InterpolateMode(ClosedMode):
    """The twin of `InterpolateModeDescription` that burn's tensor operations take."""

    Nearest = auto(), InterpolateModeDescription.Nearest.__doc__
    Bilinear = auto(), InterpolateModeDescription.Bilinear.__doc__
    Bicubic = auto(), InterpolateModeDescription.Bicubic.__doc__


TYPES: dict[str, type[Mode]] = {
    "pooling": MLCPoolingType,
    "scale": ScaleMode,
    "padding": MPSGraphPaddingStyle,
    "interpolation": InterpolateModeDescription,
}
"""The types that have dialects and schema files, by the name that a rule gives them."""
