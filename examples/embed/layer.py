import shutil
from typing import Annotated

from pydantic import BaseModel

import layermodes
from layermodes import InterpolateModeDescription, MLCPoolingType, MPSGraphPaddingStyle, ScaleMode
from layermodes.dialects import NAMES, PILLOW, TORCH


class Layer(BaseModel):
    scale: ScaleMode  # serde's spelling: kCHANNEL
    pooling: Annotated[MLCPoolingType, NAMES]  # the constant's name: Max
    padding: Annotated[MPSGraphPaddingStyle, TORCH]  # PyTorch's word: same
    resample: Annotated[InterpolateModeDescription, PILLOW]  # Pillow's number: 3


if __name__ == "__main__":
    file = shutil.copy("examples/embed/layer.yaml", ".")
    layer = layermodes.load(Layer, file)
    assert layer.resample is InterpolateModeDescription.Bicubic  # the file says 3
    layer.resample = InterpolateModeDescription.Bilinear
    layermodes.dump(layer, file)

    for_rust = layermodes.dumps(layer, serde=True)
    assert for_rust == b'{"scale":"kCHANNEL","pooling":1,"padding":2,"resample":"Bilinear"}'
