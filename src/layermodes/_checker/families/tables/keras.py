from ...._types.enums import MPSGraphPaddingStyle
from ....dialects import KERAS
from .common import BILINEAR, NEAREST, NULL
from .row import Row, Silently, Table, spelt

_CONVOLUTIONS = (
    "Conv2D Conv3D SeparableConv2D DepthwiseConv1D DepthwiseConv2D "
    "Conv1DTranspose Conv2DTranspose Conv3DTranspose ConvLSTM1D ConvLSTM2D ConvLSTM3D"
)
_1D_CONVOLUTIONS = "Conv1D SeparableConv1D"  # The second accepts `causal` only before Keras 3.
_POOLS = (
    "MaxPooling1D MaxPooling2D MaxPooling3D AveragePooling1D AveragePooling2D AveragePooling3D "
    "MaxPool1D MaxPool2D MaxPool3D AvgPool1D AvgPool2D AvgPool3D"
)
_WARPS = "RandomRotation RandomZoom RandomTranslation RandomShear"

_PADDING = spelt(KERAS, "valid same", MPSGraphPaddingStyle) | NULL  # TensorFlow.js accepts null.
_CAUSAL = spelt(KERAS, "causal", MPSGraphPaddingStyle)
_AS_VALID = Silently('"valid", in a Sequential', [str], verb="may")
_WARP = spelt(KERAS, "nearest bilinear")
_RESIZE = _WARP | spelt(KERAS, "bicubic lanczos3 lanczos5 area gaussian mitchellcubic")

_ROWS = [
    Row(_CONVOLUTIONS, "padding", _PADDING, any_case=True),
    Row(_1D_CONVOLUTIONS, "padding", _PADDING | _CAUSAL, any_case=True),
    Row(_POOLS, "padding", _PADDING, any_case=True, silently=_AS_VALID),
    Row("UpSampling2D", "interpolation", _RESIZE, default=NEAREST, any_case=True),
    # Keras 3 wants lower case here, but Keras 2 accepts any.
    Row("Resizing", "interpolation", _RESIZE, default=BILINEAR, any_case=True),
    Row(_WARPS, "interpolation", _WARP),
]
LAYERS = Table("Keras", "keras", r"(tf_|tensorflow\.(python\.)?)?keras[\w.]*", _ROWS)
