"""How other frameworks spell the modes. A dialect maps names, not arithmetic."""

from ._bases import Ordered, modes_of
from ._dialect import Dialect
from ._enums import TYPES
from ._enums import InterpolateModeDescription as Interpolation
from ._enums import MLCPoolingType as Pooling
from ._enums import MPSGraphPaddingStyle as Padding
from ._enums import ScaleMode as Scale

__all__ = [
    "BURN_NN",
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
        Pooling: ["avgmax", "catavgmax"],
        Padding: [""],
        Interpolation: [
            *("linear", "trilinear", "area", "nearest-exact", "lanczos"),
            *("box", "hamming", "random"),  # timm's
        ],
    },
)
"""PyTorch, timm, MONAI and YOLO."""

KERAS = Dialect(
    "keras",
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
        Padding: ["causal"],
        Interpolation: [
            *("lanczos3", "lanczos5", "lanczos", "area"),
            *("gaussian", "mitchellcubic", "hamming", "box"),
        ],
    },
)
"""Keras and TensorFlow.js."""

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
"""ONNX attributes. The pooling modes are RoiAlign's; the second spellings, GridSample-16's."""

TENSORRT = Dialect(
    "tensorrt",
    {
        Pooling.Max: ["MAX"],
        Pooling.Average: ["AVERAGE"],
        Scale.kUNIFORM: ["UNIFORM"],
        Scale.kCHANNEL: ["CHANNEL"],
        Scale.kELEMENTWISE: ["ELEMENTWISE"],
        Padding.Explicit: ["EXPLICIT_ROUND_DOWN", "kEXPLICIT_ROUND_DOWN"],
        Padding.TF_SAME: ["SAME_UPPER", "kSAME_UPPER"],
        Padding.ONNX_SAME_LOWER: ["SAME_LOWER", "kSAME_LOWER"],
        Interpolation.Nearest: ["NEAREST"],
        Interpolation.Bilinear: ["LINEAR"],
        Interpolation.Bicubic: ["CUBIC"],
    },
    unsupported={
        Pooling: ["MAX_AVERAGE_BLEND"],
        Padding: [
            *("EXPLICIT_ROUND_UP", "CAFFE_ROUND_DOWN", "CAFFE_ROUND_UP"),
            *("kEXPLICIT_ROUND_UP", "kCAFFE_ROUND_DOWN", "kCAFFE_ROUND_UP"),
        ],
    },
)
"""TensorRT's Python API, and its engine dumps, which write padding with a leading `k`."""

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
