"""Checking one file: read it, see which rules it is for, and apply them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._formats import ONNX, PYTHON, Format, format_of, known_format, parse, read_bytes
from .._formats.config import Config, Unreadable, cannot_read
from .files.plan import Job
from .outcome import Outcome
from .report import Tally

if TYPE_CHECKING:
    from .families.judge import FamilyRule


@dataclass(frozen=True)
class FileCheck:
    """All that checking a file takes, besides its job."""

    families: "FamilyRule | None"
    ignore: Collection[str]
    verbose: bool

    def __call__(self, job: Job) -> Tally:
        data = None
        try:
            format = known_format(job.file)
            data = read_bytes(job.file, format)
            if not (job.rules or self._may_be_a_familys(job, data, format)):
                return Tally()
            config = parse(data, format)
        except OSError as error:
            return self._unread(job, data, cannot_read(error.strerror))
        except Unreadable as error:
            return self._unread(job, data, error)
        return self._check(job, config)

    def _may_be_a_familys(self, job: Job, data: bytes, format: Format) -> bool:
        if format is ONNX or len(data) > format.max_bytes:  # These bytes cannot rule it out.
            return True
        return self.families is not None and self.families.signals.may_hold_modes(job.file, data)

    def _check(self, job: Job, config: Config) -> Tally:
        outcome = Outcome(job.name, config, self.ignore, self.verbose)
        tally = outcome.tally
        tally.matched = {rule.label for rule in job.rules if rule.apply(outcome)}
        modes = self.families.apply(outcome) if self.families else set()
        repeats = list(config.repeats)
        if repeats and not job.rules:  # The rest of such a file is none of our business.
            ways = {path[:length] for path in modes for length in range(len(path) + 1)}
            repeats = [repeat for repeat in repeats if repeat.path in ways]
        outcome.problems[:0] = repeats
        tally.files = int(bool(job.rules or tally.values or tally.skipped or outcome.problems))
        return outcome.finish()

    def _unread(self, job: Job, data: bytes | None, error: Unreadable) -> Tally:
        """A repository is full of templates, commented JSON and Python 2, which are no findings."""
        format = format_of(job.file)
        if job.rules or not self.families:
            is_finding = True
        elif data is None or format is ONNX:
            is_finding = job.is_given
        elif format is PYTHON:
            is_finding = False
        else:
            is_finding = self.families.signals.is_plainly_ours(job.file, data)
        finding = error.finding(job.name)
        return Tally(files=1, findings=[finding]) if is_finding else Tally(unread=[finding])
