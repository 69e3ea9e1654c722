"""Comparing the two sides of each model, once every file has been checked."""

from collections.abc import Sequence

from ..._display import clip
from ..._enums import InterpolateModeDescription
from ..._findings import Code, Finding
from ..notes import Meaning, comparable
from ..tally import Tally
from .pairs import Pair
from .partners import Comparison
from .sides import SideMode, SideModes

# PyTorch names this mode by the input's rank. ONNX and MONAI have one mode for all ranks.
_LINEAR: dict[Meaning, Meaning]
_LINEAR = dict.fromkeys(["linear", "trilinear"], InterpolateModeDescription.Bilinear)


def compare(comparison: Comparison, tally: Tally, is_ignored: bool) -> str | None:
    """Add one comparison to the tally. If it cannot be made, return the reason."""
    pair, files, missing = comparison
    sides = [
        tally.sides.get((file, side.text), SideModes(False, ()))
        for file, side in zip(files, pair, strict=True)
    ]
    are_scalars = all(side.is_scalar for side in sides)
    first, second = ([m for m in side.modes if are_scalars or m.resizes_image] for side in sides)
    if not (pair.first.name or first or second):
        return ""  # The pair is not about this file.
    reasons = [f"{missing} is absent, excluded or has no rule"] if missing else []
    for file, side, modes in zip(files, pair, (first, second), strict=True):
        reasons += [] if modes else [f"in {file}, {clip(side.text)} has no mode"]
        reasons += (f"the mode at {m.at} cannot be told" for m in modes if m.meaning is None)
    if reasons:
        tally.not_compared.append(f"{pair} were not compared: {reasons[0]}")
        return reasons[0]

    tally.compared += 1
    tally.files.update(files)
    if set(map(_key, first)) != set(map(_key, second)):
        mode = _first_lacking(second, first)
        if is_ignored or mode.is_exempt:
            tally.ignored += 1
        else:
            tally.findings.append(_finding(pair, mode, _first_lacking(first, second), first))
    return None


def _key(mode: SideMode) -> object:
    meaning = comparable(mode.meaning)
    return _LINEAR.get(meaning, meaning)


def _first_lacking(modes: Sequence[SideMode], others: Sequence[SideMode]) -> SideMode:
    keys = set(map(_key, others))
    return next((mode for mode in modes if _key(mode) not in keys), modes[0])


def _finding(pair: Pair, mode: SideMode, other: SideMode, first: Sequence[SideMode]) -> Finding:
    also = "also " if _key(mode) in map(_key, first) else ""
    message = (
        f"{clip(pair.second.text)} has {mode.shown}, "
        f"but {clip(pair.first.text)} {also}has {other.at.about(other.shown)} at {other.at}"
    )
    return mode.at.finding(Code.DIFFERENT_MODE, message)
