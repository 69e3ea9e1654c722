"""Chooses the member of a union that a file meant, and drops the errors of the others."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from pydantic_core import ErrorDetails

from .._findings.finding import Code, Problem
from .error_types import ABOUT_A_MODE, ASKS_FOR, EXTRA, FROM_VALIDATORS, MISSING
from .trace import ErrorPlace, Loc

_FEW = 200

T = TypeVar("T")


class Candidate(NamedTuple):
    """Holds a problem that counts only if the file meant the union's member that raised it."""

    problem: Problem
    error: ErrorDetails
    trace: ErrorPlace
    labels: frozenset[int]
    """The indices of the segments in the error's `loc` that name a union's member."""
    rivals: Sequence[ErrorDetails] = ()
    """The errors of the other members, if none of them got any further into the value."""


class _Misfit(NamedTuple):
    """Scores how badly a union's member fits a value. The surest sign comes first."""

    has_another_shape: bool
    wrong_literals: int
    """A `Literal` field is most often the member's tag."""
    wrong_keys: int
    errors: int
    not_about_modes: int = 0
    without_a_hint: int = 0
    of_another_kind: int = 0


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
    for segment, group in _by_segment(errors, lambda error: error["loc"], depth).items():
        if segment is None:
            kept += group
        elif is_label(segment):
            members.append(group)
        else:
            kept += thinned(group, is_label, depth + 1)
    if members:
        best = min(members, key=lambda member: _rough_misfit(member, depth))
        kept += thinned(best, is_label, depth + 1)
    return kept


def likeliest(candidates: list[Candidate], depth: int = 0) -> list[Candidate]:
    """Keep the best-fitting member of each union. All `loc`s share their first `depth` segments."""
    if len(candidates) == 1:
        return candidates
    kept, members = [], []
    for segment, group in _by_segment(candidates, lambda one: one.error["loc"], depth).items():
        if segment is None:  # Their `loc` ends here, so they come from members with one label.
            kept += _best_of([[candidate] for candidate in group], depth)
        elif depth in group[0].labels:
            members.append(likeliest(group, depth + 1))
        else:
            kept += likeliest(group, depth + 1)
    if members:
        kept += _best_of(members, depth)
    return kept


def _best_of(members: list[list[Candidate]], depth: int) -> list[Candidate]:
    best = min(members, key=lambda member: _misfit(member, depth))
    if len(best) > 1 or not _has_another_shape(best, depth):
        return best
    # The value fits no member at all, so the message should name what each of them accepts.
    [chosen] = best
    rivals = list(chosen.rivals)
    for member in members:
        if member is not best and _has_another_shape(member, depth):
            rivals += [member[0].error, *member[0].rivals]
    return [chosen._replace(rivals=rivals)]


def _by_segment(
    items: Sequence[T], loc_of: Callable[[T], Loc], depth: int
) -> dict[str | int | None, list[T]]:
    """Group items by one segment of their `loc`, or under `None` if it has ended."""
    groups: dict[str | int | None, list[T]] = defaultdict(list)
    for item in items:
        loc = loc_of(item)
        groups[loc[depth] if depth < len(loc) else None].append(item)
    return groups


def _rough_misfit(member: list[ErrorDetails], depth: int) -> _Misfit:
    """Score a member from the errors of its own fields alone."""
    types = [error["type"] for error in member if len(error["loc"]) == depth + 2]
    return _Misfit(
        has_another_shape=len(member[0]["loc"]) == depth + 1,
        wrong_literals=types.count("literal_error"),
        wrong_keys=sum(type in MISSING + EXTRA for type in types),
        errors=len(member),
    )


def _misfit(member: list[Candidate], depth: int) -> _Misfit:
    types = [candidate.error["type"] for candidate in member]
    return _Misfit(
        has_another_shape=_has_another_shape(member, depth),
        wrong_literals=types.count("literal_error"),
        wrong_keys=sum(type in MISSING + EXTRA for type in types),
        errors=len(member),
        not_about_modes=sum(type not in ABOUT_A_MODE for type in types),
        without_a_hint=sum(_lacks_a_hint(candidate.problem) for candidate in member),
        of_another_kind=sum(type in ASKS_FOR for type in types),
    )


def _has_another_shape(member: list[Candidate], depth: int) -> bool:
    """Tell whether a member refused the value itself, before it reached any field or validator."""
    if member[0].error["type"] in FROM_VALIDATORS:
        return False
    for candidate in member:
        rest_of_loc = range(depth, len(candidate.error["loc"]))
        if not candidate.labels.issuperset(rest_of_loc):
            return False
    return True


def _lacks_a_hint(problem: Problem) -> bool:
    return problem.hint is None and problem.code in (Code.INVALID_MODE, Code.MODEL_ERROR)
