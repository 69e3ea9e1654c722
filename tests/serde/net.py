"""The config of `src/net.rs`, with dialects. As a script, it prints our texts for serde to read."""

import tempfile
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType, MPSGraphPaddingStyle, ScaleMode, dialects, dump, dumps, load


class Conv(BaseModel):
    type: Literal["Conv"] = "Conv"
    padding: Annotated[MPSGraphPaddingStyle, dialects.TORCH] = MPSGraphPaddingStyle.TF_VALID
    stride: int = 1
    bias: float | None = None


class Pool(BaseModel):
    type: Literal["Pool"] = "Pool"
    pooling: Annotated[MLCPoolingType, dialects.KERAS]


class Resize(BaseModel):
    type: Literal["Resize"] = "Resize"
    mode: Annotated[Interpolation, dialects.OPENCV] = 1


class Net(BaseModel):
    layers: list[Annotated[Conv | Pool | Resize, Field(discriminator="type")]]
    sizes: dict[Annotated[MLCPoolingType, dialects.NAMES], int] = Field(alias="window-sizes")
    scales: dict[Annotated[ScaleMode, dialects.NUMBERS], float]


NET = Net.model_validate(
    {
        "layers": [Conv(padding="same", stride=2), Pool(pooling="avg"), Resize(mode=2)],
        "window-sizes": {"Max": 3, "L2Norm": 5},
        "scales": {1: 0.5},
    }
)


def with_two_more_layers():
    """Append to a file that leaves out a `None`, as serde's `skip_serializing_if` does."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "net.json")
        file.write_bytes(dumps(NET, serde=True).replace(b',"bias":null', b""))
        net = load(Net, file, serde=True)
        net.layers += [Conv(), Resize()]
        dump(net, file, serde=True)
        return file.read_text()


def texts():
    return [dumps(NET, serde=True).decode(), with_two_more_layers(), dumps(NET).decode()]


if __name__ == "__main__":
    print(*texts(), sep="\n")
