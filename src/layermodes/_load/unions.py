"""Chooses the member of a union that a file meant, and drops the errors of the others."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from pydantic_core import ErrorDetails

from .._findings.finding import Code, FullPath, Problem

MISSING = ("missing", "missing_argument")
EXTRA = ("extra_forbidden", "unexpected_keyword_argument")
MODE_CODES = (Code.INVALID_MODE, Code.UNSUPPORTED_MODE, Code.EXCLUDED_MODE)
FROM_VALIDATORS = ("value_error", "assertion_error")

_FEW = 200

T = TypeVar("T")


class Candidate(NamedTuple):
    """Holds a problem that counts only if the file meant the union's member that raised it."""

    problem: Problem
    error: ErrorDetails
    labels: frozenset[int]
    """The indices of the segments in the error's `loc` that name a union's member."""


def thinned(
    errors: list[ErrorDetails], is_label: Callable[[str | int], bool], depth: int = 0
) -> list[ErrorDetails]:
    """Drop the errors of unlikely members, if there are too many errors to explain each.

    Under a recursive union, their number multiplies with each level of the document.
    """
    if len(errors) <= _FEW:
        return errors
    kept: list[ErrorDetails] = []
    members = []
    for segment, group in _grouped(errors, lambda error: error["loc"], depth).items():
        if not segment:
            kept += group
        elif is_label(segment[0]):
            members.append(group)
        else:
            kept += thinned(group, is_label, depth + 1)
    if members:
        kept += thinned(min(members, key=lambda m: _rough_misfit(m, depth)), is_label, depth + 1)
    return kept


def likeliest(candidates: list[Candidate], depth: int = 0) -> list[Candidate]:
    """Keep the best-fitting member of each union. All `loc`s share their first `depth` segments."""
    if len(candidates) == 1:
        return candidates
    kept, members = [], []
    for segment, group in _grouped(
        candidates, lambda candidate: candidate.error["loc"], depth
    ).items():
        if not segment:  # Their `loc` ends here, so they come from members with the same label.
            kept.append(min(group, key=lambda candidate: _misfit([candidate], depth)))
        elif depth in group[0].labels:
            members.append(likeliest(group, depth + 1))
        else:
            kept += likeliest(group, depth + 1)
    return kept + min(members, key=lambda member: _misfit(member, depth), default=[])


def _grouped(
    items: Sequence[T], loc: Callable[[T], FullPath], depth: int
) -> dict[FullPath, list[T]]:
    groups: dict[FullPath, list[T]] = defaultdict(list)
    for item in items:
        groups[loc(item)[depth : depth + 1]].append(item)
    return groups


def _rough_misfit(member: list[ErrorDetails], depth: int) -> tuple[int, ...]:
    """Score a member as `_misfit` does, but from the errors of its own fields alone."""
    kinds = [error["type"] for error in member if len(error["loc"]) == depth + 2]
    has_another_shape = len(member[0]["loc"]) == depth + 1
    return has_another_shape, *_wrong_tags_and_keys(kinds), len(member)


def _misfit(member: list[Candidate], depth: int) -> tuple[int, ...]:
    """Score how badly a union's member fits the value, with the surest sign first."""
    kinds = [candidate.error["type"] for candidate in member]
    # If only labels are left in each `loc`, the member failed before it reached any field.
    fails_whole = all(m.labels.issuperset(range(depth, len(m.error["loc"]))) for m in member)
    has_another_shape = fails_whole and kinds[0] not in FROM_VALIDATORS
    not_modes = sum(kind not in MODE_CODES for kind in kinds)
    unexplained = sum(
        m.problem.hint is None and m.problem.code in (Code.INVALID_MODE, Code.MODEL_ERROR)
        for m in member
    )
    return has_another_shape, *_wrong_tags_and_keys(kinds), len(member), not_modes, unexplained


def _wrong_tags_and_keys(kinds: list[str]) -> tuple[int, int]:
    """Count the wrong keys, and the wrong `Literal` fields, which are most often the tags."""
    return kinds.count("literal_error"), sum(kind in MISSING + EXTRA for kind in kinds)
