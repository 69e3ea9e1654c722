from ...._types.dialect import spelling_of
from ...._types.enum_bases import Mode
from ...._types.enums import MLCPoolingType, MPSGraphPaddingStyle, ScaleMode
from ....dialects import TENSORRT
from .row import ANY_CLASS, Accepted, Row, Table, spelt


def _all(type: type[Mode]) -> Accepted:
    spelling = spelling_of(TENSORRT, type)
    return spelt(TENSORRT, [*spelling.members, *sorted(spelling.unsupported)], type)


_ROWS = [
    Row(ANY_CLASS, "PaddingMode", _all(MPSGraphPaddingStyle)),
    Row(ANY_CLASS, "PoolingType", _all(MLCPoolingType)),
    Row("Scale", "Mode", _all(ScaleMode)),
]
LAYERS = Table("TensorRT", "tensorrt", None, _ROWS)
