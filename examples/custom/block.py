from typing import Annotated

from pydantic import BaseModel

from layermodes import MLCPoolingType, MPSGraphPaddingStyle, ScaleMode, dialects


class Block(BaseModel, extra="forbid"):
    scale: ScaleMode
    pooling: MLCPoolingType
    padding: Annotated[MPSGraphPaddingStyle, dialects.NAMES]
