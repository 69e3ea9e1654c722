"""Defines a table and its rows."""

import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ...._findings.finding import KeyPath
from ...._types.dialect import Dialect, spelling_of
from ...._types.enum_bases import Mode
from ...._types.enums import InterpolateModeDescription
from ...._types.spelling import Spelling
from ...._types.values import Value, is_value
from ....dialects import NAMES
from ...notes import Meaning, meaning_of_other

Accepted = dict[Value | None, Meaning]
"""The values that a class accepts, each with its meaning."""

ANY_CLASS = ""
"""The `classes` of a row for a kind of file that need not name its class."""

UNKNOWN = "unknown"
"""The `default` of a resizing class, if it depends on something that the file does not show."""


class Silently(NamedTuple):
    """Says that a class silently `uses` another mode in place `of` some values or types."""

    uses: str
    of: Collection[Value | type]
    unless: Collection[Value] = ()
    """The values of such a type for which it does something else."""
    verb: str = "would"
    """`may`, if only some versions do so."""

    def replaces(self, value: object) -> bool:
        is_listed = type(value) in self.of or (is_value(value) and value in self.of)
        return is_listed and value not in self.unless


@dataclass(eq=False)
class Row:
    """Says what some classes accept for one argument. The first row whose `when` holds applies."""

    classes: str
    """Their names, with spaces between."""
    argument: str | KeyPath
    """Its name, or else its path among the arguments."""
    accepts: Accepted
    _: KW_ONLY
    default: Meaning | Callable[[Any], Meaning] = None
    """What a resizing class uses if it is given no mode, or a function of its arguments."""
    when: Mapping[str, Container[object]] = field(default_factory=dict)
    """What other arguments must be. Text is compared in lower case."""
    off_by: str = ""
    """An argument that switches the resizing off if it is false."""
    varied_by: str = ""
    """An argument that makes the mode depend on the image's size, unless it is null."""
    backends: Mapping[str, str] = field(default_factory=dict)
    """The library that each value of the argument `backend` picks. The first is the default."""
    any_case: bool = False
    quoted_numbers: bool = False
    lists: bool = False
    """Whether a list of the accepted values is accepted too."""
    text_only: bool = False
    """Whether a value that is not text is no mode at all, as a number of pixels is not."""
    members: Accepted = field(default_factory=dict)
    """The accepted members of the library's own enum, by their values."""
    typed_as_enum: bool = False
    """Whether the argument's annotation admits those members and nothing else."""
    silently: Silently | None = None
    of_type: type[Mode] = InterpolateModeDescription
    """The type of mode, if no accepted value shows it."""

    @property
    def path(self) -> KeyPath:
        return (self.argument,) if isinstance(self.argument, str) else self.argument

    @property
    def member_names(self) -> Accepted:
        """Return the same members by their names, as in `NEAREST_EXACT`."""
        return {str(value).upper().replace("-", "_"): mode for value, mode in self.members.items()}

    def as_read(self, value: Any) -> Any:
        """Return a value as the class reads it, so that it can be looked up in `accepts`."""
        if not isinstance(value, str):
            return value
        if self.quoted_numbers and re.fullmatch("[0-9]", value):
            return int(value)
        return self._by_lower_case.get(value.lower(), value) if self.any_case else value

    def is_accepted(self, value: object) -> bool:
        return (value is None or is_value(value)) and self.as_read(value) in self.accepts

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {value.lower(): value for value in self.accepts if isinstance(value, str)}

    @cached_property
    def spelling(self) -> Spelling[Any]:
        """Return the accepted values that mean one of our modes, or else the type's own names."""
        table: dict[Mode, list[Value]] = {}
        for value, mode in self.accepts.items():
            if isinstance(mode, Mode) and value is not None:
                table.setdefault(mode, []).append(value)
        return (
            Spelling(type(next(iter(table))), table) if table else spelling_of(NAMES, self.of_type)
        )


@dataclass(eq=False)
class Table:
    """Holds the rows for the classes of one library."""

    title: str
    """What a message calls the library."""
    family: str
    module: str | None
    """A regular expression for the modules that its classes are imported from, if they can be."""
    rows: Sequence[Row]
    may_use_pillow: bool = False
    """Whether its classes may resize with Pillow. A row with `backends` says so by itself."""


def spelt(
    dialect: Dialect, values: str | Iterable[Value], type: type[Mode] = InterpolateModeDescription
) -> Accepted:
    """Map values to their meanings in a dialect. Names may come as one string, with spaces."""
    members = spelling_of(dialect, type).members
    listed: Iterable[Value] = values.split() if isinstance(values, str) else values
    return {value: members.get(value, meaning_of_other(str(value))) for value in listed}
