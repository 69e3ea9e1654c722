"""The result of a check."""

from dataclasses import dataclass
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
