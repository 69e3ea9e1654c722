from .common import NEAREST, TORCH_2D
from .row import Row, Table

# This is PyTorch's class, given pictures. Its arguments are the size, the scale and the mode.
LAYERS = Table("YOLO", "yolo", None, [Row("Upsample", (2,), TORCH_2D, default=NEAREST)])
