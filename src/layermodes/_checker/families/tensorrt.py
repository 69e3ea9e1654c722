from ..._bases import Mode
from ..._dialect import spelling_of
from ..._enums import MLCPoolingType, MPSGraphPaddingStyle, ScaleMode
from ...dialects import TENSORRT
from .table import TOP_LIST, Family, Notation, Row, Takes, spelt

# The engine inspector's JSON.
_LAYER = Notation(None, under=("Layers",), place=TOP_LIST)
_BY_TYPE = [_LAYER._replace(tag=tag) for tag in ("ParameterType", "LayerType")]


def _all(type: type[Mode]) -> Takes:
    spelling = spelling_of(TENSORRT, type)
    return spelt(TENSORRT, [*spelling.members, *sorted(spelling.unsupported)], type)


FAMILY = Family(
    "TensorRT",
    [
        Row([_LAYER], "", "PaddingMode", _all(MPSGraphPaddingStyle)),
        Row([_LAYER], "", "PoolingType", _all(MLCPoolingType)),
        Row(_BY_TYPE, "Scale", "Mode", _all(ScaleMode)),
    ],
)
