from .common import TORCH_2D
from .table import TOP_LIST, Family, Notation, Row

# A layer is a row: [from, repeats, class, [size, scale factor, mode]].
_LAYER = Notation(2, (3,), module=r"(torch\.)?nn", under=("backbone", "head"), place=TOP_LIST)

FAMILY = Family("YOLO", [Row([_LAYER], "Upsample", (2,), TORCH_2D)])
