"""Applying rules to files, and giving what they find a line and a column."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from .._display import show_path
from .._findings import Report, Where
from .._formats import read_config
from .._formats.config import Document, Lines, Location, Unreadable, repeated_key
from .plan import Plan
from .rule import Outcome, Rule, Spot

T = TypeVar("T")


def check(plan: Plan, *, verbose: bool) -> Report:
    report = Report(files=len(plan.rules_by_file), uncovered=plan.uncovered)
    for file, rules in plan.rules_by_file.items():
        _check_file(file, rules, report, verbose=verbose)
    return report


def _check_file(file: str, rules: Sequence[Rule], report: Report, *, verbose: bool) -> None:
    try:
        config = read_config(file)
    except Unreadable as error:
        report.findings.append((Where(file, *error.position), error.problem))
        return

    outcome = Outcome(verbose)
    for rule in rules:
        rule.apply(config, outcome)
    report.values += outcome.values
    report.skipped += outcome.skipped
    if not (outcome.problems or outcome.meanings or config.repeats):
        return

    lines = Lines(config.text)
    offset_of = _locate(spot for spot, _ in (*outcome.problems, *outcome.meanings))

    def placed(entries: Iterable[tuple[Spot, T]]) -> Iterator[tuple[int, Location, T]]:
        return ((offset_of(spot), spot.location, said) for spot, said in entries)

    def in_file_order(entries: Iterable[tuple[int, Location, T]]) -> Iterator[tuple[Where, T]]:
        """Aliases and overlapping rules can say the same of one place. Say it once."""
        first_paths: dict[tuple[int, T], Location] = {}
        for offset, location, said in sorted(entries, key=lambda entry: entry[0]):
            first_paths.setdefault((offset, said), location)
        for (offset, said), location in first_paths.items():
            yield Where(file, *lines.position(offset), show_path(location)), said

    repeats = [(offset, at, repeated_key(at[-1])) for at, offset in config.repeats]
    report.findings += in_file_order([*repeats, *placed(outcome.problems)])
    report.meanings += in_file_order(placed(outcome.meanings))


def _locate(spots: Iterable[Spot]) -> Callable[[Spot], int]:
    """Search each document once, and give the offset of any of these spots."""
    wanted: dict[Document, list[Location]] = defaultdict(list)
    for spot in spots:
        if spot.document:
            wanted[spot.document].append(spot.location)
    places = {document: document.places(locations) for document, locations in wanted.items()}

    def offset_of(spot: Spot) -> int:
        if spot.document is None:
            return 0
        place = places[spot.document][spot.location]
        return place.key if spot.on_key else place.value

    return offset_of
