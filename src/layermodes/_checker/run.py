"""Applying rules to files."""

from collections.abc import Sequence

from .._formats import format_of, parse, read_bytes
from .._formats.config import Unreadable, cannot_read
from .outcome import Outcome
from .plan import Plan
from .report import Tally
from .rule import Rule


def check(plan: Plan, *, verbose: bool) -> Tally:
    tally = Tally(uncovered=plan.uncovered)
    for file, rules in plan.rules_by_file.items():
        tally.add(_check_file(file, rules, verbose=verbose))
    return tally


def _check_file(file: str, rules: Sequence[Rule], *, verbose: bool) -> Tally:
    try:
        config = parse(read_bytes(file), format_of(file))
    except OSError as error:
        return Tally(files=1, findings=[cannot_read(error.strerror).finding(file)])
    except Unreadable as error:
        return Tally(files=1, findings=[error.finding(file)])
    outcome = Outcome(file, config, verbose=verbose)
    outcome.problems += config.repeats
    for rule in rules:
        rule.apply(outcome)
    return outcome.finish()
