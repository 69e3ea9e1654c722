"""A whole check: from the options to the plan, through each file, to the tally."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from .._findings import UsageError
from .advice import not_covered, why_nothing
from .file_check import FileCheck
from .files.plan import Job, Plan, given_paths, plan_for_flags, plan_for_settings
from .settings.options import Options, Settings, settings_for
from .settings.references import References
from .tally import Tally


class NothingChecked(UsageError):
    """A pass that checked nothing would be a wrong result."""

    tally: Tally


Mapper = Callable[[FileCheck, Sequence[Job]], Iterable[Tally]]
"""Runs the jobs, and gives their tallies in the same order."""


def run(options: Options, mapper: Mapper = map) -> Tally:
    with closing(References()) as references:
        return _run(options, settings_for(options, references), mapper)


def _run(options: Options, settings: Settings, mapper: Mapper) -> Tally:
    given = given_paths(settings.tree, options.paths)
    plan = _plan(settings, given)
    tally = Tally(findings=[*plan.findings], unread=[*plan.unread], uncovered=len(plan.uncovered))
    tally.verbose = options.verbose
    check = FileCheck(settings.families, settings.only, settings.ignore, options.verbose)
    for part in mapper(check, plan.jobs):
        tally.add(part)

    idle = [rule.label for rule in settings.rules if rule.label not in tally.matched]
    has_folders = not given or any(map(os.path.isdir, given.values()))
    if has_folders and not tally.has_checked:
        error = NothingChecked(f"nothing was checked: {why_nothing(plan, settings, idle, tally)}")
        error.tally = tally
        raise error
    if not given:
        tally.warnings += [f"{label} matched nowhere" for label in idle]
    elif tally.uncovered and not plan.jobs and settings.rules:
        tally.warnings.append(not_covered(settings))
    return tally


def _plan(settings: Settings, given: dict[str, str]) -> Plan:
    if settings.from_arguments:
        return plan_for_flags(settings.tree, given, settings.rules)
    families_in = settings.project if settings.families else None
    return plan_for_settings(settings.tree, given, settings.root, settings.rules, families_in)
