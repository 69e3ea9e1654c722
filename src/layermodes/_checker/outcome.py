"""What the rules find in one file, before it has lines and columns."""

from typing import NamedTuple

from .._bases import Mode
from .._display import show, show_path, show_position, with_path
from .._findings import Path, Problem
from .._formats.config import Config
from .._spelling import name_of
from .report import Tally


class _Remark(NamedTuple):
    """What `verbose` says of a value that is no finding."""

    path: Path
    text: str


class Outcome:
    def __init__(self, file: str, config: Config, *, verbose: bool) -> None:
        self.file = file
        self.config = config
        self.verbose = verbose
        self.tally = Tally(files=1)
        self.problems: list[Problem] = []
        self._remarks: list[_Remark] = []

    def note_valid(self, path: Path, value: object, mode: Mode) -> None:
        if self.verbose:
            self._remarks.append(_Remark(path, f"{show(value)} = {name_of(mode)}"))

    def skip(self, path: Path, value: object) -> None:
        self.tally.skipped += 1
        if self.verbose:
            self._remarks.append(_Remark(path, f"{show(value)} is allowed"))

    def finish(self) -> Tally:
        if self.problems:
            self.tally.findings = self.config.findings(self.file, self.problems)
        if self._remarks:
            self._list_remarks()
        return self.tally

    def _list_remarks(self) -> None:
        offsets = self.config.offsets(remark.path for remark in self._remarks)
        unique = {(offsets[r.path].value, r.text): r for r in reversed(self._remarks)}
        for (offset, text), remark in sorted(unique.items(), key=lambda item: item[0]):
            position = show_position(self.file, *self.config.position(offset))
            self.tally.listing.append(f"{position} {with_path(show_path(remark.path), text)}")
