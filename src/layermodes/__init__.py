"""Provides four layer-mode enums from Rust, with the JSON that serde reads and writes."""

import importlib as _importlib
from typing import TYPE_CHECKING

from . import dialects
from ._bases import Mode
from ._dialect import Dialect
from ._enums import (
    InterpolateMode,
    InterpolateModeDescription,
    MLCPoolingType,
    MPSGraphPaddingStyle,
    ScaleMode,
)

__all__ = [
    "ConfigError",
    "Dialect",
    "Finding",
    "InterpolateMode",
    "InterpolateModeDescription",
    "InterpolateModeDescriptionModel",
    "MLCPoolingType",
    "MLCPoolingTypeModel",
    "MPSGraphPaddingStyle",
    "MPSGraphPaddingStyleModel",
    "Mode",
    "Report",
    "ScaleMode",
    "ScaleModeModel",
    "ValidValue",
    "check",
    "dialects",
    "dump",
    "dumps",
    "json_schema",
    "load",
    "loads",
]

if TYPE_CHECKING:
    from ._checker import Report, ValidValue, check
    from ._files.dump import dump
    from ._files.load import load
    from ._findings import ConfigError, Finding
    from ._json import dumps, loads
    from ._models import (
        InterpolateModeDescriptionModel,
        MLCPoolingTypeModel,
        MPSGraphPaddingStyleModel,
        ScaleModeModel,
    )
    from ._schema import json_schema
else:
    # These are imported on first use: pydantic alone takes longer than a whole check without it.
    _LAZY = {
        "._checker": ["Report", "ValidValue", "check"],
        "._files.dump": ["dump"],
        "._findings": ["ConfigError", "Finding"],
        "._json": ["dumps", "loads"],
        "._files.load": ["load"],
        "._models": [name for name in __all__ if name.endswith("Model")],
        "._schema": ["json_schema"],
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                export = getattr(_importlib.import_module(module, __name__), name)
                return globals().setdefault(name, export)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
