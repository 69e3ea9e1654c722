"""A whole check: from the options to the plan, through each file, to the tally."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from .._display import show
from .._findings import UsageError
from .._formats import format_of, parse, read_bytes
from .._formats.config import Unreadable, cannot_read
from .outcome import Outcome
from .plan import Job, Plan
from .report import Tally
from .settings import Options, Settings, settings_for


class NothingChecked(UsageError):
    """A pass that checked nothing would be a wrong result."""

    def __init__(self, message: str, listing: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.listing = listing


@dataclass(frozen=True)
class FileCheck:
    """All that checking one file takes, besides its job."""

    ignore: Collection[str]
    verbose: bool

    def __call__(self, job: Job) -> Tally:
        try:
            config = parse(read_bytes(job.file), format_of(job.file))
        except OSError as error:
            return Tally(files=1, findings=[cannot_read(error.strerror).finding(job.name)])
        except Unreadable as error:
            return Tally(files=1, findings=[error.finding(job.name)])
        outcome = Outcome(job.name, config, self.ignore, self.verbose)
        outcome.tally.files = 1
        outcome.problems += config.repeats
        outcome.tally.matched = {rule.label for rule in job.rules if rule.apply(outcome)}
        return outcome.finish()


Mapper = Callable[[FileCheck, Sequence[Job]], Iterable[Tally]]
"""Runs the jobs, and gives their tallies in the same order."""


def one_by_one(check: FileCheck, jobs: Sequence[Job]) -> Iterable[Tally]:
    return map(check, jobs)


def run(options: Options, mapper: Mapper = one_by_one) -> Tally:
    settings = settings_for(options)
    plan = Plan(options.paths, settings)
    tally = plan.tally
    tally.verbose = options.verbose
    for part in mapper(FileCheck(settings.ignore, options.verbose), plan.jobs):
        tally.add(part)

    idle = [rule.label for rule in settings.rules if rule.label not in tally.matched]
    if plan.has_folders and not (tally.values or tally.skipped or tally.findings):
        raise NothingChecked(f"nothing was checked: {_advice(plan, settings, idle)}", tally.listing)
    if plan.is_whole:
        tally.warnings += [f"{label} matched nowhere" for label in idle]
    elif tally.uncovered and not plan.jobs and settings.rules:
        tally.warnings.append(_patterns(settings))
    return tally


def _advice(plan: Plan, settings: Settings, idle: Sequence[str]) -> str:
    if plan.jobs:
        nowhere = f"{', '.join(idle)} matched nowhere" if idle else "the rules found no values"
        return f"{nowhere}; compare the path with the keys in your files"
    return "every file is excluded" if settings.from_arguments else _patterns(settings)


def _patterns(settings: Settings) -> str:
    patterns = dict.fromkeys(pattern for rule in settings.rules for pattern in rule.files)
    return (
        f'no rule covers these files, or they are excluded; "files" in {settings.file} has '
        f"{', '.join(map(show, patterns))}"
    )
