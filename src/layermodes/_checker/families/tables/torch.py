from ...._types.enums import MPSGraphPaddingStyle
from ....dialects import TORCH
from .common import NEAREST, TORCH_2D
from .row import Row, Table, spelt

_PADDING = spelt(TORCH, "same valid", MPSGraphPaddingStyle)

_ROWS = [
    Row("Upsample", "mode", TORCH_2D | spelt(TORCH, "linear trilinear"), default=NEAREST),
    Row("Conv1d Conv2d Conv3d", "padding", _PADDING, text_only=True),
]
NN = Table("PyTorch", "torch", r"torch\.nn(\.modules(\.\w+)?)?", _ROWS)
