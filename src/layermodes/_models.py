"""A frozen pydantic model around each enum, with the same JSON as the enum itself."""

from typing import TypeVar

from pydantic import ConfigDict, RootModel

from ._enums import InterpolateModeDescription, MLCPoolingType, MPSGraphPaddingStyle, ScaleMode

T = TypeVar("T")


class _Wrapper(RootModel[T]):
    model_config = ConfigDict(frozen=True)

    def __str__(self) -> str:
        # pydantic writes a model that is a map key by `str()`.
        return str(self.root)


class MLCPoolingTypeModel(_Wrapper[MLCPoolingType]):
    """A pooling type on its own."""


class ScaleModeModel(_Wrapper[ScaleMode]):
    """A scale mode on its own."""


class MPSGraphPaddingStyleModel(_Wrapper[MPSGraphPaddingStyle]):
    """A padding style on its own."""


class InterpolateModeDescriptionModel(_Wrapper[InterpolateModeDescription]):
    """An interpolation mode on its own."""
