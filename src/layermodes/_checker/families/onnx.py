from ..._enums import MLCPoolingType as Pooling
from ..._enums import MPSGraphPaddingStyle
from ...dialects import ONNX
from .table import Family, Notation, Row, Takes, spelt

_NODE = [Notation("op_type", module_tag="domain", file=".onnx")]

_MODES = spelt(ONNX, "nearest linear cubic")
_PADDING = spelt(ONNX, "NOTSET VALID SAME_UPPER SAME_LOWER", MPSGraphPaddingStyle)
_PADDING[""] = MPSGraphPaddingStyle.Explicit  # Not in the spec, but onnxruntime runs it.

# The operator is itself a mode. LpPool is L2Norm only if its `p` is 2.
_POOLS: Takes = {
    f"{scope}{kind}Pool": mode
    for kind, mode in {"Max": Pooling.Max, "Average": Pooling.Average, "Lp": Pooling.L2Norm}.items()
    for scope in ("", "Global")
}
_OTHER_NORMS: Takes = {"LpPool": None, "GlobalLpPool": None}

FAMILY = Family(
    "ONNX",
    [
        Row(_NODE, "Upsample", "mode", spelt(ONNX, "nearest bilinear"), when={"opset": range(7)}),
        Row(
            _NODE,
            "GridSample",
            "mode",
            spelt(ONNX, "nearest bilinear bicubic"),
            when={"opset": range(20)},
        ),
        Row(_NODE, "Resize Upsample GridSample", "mode", _MODES),
        Row(_NODE, "RoiAlign", "mode", spelt(ONNX, "avg max", Pooling), any_case=True),
        Row(_NODE, "Conv ConvTranspose MaxPool AveragePool LpPool", "auto_pad", _PADDING),
        Row(_NODE, "LpPool GlobalLpPool", "op_type", _POOLS, when={"p": [2]}),
        Row(_NODE, " ".join(map(str, _POOLS)), "op_type", _POOLS | _OTHER_NORMS),
    ],
)
