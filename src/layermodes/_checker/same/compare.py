"""Compares the two sides of each model, once every file has been checked."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from ..._findings.display import clip
from ..._findings.finding import Code, Finding, Position
from ..._types.enums import InterpolateModeDescription
from ..notes import Meaning, comparable
from ..pairs import Pair
from .partners import Comparison
from .sides import SideMode, SideModes

# PyTorch names this mode by the input's rank. ONNX and MONAI have one mode for all ranks.
_LINEAR: dict[Meaning, Meaning]
_LINEAR = dict.fromkeys(["linear", "trilinear"], InterpolateModeDescription.Bilinear)

_NEAREST_EXACT = comparable("nearest-exact")


class Outcome(NamedTuple):
    """Holds what one comparison found."""

    finding: Finding | None = None
    """A difference, or the `not_compared` of a comparison that could not be made."""
    obstacle: str = ""
    """Why the comparison could not be made, and what to do."""


def compare(comparison: Comparison, found: Mapping[tuple[str, str], SideModes]) -> Outcome | None:
    """Compare two sides, given the modes `found` for each file and side.

    Return `None` if the pair has no file names and the file has neither side.
    """
    pair, files, missing = comparison
    if missing:
        present = next(file for file in files if file != missing)
        reason = f"{missing} is absent, excluded or has no rule; add the file, or a rule for it"
        return _not_compared(pair, reason, Position(present))

    sides = [found.get((f, side.text), SideModes()) for f, side in zip(files, pair, strict=True)]
    are_scalars = all(side.is_scalar for side in sides)
    first, second = ([m for m in side.modes if are_scalars or m.resizes_image] for side in sides)
    if not (pair.first.name or first or second or any(side.error for side in sides)):
        return None
    if untold := next((mode for mode in first + second if mode.doubt), None):
        reason = f"the mode at {untold.at} cannot be told: {untold.doubt}"
        return _not_compared(pair, reason, untold.at)
    for file, side, own, modes in zip(files, pair, sides, (first, second), strict=True):
        if own.error:
            return _not_compared(pair, f"{file} was not read: {own.error}", Position(file))
        if not modes:
            return _not_compared(pair, f"in {file}, {clip(side.text)} {_lack(own)}", Position(file))

    outcome = _difference(Code.DIFFERENT_MODE, pair, first, second, _meanings, attrgetter("shown"))
    if not outcome.finding and all(mode.context.backend for mode in first + second):
        return _difference(Code.DIFFERENT_BACKEND, pair, first, second, _backends, _shown_backend)
    return outcome


def _lack(side: SideModes) -> str:
    """Say why a side has no mode to compare, and what to do."""
    lack = "is missing" if side.is_missing else "has no mode that we know"
    if side.inherits_by:
        return f"{lack}, and {side.inherits_by} is not followed; compare the file that has the side"
    return f"{lack}; add it" if side.is_missing else f"{lack}; add one, or a rule"


def _not_compared(pair: Pair, reason: str, at: Position) -> Outcome:
    finding = at.finding(Code.NOT_COMPARED, f"{pair} were not compared: {reason}")
    return Outcome(finding, reason)


def _difference(
    code: Code,
    pair: Pair,
    first: Sequence[SideMode],
    second: Sequence[SideMode],
    keys: Callable[[SideMode], set[object]],
    shown: Callable[[SideMode], str],
) -> Outcome:
    """Point at a mode that shares none of its `keys` with the other side, if there is one."""
    only_first, only_second = _unmatched(first, second, keys), _unmatched(second, first, keys)
    if not (only_first or only_second):
        return Outcome()
    mode, other = (only_second or second)[0], (only_first or first)[0]
    also = "" if only_second else "also "
    message = (
        f"{clip(pair.second.text)} has {shown(mode)}, "
        f"but {clip(pair.first.text)} {also}has {other.at.about(shown(other))} at {other.at}"
    )
    return Outcome(mode.at.finding(code, message))


def _unmatched(
    modes: Sequence[SideMode], others: Sequence[SideMode], keys: Callable[[SideMode], set[object]]
) -> list[SideMode]:
    on_the_other_side = set().union(*map(keys, others))
    return [mode for mode in modes if keys(mode).isdisjoint(on_the_other_side)]


def _meanings(mode: SideMode) -> set[object]:
    meaning = comparable(mode.meaning)
    if meaning is InterpolateModeDescription.Nearest and mode.context.may_use_pillow:
        return {meaning, _NEAREST_EXACT}  # Pillow picks the pixels that PyTorch's exact one does.
    return {_LINEAR.get(meaning, meaning)}


def _backends(mode: SideMode) -> set[object]:
    return {mode.context.backend}


def _shown_backend(mode: SideMode) -> str:
    return f"the backend {mode.context.backend}"
