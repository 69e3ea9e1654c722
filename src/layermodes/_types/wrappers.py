"""Wraps each enum in a frozen pydantic model, which has the same JSON as the enum itself."""

from typing import Any, Self, TypeVar

from pydantic import ConfigDict, RootModel

from .enums import InterpolateModeDescription, MLCPoolingType, MPSGraphPaddingStyle, ScaleMode
from .public import public
from .values import Wrapper

T = TypeVar("T")


class _Wrapper(RootModel[T], Wrapper):
    model_config = ConfigDict(frozen=True)

    def __str__(self) -> str:
        # pydantic writes a model that is a map key by `str()`.
        return str(self.root)

    # Python derives `>` and `>=` by swapping the sides.
    def __lt__(self, other: Self) -> bool:
        member: Any = self.root
        return bool(member < other.root) if isinstance(other, Wrapper) else NotImplemented

    def __le__(self, other: Self) -> bool:
        member: Any = self.root
        return bool(member <= other.root) if isinstance(other, Wrapper) else NotImplemented


@public
class MLCPoolingTypeModel(_Wrapper[MLCPoolingType]):
    """A pooling type on its own."""


@public
class ScaleModeModel(_Wrapper[ScaleMode]):
    """A scale mode on its own."""


@public
class MPSGraphPaddingStyleModel(_Wrapper[MPSGraphPaddingStyle]):
    """A padding style on its own."""


@public
class InterpolateModeDescriptionModel(_Wrapper[InterpolateModeDescription]):
    """An interpolation mode on its own."""
