"""Families: where well-known kinds of config keep their modes, and what each reader accepts.

Each family is a table in the module of its name. `table` says what a table is made of.
"""

from importlib import import_module

from .table import Family

NAMES = (
    *("torch", "torchvision", "albumentations", "monai", "transformers", "timm"),
    *("yolo", "keras", "paddle", "openmmlab", "onnx", "tensorrt"),
)

FAMILIES: dict[str, Family] = {name: import_module(f".{name}", __name__).FAMILY for name in NAMES}
