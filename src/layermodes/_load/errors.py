"""Turns pydantic's errors into problems, one for each thing to change in a document."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic_core import ErrorDetails

from .._findings.finding import FullPath, Problem
from .._formats.documents import keys_in
from .._outline.outline import Outline
from .._outline.secrets import Secrecy
from .error_types import EXTRA, MISSING
from .trace import KEY_MARK, Tracer
from .unions import Candidate, likeliest, thinned
from .wording import Wording


def problems_in(
    errors: Sequence[ErrorDetails], data: Any, root: FullPath, outline: Outline, secrecy: Secrecy
) -> list[Problem]:
    """Explain the errors of the document at `root`."""
    written_keys = cache(lambda: keys_in(data))

    def may_be_label(segment: str | int) -> bool:
        """Tell whether a segment of a `loc` may name a union's member."""
        return isinstance(segment, str) and segment != KEY_MARK and not outline.is_field(segment)

    def is_label(segment: str | int) -> bool:
        return may_be_label(segment) and segment not in written_keys()

    # pydantic does not call a default's factory after an error, and counts that as another.
    causes = [error for error in errors if error["type"] != "default_factory_not_called"]
    tracer, wording = Tracer(data, outline), Wording(data, root, outline, secrecy)
    candidates = []
    for error in thinned(causes, is_label):
        trace = tracer.trace(error)
        labels = frozenset(index for index in trace.unused if may_be_label(error["loc"][index]))
        candidates.append(Candidate(wording.explain(error, trace), error, trace, labels))

    problems = []
    for candidate in _without_echoes(likeliest(candidates)):
        if candidate.rivals:
            problems.append(wording.explain(candidate.error, candidate.trace, candidate.rivals))
        else:
            problems.append(candidate.problem)
    return problems


def _without_echoes(candidates: list[Candidate]) -> list[Candidate]:
    """Drop the errors that only follow from another."""
    misspelt_keys, parents = set(), set()
    for candidate in candidates:
        parents.add(candidate.problem.path[:-1])
        if candidate.error["type"] in MISSING and candidate.problem.on_key:
            misspelt_keys.add(candidate.problem.path)

    kept = []
    for candidate in candidates:
        type, path = candidate.error["type"], candidate.problem.path
        if type in EXTRA and path in misspelt_keys:
            continue  # pydantic reports such a key twice, as a missing field and as an extra one.
        if type == "too_short" and path in parents:
            continue  # It leaves the refused items out of a tuple, and then finds it too short.
        kept.append(candidate)
    return kept
