"""What the two kinds of rule share: one checks the values at a path, the other a model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import NamedTuple

from .._display import show
from .._findings import Problem
from .._formats.config import Config, Document, Location


class Spot(NamedTuple):
    """A value in a document, or its key. With no document, the start of the file."""

    document: Document | None = None
    location: Location = ()
    on_key: bool = False


@dataclass
class Outcome:
    """What the rules found in one file. Meanings are collected only if `verbose`."""

    verbose: bool
    values: int = 0
    skipped: int = 0
    problems: list[tuple[Spot, Problem]] = field(default_factory=list)
    meanings: list[tuple[Spot, str]] = field(default_factory=list)

    def skip(self, spot: Spot, value: object) -> None:
        self.skipped += 1
        if self.verbose:
            self.meanings.append((spot, f"{show(value)} is allowed"))


class Rule(ABC):
    def __init__(self, *, allow: Sequence[object] = (), optional: bool = False) -> None:
        self.allow = allow
        self.optional = optional

    @abstractmethod
    def apply(self, config: Config, outcome: Outcome) -> None: ...

    def allows(self, value: object) -> bool:
        return any(
            type(value) is type(allowed)
            and (value == allowed or (isinstance(value, str) and fnmatchcase(value, str(allowed))))
            for allowed in self.allow
        )
