"""Runs a whole check: plans it, checks each file, and compares the sides."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial

from .._findings.finding import Code
from .advice import not_covered, why_nothing, why_nothing_compared
from .file_check import FileCheck
from .planning.plan import Job, Plan, given_paths, plan_for_flags, plan_for_settings
from .same.compare import Outcome, compare
from .same.partners import Comparison, comparisons_among, with_partners, with_sides
from .settings.options import Options, Settings, settings_for
from .settings.references import References
from .tally import Result, Tally

_STRICT_CODES = (Code.NOT_COMPARED, Code.DIFFERENT_BACKEND)

Mapper = Callable[[FileCheck, Sequence[Job]], Iterable[Tally]]
"""A function that runs the jobs, and gives their tallies in the same order."""


def run(options: Options, mapper: Mapper = map) -> Result:
    with closing(References()) as references:
        return _run(options, settings_for(options, references), mapper)


def _run(options: Options, settings: Settings, mapper: Mapper) -> Result:
    tree, pairs = settings.tree, list(settings.pairs)
    given = given_paths(tree, options.paths)
    plan = _plan(settings, given)
    jobs = with_partners(plan.jobs, pairs, tree, partial(_plan, settings))
    comparisons = comparisons_among(jobs, pairs, tree)
    result = Result(
        findings=[*plan.findings],
        unread=[*plan.unread],
        uncovered=plan.uncovered,
        verbose=options.verbose,
    )
    check = FileCheck(settings.families, settings.only, settings.ignore, options.verbose)
    for part in mapper(check, with_sides(jobs, comparisons)):
        result.add(part)

    failures: list[str] = []
    if pairs:
        is_whole = not given or settings.project in map(os.path.normpath, given.values())
        failures += _compare(comparisons, settings, is_whole, result)
    idle = [rule.label for rule in settings.rules if rule.label not in result.matched]
    if not result.has_checked and (not given or any(map(os.path.isdir, given.values()))):
        failures.append(f"nothing was checked: {why_nothing(plan, settings, idle, result)}")
    if failures and not result.findings:
        result.failure = failures[0]
    if options.strict and not pairs:
        result.warnings.append('--strict applies to "same" alone, and no pair was given')
    if not given:
        result.warnings += [f"{label} matched nowhere" for label in idle]
    elif result.uncovered and not plan.jobs and settings.rules:
        result.warnings.append(not_covered(settings))
    return result


def _compare(
    comparisons: Sequence[Comparison], settings: Settings, is_whole: bool, result: Result
) -> Iterator[str]:
    """Make the comparisons, and explain each pair that should have had one but had none."""
    for pair, is_from_a_flag in settings.pairs.items():
        obstacles = []
        for comparison in comparisons:
            if comparison.pair == pair and (outcome := compare(comparison, result.sides)):
                _record(comparison, outcome, settings, result)
                obstacles.append(outcome.obstacle)
        if all(obstacles) and (is_from_a_flag or is_whole):
            yield why_nothing_compared(pair, obstacles, settings)


def _record(comparison: Comparison, outcome: Outcome, settings: Settings, result: Result) -> None:
    finding, obstacle = outcome
    if finding and obstacle:
        result.not_compared.append(finding.message)
    else:
        result.compared += 1
        result.files.update(comparison.files)
    if not finding or (finding.code in _STRICT_CODES and not settings.strict):
        return
    result.files.add(finding.file)
    if finding.code in settings.ignore or (finding.file, finding.line) in result.exempt_lines:
        result.ignored += 1
    else:
        result.findings.append(finding)


def _plan(settings: Settings, given: dict[str, str]) -> Plan:
    if settings.from_arguments:
        return plan_for_flags(settings.tree, given, settings.rules)
    families_in = settings.project if settings.families else None
    return plan_for_settings(settings.tree, given, settings.root, settings.rules, families_in)
