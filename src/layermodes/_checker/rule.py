"""What the two kinds of rule share: one checks the values at a path, the other a model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from .outcome import Outcome


@dataclass(eq=False, kw_only=True)
class Rule(ABC):
    files: Sequence[str] = ()
    """Its patterns. A rule from the arguments has none, and covers every file."""
    allow: Sequence[object] = ()
    optional: bool = False

    @abstractmethod
    def apply(self, outcome: Outcome) -> None: ...

    def allows(self, value: object) -> bool:
        return any(
            type(value) is type(allowed)
            and (value == allowed or (isinstance(value, str) and fnmatchcase(value, str(allowed))))
            for allowed in self.allow
        )
