"""A user's code. Type checkers must find nothing here, and need each `type: ignore`."""

from collections.abc import Mapping
from typing import Annotated, Any, assert_never, assert_type

from pydantic import BaseModel

from layermodes import (
    Dialect,
    Finding,
    InterpolateMode,
    InterpolateModeDescription,
    MLCPoolingType,
    ScaleMode,
    ScaleModeModel,
    check,
    dialects,
    dumps,
    json_schema,
    load,
    loads,
)


class Block(BaseModel):
    resample: Annotated[InterpolateModeDescription, dialects.PILLOW]


MINE = Dialect("mine", {ScaleMode.kCHANNEL: ["c", 1], MLCPoolingType.Max: ["max"]})


def use(data: bytes, scale: ScaleMode) -> None:
    assert_type(loads(list[ScaleMode], data), list[ScaleMode])
    assert_type(loads(ScaleMode | None, data), ScaleMode | None)
    assert_type(loads(Annotated[ScaleMode, MINE], data), ScaleMode)
    assert_type(loads(Block, data).resample.to_mode(), InterpolateMode)
    assert_type(loads(ScaleModeModel, data).root, ScaleMode)
    assert_type(load(Block, "block.yaml"), Block)
    assert_type(check(["configs"], model=Block).findings, list[Finding])
    assert_type(dumps(scale, indent=True), bytes)
    assert_type(json_schema(Block), dict[str, Any])
    assert_type(MINE.read(ScaleMode, 1), ScaleMode)
    assert_type(MLCPoolingType(99), MLCPoolingType)
    assert_type(ScaleMode("kCHANNEL"), ScaleMode)
    assert_type(scale.clamp(scale, scale), ScaleMode)
    assert_type(int(scale), int)
    assert_type(MLCPoolingType.ENCODING, str)
    assert_type(MLCPoolingType.Max.value + 1, int)
    assert_type(len(ScaleMode.kCHANNEL.value), int)


def write(mode: InterpolateModeDescription, chosen: Dialect) -> Dialect:
    assert_type(dialects.PILLOW.write(mode), int)
    assert_type(dialects.OPENCV.write(mode), int)
    assert_type(dialects.TORCH.write(mode), str)
    assert_type(chosen.write(mode), int | str)
    assert_type(dialects.NUMBERS.spellings(ScaleMode), Mapping[ScaleMode, tuple[int, ...]])
    return dialects.PILLOW if mode.name else MINE


def closed_match_is_exhaustive(scale: ScaleMode) -> None:
    match scale:
        case ScaleMode.kUNIFORM | ScaleMode.kCHANNEL | ScaleMode.kELEMENTWISE:
            pass
        case _:
            assert_never(scale)


def open_match_is_not(pooling: MLCPoolingType) -> None:
    match pooling:
        case MLCPoolingType.Max | MLCPoolingType.Average | MLCPoolingType.L2Norm:
            pass
        case MLCPoolingType.Count:
            pass
        case _:
            assert_never(pooling)  # type: ignore[arg-type]


def a_mode_is_no_number(pooling: MLCPoolingType) -> None:
    assert_type(int(pooling), int)
    range(pooling)  # type: ignore[call-overload]


def is_max(pooling: MLCPoolingType) -> bool:
    return pooling == 1  # type: ignore[comparison-overlap]
