"""What the rules find in one file, and how that becomes its tally."""

from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from .._bases import Mode
from .._display import show, show_path, show_position, with_path
from .._findings import Path, Problem
from .._formats.config import COMPUTED, Config
from .._spelling import name_of
from .report import Tally, ValidValue


class _Remark(NamedTuple):
    """What `verbose` says of a value that is no finding."""

    path: Path
    text: str
    is_valid: bool = False
    value: object = None
    mode: Mode | None = None


class Outcome:
    def __init__(self, file: str, config: Config, ignore: Collection[str], verbose: bool) -> None:
        self.file = file
        self.config = config
        self.verbose = verbose
        self.tally = Tally()
        self.problems: list[Problem] = []
        self.claimed: set[Hashable] = set()
        """The origins of the values that a rule has reached. Families leave those alone."""
        self.is_all_claimed = False
        self._ignore = ignore
        self._remarks: list[_Remark] = []

    def note_valid(self, path: Path, value: object, mode: Mode | None, name: str = "") -> None:
        """`name` is for a number that is none of our modes."""
        if self.verbose:
            meaning = f"= {name_of(mode)}" if mode else f"{name} is valid, and none of our modes"
            text = f"{show(value)} {meaning.lstrip()}"
            self._remarks.append(_Remark(path, text, True, value, mode))

    def skip(self, path: Path, value: object, why: str = "is allowed") -> None:
        self.tally.skipped += 1
        self.remark(path, value, "is passed over" if value is COMPUTED else why)

    def remark(self, path: Path, value: object, text: str) -> None:
        if self.verbose:
            self._remarks.append(_Remark(path, f"{show(value)} {text}"))

    def exempt(self, problems: Sequence[Problem]) -> set[Problem]:
        """Those that the settings ignore, or a comment on their line."""
        exempt = {problem for problem in problems if problem.code in self._ignore}
        if problems and (lines := self.config.exempt_lines):
            for problem, placed in zip(problems, self.config.placed(problems), strict=True):
                if placed.offset is not None and self.config.position(placed.offset)[0] in lines:
                    exempt.add(problem)
        return exempt

    def finish(self) -> Tally:
        if problems := self.problems:
            if self.config.exempt_lines:  # Both steps below then need the positions.
                problems = self.config.placed(problems)
            exempt = self.exempt(problems)
            kept = [problem for problem in problems if problem not in exempt]
            self.tally.findings = self.config.findings(self.file, kept)
            self.tally.ignored = len(exempt)
        if self._remarks:
            self._list_remarks()
        return self.tally

    def _list_remarks(self) -> None:
        """In the order of the text, and once each, as findings are."""
        offsets = self.config.offsets(remark.path for remark in self._remarks)
        starts = {path: offset.value for path, offset in offsets.items()}
        said = set()
        for remark in sorted(self._remarks, key=lambda remark: starts.get(remark.path, 0)):
            if (key := (starts.get(remark.path, remark.path), remark.text)) in said:
                continue
            said.add(key)
            line, column = self.config.position(starts.get(remark.path, 0))
            path = show_path(remark.path)
            position = show_position(self.file, line, column)
            self.tally.listing.append(f"{position} {with_path(path, remark.text)}")
            if remark.is_valid:
                valid = ValidValue(self.file, line, column, path, remark.value, remark.mode)
                self.tally.modes.append(valid)
