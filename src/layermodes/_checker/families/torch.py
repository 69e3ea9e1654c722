from ..._enums import MPSGraphPaddingStyle
from ...dialects import TORCH
from .common import TORCH_2D, by_class
from .table import Family, Row, spelt

_NN = by_class(r"torch\.nn(\.modules(\.\w+)?)?")
_PADDING = spelt(TORCH, "same valid", MPSGraphPaddingStyle)

FAMILY = Family(
    "PyTorch",
    [
        Row(_NN, "Upsample", "mode", TORCH_2D | spelt(TORCH, "linear trilinear")),
        Row(_NN, "Conv1d Conv2d Conv3d", "padding", _PADDING, text_only=True),
    ],
)
