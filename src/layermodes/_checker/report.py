"""Defines the result of a check."""

from dataclasses import dataclass, field
from typing import Any, Literal

from .._findings.finding import Finding
from .._types.enum_bases import Mode
from .._types.public import public


@dataclass(frozen=True, slots=True)
class Entry:
    file: str
    line: int
    column: int
    path: str
    value: Any
    mode: Mode | None
    """`None` if the value is none of our modes, as `lanczos` is."""


@public
@dataclass(frozen=True, slots=True)
class ValidValue(Entry):
    """Describes a value that its class or rule accepts, and says what it means."""


@public
@dataclass(frozen=True, slots=True)
class InferredMode(Entry):
    """Describes a mode that is a class's default, or that is known by its name alone."""

    known_by: Literal["default", "name"]


@public
@dataclass(frozen=True)
class Report:
    """Holds what `check` found."""

    files: int
    values: int
    """How many were checked, right or wrong. A document under a model counts as one."""
    skipped: int
    """How many were passed over, such as allowed values and placeholders."""
    unrecognized: int
    """How many look like modes by their key, but have no family, no rule and no known name."""
    findings: list[Finding]
    modes: list[ValidValue]
    """Empty unless the check was `verbose`."""
    by_name: int = 0
    """How many modes were known by their name alone."""
    compared: int = 0
    """How often the two sides of a pair were compared."""
    inferred: list[InferredMode] = field(default_factory=list)
    """Empty unless the check was `verbose`."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Give a report that an older release pickled the fields that it lacks."""
        vars(self).update(vars(Report(**state)))
