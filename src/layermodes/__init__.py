"""Four layer-mode enums from Rust, with the JSON that serde reads and writes."""

import importlib as _importlib
from typing import TYPE_CHECKING

from . import dialects
from ._dialect import Dialect
from ._enums import (
    InterpolateMode,
    InterpolateModeDescription,
    MLCPoolingType,
    MPSGraphPaddingStyle,
    ScaleMode,
)

__all__ = [
    "Dialect",
    "InterpolateMode",
    "InterpolateModeDescription",
    "InterpolateModeDescriptionModel",
    "MLCPoolingType",
    "MLCPoolingTypeModel",
    "MPSGraphPaddingStyle",
    "MPSGraphPaddingStyleModel",
    "ScaleMode",
    "ScaleModeModel",
    "dialects",
    "dumps",
    "json_schema",
    "loads",
]

if TYPE_CHECKING:
    from ._json import dumps, loads
    from ._models import (
        InterpolateModeDescriptionModel,
        MLCPoolingTypeModel,
        MPSGraphPaddingStyleModel,
        ScaleModeModel,
    )
    from ._schema import json_schema
else:
    # These names load pydantic, which takes longer than a whole `layermodes check` without it.
    def __getattr__(name: str) -> object:
        if name in __all__:
            for room in ("._json", "._schema", "._models"):
                if export := getattr(_importlib.import_module(room, __name__), name, None):
                    return globals().setdefault(name, export)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
