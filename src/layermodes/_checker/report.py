"""The result of a check."""

from dataclasses import dataclass, field, fields
from typing import Any

from .._bases import Mode
from .._findings import Finding


@dataclass(frozen=True, slots=True)
class ValidValue:
    """A value that passed, and what it means."""

    file: str
    line: int
    column: int
    path: str
    value: Any
    mode: Mode | None
    """`None` if the value's reader takes it, but it is none of our modes, as `lanczos`."""


@dataclass(frozen=True)
class Report:
    """What `check` found."""

    files: int
    values: int
    """How many were checked, right or wrong. A document under a model counts as one."""
    skipped: int
    """How many were passed over, such as allowed values and placeholders."""
    unrecognized: int
    """How many look like modes by their key, but have no family and no rule."""
    findings: list[Finding]
    modes: list[ValidValue]
    """Empty unless the check was `verbose`."""


@dataclass
class Tally:
    """A report in the making, with what else the command says. Tallies of files add up."""

    files: int = 0
    values: int = 0
    skipped: int = 0
    unrecognized: int = 0
    findings: list[Finding] = field(default_factory=list)
    modes: list[ValidValue] = field(default_factory=list)

    verbose: bool = False
    ignored: int = 0
    uncovered: int = 0
    partly_checked: list[str] = field(default_factory=list)
    """The files where a value that was passed over kept a model from its other checks."""
    listing: list[str] = field(default_factory=list)
    """Under `verbose`, a line for each value that is no finding."""
    families: set[str] = field(default_factory=set)
    """Those that checked or passed over a value."""
    unread: list[Finding] = field(default_factory=list)
    """The files that families could not read, and that may or may not be theirs."""
    warnings: list[str] = field(default_factory=list)
    matched: set[str] = field(default_factory=set)
    """The labels of the rules that found something to check."""

    def add(self, other: "Tally") -> None:
        totals = vars(self)
        for name, part in vars(other).items():
            if isinstance(part, set):
                totals[name] |= part
            elif part:
                totals[name] += part

    def report(self) -> Report:
        return Report(**{key.name: getattr(self, key.name) for key in fields(Report)})
