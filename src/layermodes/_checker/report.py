"""The result of a check."""

from dataclasses import dataclass, field

from .._findings import Finding


@dataclass
class Tally:
    """All that a run found. The tallies of its files add up to it."""

    files: int = 0
    values: int = 0
    skipped: int = 0
    uncovered: int = 0
    findings: list[Finding] = field(default_factory=list)
    listing: list[str] = field(default_factory=list)
    """Under `verbose`, a line for each value that is no finding."""

    def add(self, other: "Tally") -> None:
        totals = vars(self)
        for name, part in vars(other).items():
            totals[name] += part
