"""Defines what path rules and model rules share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import ClassVar

from ..._explain.hints import MANDATORY, is_placeholder
from ..._formats.documents import COMPUTED
from ..._formats.parsed_file import ParsedFile
from ..notes import Note, Status
from ..only import Only

KINDS: dict[str, Callable[[object], bool]] = {
    "null": lambda value: value is None,
    "number": lambda value: type(value) in (int, float),
    "list": lambda value: type(value) is list,
    "mapping": lambda value: type(value) is dict,
    "placeholder": is_placeholder,
}
"""What `allow_kinds` may name."""


@dataclass(eq=False, kw_only=True)
class Rule(ABC):
    label: str
    """How a message names the rule."""
    files: Sequence[str] = ()
    """The patterns of its files. A rule from a flag has none, and covers every file."""
    allow: Sequence[object] = ()
    allow_kinds: Sequence[str] = ()
    optional: bool = False
    allowed: Only
    """The modes that the rule's values may have. A path rule's own `only` replaces the run's."""

    has_model: ClassVar[bool] = False
    """Whether the rule runs a user's model. The families then skip all of its files."""

    @property
    def is_secret(self) -> bool:
        """Tell whether messages must not quote the rule's files."""
        return False

    @abstractmethod
    def apply(self, file: str, config: ParsedFile) -> Iterator[Note]:
        """Check a file."""

    def allows(self, value: object, *, at_a_mode: bool = True) -> bool:
        """Tell whether to skip a value. Where no mode belongs, only placeholders are skipped."""
        if value is COMPUTED:
            return True
        for kind in self.allow_kinds:
            if (at_a_mode or kind == "placeholder") and KINDS[kind](value):
                return True
        return bool(self.allow) and any(_matches(value, allowed) for allowed in self.allow)


def skipped(value: object) -> Status:
    """Return the status of a value that a rule allows."""
    return Status.PASSED_OVER if value is COMPUTED else Status.ALLOWED


def _matches(value: object, allowed: object) -> bool:
    if type(value) is not type(allowed):
        return False
    # As a glob, Hydra's `???` would let every word of three letters through.
    is_glob = isinstance(allowed, str) and allowed != MANDATORY
    return value == allowed or (is_glob and fnmatchcase(str(value), str(allowed)))
