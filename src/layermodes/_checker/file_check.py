"""Checks one file: reads it, and applies its rules and the families."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._findings.finding import with_hint
from .._formats import LFS_POINTER, ONNX, PYTHON, Format, format_of, known_format, parse, read_bytes
from .._formats.parsed_file import EXEMPTION, NO_MEMORY, ParsedFile, Unreadable, cannot_read
from .notes import Note, Status, note_of
from .only import Only, apply_only
from .planning.plan import Job
from .same.sides import SideModes, modes_on
from .tally import Tally, tally_of

if TYPE_CHECKING:
    from .families.judge import Families


@dataclass(frozen=True)
class FileCheck:
    """Checks one file at a time, with the settings that all files share."""

    families: "Families | None"
    only: Only
    ignore: Collection[str]
    verbose: bool

    def __call__(self, job: Job) -> Tally:
        data = None
        try:
            format = known_format(job.file)
            data = read_bytes(job.file, format)
            if not (job.must_be_read or self._may_hold_a_mode(job, data, format)):
                return Tally()
            config = parse(data, format)
        except OSError as error:
            return self._unread(job, data, cannot_read(error.strerror))
        except MemoryError:
            return self._unread(job, data, cannot_read(NO_MEMORY))
        except Unreadable as error:
            return self._unread(job, data, error)
        with suppress(MemoryError):
            return self._check(job, config)
        return self._unread(job, data, cannot_read(NO_MEMORY), is_ours=True)

    def _may_hold_a_mode(self, job: Job, data: bytes, format: Format) -> bool:
        if format is ONNX or len(data) > format.max_bytes or data.startswith(LFS_POINTER):
            return True  # These bytes cannot rule it out.
        if job.sides and EXEMPTION.search(data.decode(errors="replace")):
            return True  # The comment may exempt the finding that this side has no mode.
        return self.families is not None and self.families.may_want(job.file, data)

    def _check(self, job: Job, config: ParsedFile) -> Tally:
        notes: list[Note] = []
        matched = set()
        for rule in job.rules:
            found = list(apply_only(rule.allowed, rule.apply(job.file, config)))
            if any(note.status is not Status.NO_VALUE for note in found):
                matched.add(rule.label)
            notes += found
        if self.families and not any(rule.has_model for rule in job.rules):
            reached = (note.path for note in notes if note.status is not Status.NO_VALUE)
            claimed = set(map(config.origin, reached))
            notes += apply_only(self.only, self.families.apply(job.file, config, claimed))

        repeats = config.repeats
        if repeats and not job.rules:  # With no rule, only keys on the way to a mode matter.
            paths = [note.path for note in notes if note.family]
            above_a_mode = {path[:length] for path in paths for length in range(len(path) + 1)}
            repeats = [repeat for repeat in repeats if repeat.path in above_a_mode]
        notes[:0] = map(note_of, repeats)

        tally = tally_of(job.name, config, notes, self.only, self.ignore, self.verbose)
        tally.files |= {job.name} if job.rules else set()
        tally.matched = matched
        for side in job.sides:
            tally.sides[job.name, side.text] = modes_on(side, job.name, config, notes, self.ignore)
        if job.sides:
            tally.exempt_lines = {(job.name, line) for line in config.exempt_lines}
        return tally

    def _unread(
        self, job: Job, data: bytes | None, error: Unreadable, *, is_ours: bool = False
    ) -> Tally:
        """Tally a file that cannot be read. That is a finding only if the file is surely ours.

        A repository is full of templates, commented JSON and Python 2.
        """
        format = format_of(job.file)
        if is_ours or job.must_be_read or not self.families:
            is_finding = True
        elif data is None or format is ONNX:
            is_finding = job.is_given
        elif format is PYTHON:
            is_finding = False
        else:
            is_finding = self.families.is_surely_ours(job.file, data)
        finding = error.finding(job.name, is_secret=any(rule.is_secret for rule in job.rules))
        unread = SideModes(error=with_hint(finding))
        sides = {(job.name, side.text): unread for side in job.sides if side.may_be_in(data)}
        if is_finding:
            return Tally(files={job.name}, findings=[finding], sides=sides)
        return Tally(unread=[finding], sides=sides)
