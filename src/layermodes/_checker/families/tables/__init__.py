"""Lists what the classes of each framework accept. The module `row` explains the columns."""

from . import (
    albumentations,
    keras,
    monai,
    onnx,
    openmmlab,
    paddle,
    tensorrt,
    timm,
    torch,
    torchvision,
    transformers,
    yolo,
)

TABLES = (
    *(torch.NN, torchvision.V1, torchvision.V2, albumentations.TRANSFORMS, monai.TRANSFORMS),
    *(transformers.PROCESSORS, timm.MODELS, yolo.LAYERS, keras.LAYERS),
    *(paddle.DETECTION, paddle.CLAS, paddle.X, paddle.EXPORTED),
    *(openmmlab.REGISTRY, onnx.OPERATORS, tensorrt.LAYERS),
)

FAMILIES = dict.fromkeys(table.family for table in TABLES)
"""The names that the setting `families` accepts."""
