"""Lists how other frameworks spell the modes. The same name need not give the same pixels."""

from ._types.dialect import Dialect, add_natives
from ._types.enum_bases import Ordered, modes_of
from ._types.enums import TYPES
from ._types.enums import InterpolateModeDescription as Interpolation
from ._types.enums import MLCPoolingType as Pooling
from ._types.enums import MPSGraphPaddingStyle as Padding
from ._types.enums import ScaleMode as Scale

__all__ = [
    "BURN_NN",
    "COREML",
    "KERAS",
    "NAMES",
    "NUMBERS",
    "ONNX",
    "OPENCV",
    "PILLOW",
    "TENSORRT",
    "TORCH",
]

_MODES = [mode for type in TYPES.values() for mode in modes_of(type)]

NAMES = Dialect("names", {mode: [mode.name] for mode in _MODES})
"""The constants' own names."""

NUMBERS = Dialect("numbers", {mode: [int(mode)] for mode in _MODES if isinstance(mode, Ordered)})
"""The constants' own numbers."""

TORCH = Dialect(
    "torch",
    {
        Pooling.Max: ["max"],
        Pooling.Average: ["avg"],
        Padding.TF_VALID: ["valid"],
        Padding.TF_SAME: ["same"],
        Interpolation.Nearest: ["nearest"],
        Interpolation.Bilinear: ["bilinear"],
        Interpolation.Bicubic: ["bicubic"],
    },
    unsupported={
        Pooling: [  # timm's
            *("", "avgmax", "catavgmax", "token", "map", "prr", "soft", "align", "merge", "none"),
            *("fast", "fastavg", "fastmax", "fastavgmax", "fastcatavgmax"),
        ],
        Padding: [""],
        Interpolation: [
            *("linear", "trilinear", "area", "nearest-exact", "lanczos"),
            *("box", "hamming", "random"),  # timm's
        ],
    },
)
"""PyTorch and timm. MONAI has these names too, but to it `linear` is also Bilinear."""

KERAS = Dialect(
    "keras",
    {
        Pooling.Max: ["max"],
        Pooling.Average: ["avg", "average"],
        Padding.TF_VALID: ["valid"],
        Padding.TF_SAME: ["same"],
        Interpolation.Nearest: ["nearest"],
        Interpolation.Bilinear: ["bilinear"],
        Interpolation.Bicubic: ["bicubic"],
    },
    unsupported={
        Padding: ["causal"],
        Interpolation: [
            *("lanczos3", "lanczos5", "lanczos", "area"),
            *("gaussian", "mitchellcubic", "hamming", "box"),
        ],
    },
)
"""Keras. TensorFlow.js has only some of these: no `bicubic`, for one."""

ONNX = Dialect(
    "onnx",
    {
        Pooling.Max: ["max"],
        Pooling.Average: ["avg"],
        Padding.Explicit: ["NOTSET"],
        Padding.TF_VALID: ["VALID"],
        Padding.TF_SAME: ["SAME_UPPER"],
        Padding.ONNX_SAME_LOWER: ["SAME_LOWER"],
        Interpolation.Nearest: ["nearest"],
        Interpolation.Bilinear: ["linear", "bilinear"],
        Interpolation.Bicubic: ["cubic", "bicubic"],
    },
)
"""ONNX attributes. The pooling modes are RoiAlign's.

`bilinear` and `bicubic` are right only for GridSample before opset 20. Resize refuses them.
"""


def _and_with_k(*names: str) -> list[str]:
    return [*names, *(f"k{name}" for name in names)]


TENSORRT = Dialect(
    "tensorrt",
    {
        Pooling.Max: _and_with_k("MAX"),
        Pooling.Average: _and_with_k("AVERAGE"),
        Scale.kUNIFORM: _and_with_k("UNIFORM"),
        Scale.kCHANNEL: _and_with_k("CHANNEL"),
        Scale.kELEMENTWISE: _and_with_k("ELEMENTWISE"),
        Padding.Explicit: _and_with_k("EXPLICIT_ROUND_DOWN"),
        Padding.TF_SAME: _and_with_k("SAME_UPPER"),
        Padding.ONNX_SAME_LOWER: _and_with_k("SAME_LOWER"),
        Interpolation.Nearest: _and_with_k("NEAREST"),
        Interpolation.Bilinear: _and_with_k("LINEAR"),
        Interpolation.Bicubic: _and_with_k("CUBIC"),
    },
    unsupported={
        Pooling: _and_with_k("MAX_AVERAGE_BLEND"),
        Padding: _and_with_k("EXPLICIT_ROUND_UP", "CAFFE_ROUND_DOWN", "CAFFE_ROUND_UP"),
    },
)
"""TensorRT's Python API. Its C++ API has the leading `k`, and so do parts of an engine dump."""

COREML = Dialect(
    "coreml",
    {
        Padding.Explicit: ["custom"],
        Padding.TF_VALID: ["valid"],
        Padding.TF_SAME: ["same"],
        Padding.ONNX_SAME_LOWER: ["same_lower"],
        Interpolation.Nearest: ["NEAREST_NEIGHBOR"],
        Interpolation.Bilinear: ["LINEAR"],
    },
)
"""Core ML's MIL builders: `pad_type`, and the `interpolation_mode` of `resize`."""

PILLOW = Dialect(
    "pillow",
    {Interpolation.Nearest: [0], Interpolation.Bilinear: [2], Interpolation.Bicubic: [3]},
    unsupported={Interpolation: [1, 4, 5, 6, 7]},
)
"""Pillow's `Image.Resampling`, which is also Hugging Face's `resample`."""

OPENCV = Dialect(
    "opencv",
    {Interpolation.Nearest: [0], Interpolation.Bilinear: [1, 5], Interpolation.Bicubic: [2]},
    unsupported={Interpolation: [3, 4, 6]},
)
"""OpenCV's `INTER_*` flags, which are also PaddleDetection's `interp`."""

BURN_NN = Dialect(
    "burn-nn",
    {
        Padding.TF_VALID: ["Valid"],
        Padding.TF_SAME: ["Same"],
        Interpolation.Nearest: ["Nearest"],
        Interpolation.Bilinear: ["Linear"],
        Interpolation.Bicubic: ["Cubic"],
    },
    unsupported={Interpolation: ["NearestExact", "Lanczos"]},
)
"""The layer configs of burn's `nn` module."""

add_natives(PILLOW, "PIL.Resampling")
add_natives(TORCH, "torchvision.InterpolationMode", "monai.InterpolateMode", "monai.GridSampleMode")
add_natives(ONNX, "builtins.bytes")  # The text of an attribute.

DIALECTS: dict[str, Dialect] = {globals()[name].name: globals()[name] for name in __all__}
"""The dialects by the names that settings and schema folders give them. This is not public."""
