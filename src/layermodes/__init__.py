"""Provides four layer-mode enums from Rust, with the JSON that serde reads and writes."""

import importlib as _importlib
import sys as _sys
from typing import TYPE_CHECKING

from . import dialects
from ._types.dialect import Dialect
from ._types.enum_bases import Mode
from ._types.enums import (
    InterpolateMode,
    InterpolateModeDescription,
    MLCPoolingType,
    MPSGraphPaddingStyle,
    ScaleMode,
)

__all__ = [
    "ConfigError",
    "Dialect",
    "DumpError",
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
    from ._dump.dump import dump
    from ._dump.refusals import DumpError
    from ._findings.finding import ConfigError, Finding
    from ._json.codec import dumps, loads
    from ._json.schema import json_schema
    from ._load.load import load
    from ._types.wrappers import (
        InterpolateModeDescriptionModel,
        MLCPoolingTypeModel,
        MPSGraphPaddingStyleModel,
        ScaleModeModel,
    )
else:
    # These are imported on first use: pydantic alone takes longer than a whole check without it.
    _LAZY = {
        "._checker": ["Report", "ValidValue", "check"],
        "._checker.report": ["InferredMode"],  # It is not public, but a report's pickle names it.
        "._dump.dump": ["dump"],
        "._dump.refusals": ["DumpError"],
        "._findings.finding": ["ConfigError", "Finding"],
        "._json.codec": ["dumps", "loads"],
        "._json.schema": ["json_schema"],
        "._load.load": ["load"],
        "._types.wrappers": [name for name in __all__ if name.endswith("Model")],
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                export = getattr(_importlib.import_module(module, __name__), name)
                return globals().setdefault(name, export)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


# Pickles of 0.5 and earlier name these modules. This package itself has the public classes.
_sys.modules.update(
    {
        "layermodes._bases": _sys.modules["layermodes._types.enum_bases"],
        "layermodes._dialect": _sys.modules["layermodes"],
        "layermodes._enums": _sys.modules["layermodes"],
        "layermodes._models": _sys.modules["layermodes"],
        "layermodes._serde": _sys.modules["layermodes._types.serde_spellings"],
        "layermodes._spelling": _sys.modules["layermodes._types.spelling"],
    }
)
