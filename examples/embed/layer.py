from typing import Annotated

from pydantic import BaseModel

import layermodes
from layermodes import InterpolateModeDescription, MLCPoolingType, MPSGraphPaddingStyle, ScaleMode
from layermodes.dialects import NAMES, PILLOW, TORCH


class Layer(BaseModel):
    scale: ScaleMode
    pooling: Annotated[MLCPoolingType, NAMES]
    padding: Annotated[MPSGraphPaddingStyle, TORCH]
    resample: Annotated[InterpolateModeDescription, PILLOW]


layer = layermodes.load(Layer, "examples/embed/layer.yaml")
assert layer.resample is InterpolateModeDescription.Bicubic  # the file says 3
layer.resample = InterpolateModeDescription.Bilinear
layermodes.dump(layer, "layer.toml")  # writes resample = 2

schema = layermodes.json_schema(Layer)  # for editors and validators
assert schema["required"] == ["scale", "pooling", "padding", "resample"]

pooling = layermodes.MLCPoolingTypeModel(layer.pooling)  # one mode, with serde's JSON
assert pooling.model_dump_json() == "1"
assert layermodes.MLCPoolingTypeModel.model_validate_json("1") == pooling
