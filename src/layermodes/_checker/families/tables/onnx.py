from ...._types.enums import MLCPoolingType as Pooling
from ...._types.enums import MPSGraphPaddingStyle as Padding
from ....dialects import ONNX
from .row import Row, Table, spelt

_PADDED = "Conv ConvTranspose ConvInteger QLinearConv MaxPool AveragePool LpPool"
_PADDING = spelt(ONNX, "NOTSET VALID SAME_UPPER SAME_LOWER", Padding)
_PADDING[""] = Padding.Explicit  # This is not in the specification, but onnxruntime runs it.

_MAX = "MaxPool GlobalMaxPool"
_AVERAGE = "AveragePool GlobalAveragePool"
_LP = "LpPool GlobalLpPool"

_ROWS = [
    Row("Upsample", "mode", spelt(ONNX, "nearest bilinear"), when={"opset": range(7)}),
    Row("GridSample", "mode", spelt(ONNX, "nearest bilinear bicubic"), when={"opset": range(20)}),
    Row("Resize Upsample GridSample", "mode", spelt(ONNX, "nearest linear cubic")),
    Row("RoiAlign", "mode", spelt(ONNX, "avg max", Pooling), any_case=True),
    Row(_PADDED, "auto_pad", _PADDING),
    # A pooling operator is itself a mode.
    Row(_MAX, "op_type", dict.fromkeys(_MAX.split(), Pooling.Max)),
    Row(_AVERAGE, "op_type", dict.fromkeys(_AVERAGE.split(), Pooling.Average)),
    Row(_LP, "op_type", dict.fromkeys(_LP.split(), Pooling.L2Norm), when={"p": [2]}),
    Row(_LP, "op_type", spelt(ONNX, _LP, Pooling), of_type=Pooling),
]
OPERATORS = Table("ONNX", "onnx", None, _ROWS)
