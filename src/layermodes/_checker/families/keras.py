from ..._enums import MPSGraphPaddingStyle
from ...dialects import KERAS
from .table import Family, Notation, Row, Silently, spelt

_KERAS = r"((tf_|tensorflow\.(python\.)?)?keras[\w.]*)?"  # Keras 2 leaves the module out.
_LAYERS = [Notation("class_name", ("config",), module=_KERAS, module_tag="module")]

_CONVOLUTIONS = (
    "Conv2D Conv3D SeparableConv2D DepthwiseConv1D DepthwiseConv2D "
    "Conv1DTranspose Conv2DTranspose Conv3DTranspose"
)
_1D_CONVOLUTIONS = "Conv1D SeparableConv1D"  # The second takes `causal` only before Keras 3.
_POOLS = " ".join(f"{kind}Pooling{rank}D" for kind in ("Max", "Average") for rank in (1, 2, 3))
_PADDING = spelt(KERAS, "valid same", MPSGraphPaddingStyle)
_CAUSAL = spelt(KERAS, "causal", MPSGraphPaddingStyle)
_AS_VALID = Silently('"valid", in a Sequential', [str])

_WARP = spelt(KERAS, "nearest bilinear")
_ON_TENSORFLOW = spelt(KERAS, "area gaussian mitchellcubic")
_RESIZE = _WARP | spelt(KERAS, "bicubic lanczos3 lanczos5") | _ON_TENSORFLOW

FAMILY = Family(
    "Keras",
    [
        Row(_LAYERS, _CONVOLUTIONS, "padding", _PADDING, any_case=True),
        Row(_LAYERS, _1D_CONVOLUTIONS, "padding", _PADDING | _CAUSAL, any_case=True),
        Row(_LAYERS, _POOLS, "padding", _PADDING, any_case=True, silently=_AS_VALID),
        Row(_LAYERS, "UpSampling2D", "interpolation", _RESIZE, any_case=True),
        Row(_LAYERS, "Resizing", "interpolation", _RESIZE),
        Row(_LAYERS, "RandomRotation RandomZoom", "interpolation", _WARP),
    ],
)
