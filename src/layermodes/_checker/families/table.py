"""What a family's table is made of."""

import re
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..._bases import Mode
from ..._dialect import Dialect, spelling_of
from ..._enums import InterpolateModeDescription
from ..._findings import Path
from ..._spelling import Spelling
from ..._values import Value, is_value

Takes = dict[Value | None, Mode | str | None]
"""Each value that a reader accepts, with its mode. A number that has none has its name."""

TOP_LIST = r"[^/]*/\d+"
"""The `place` of an item of a list at the top of a document."""

ITS_KEY = "<key>"
"""The `tag` of a notation where the class's name is a key, with the arguments under it."""


class Notation(NamedTuple):
    """How a config names the class that reads a mapping, which is the mapping's *owner*."""

    tag: str | int | None
    """The key or index that has the owner's name. With none, the place alone tells the owner."""
    arguments: Path = ()
    """The way from there to the owner's arguments."""
    module: str = ""
    """A regular expression for what comes before the last dot of the name."""
    module_tag: str | None = None
    """A key that has the module apart from the name."""
    under: tuple[str, ...] = ()
    """If any, the owner is an item of a list that has one of these keys."""
    place: str = ".*"
    """A regular expression for the way from the document's root, with `/` between the steps."""
    file: str = ""
    """How the file's name ends."""
    beside: tuple[str, ...] = ()
    """Keys that must be there too."""
    without: tuple[str, ...] = ()
    """Arguments that give away another library's class of the same name."""


class Silently(NamedTuple):
    """A reader raises no error for these values, or values of these types, but `uses` another."""

    uses: str
    of: Collection[Value | type]

    def replaces(self, value: object) -> bool:
        return type(value) in self.of or (is_value(value) and value in self.of)


@dataclass(eq=False)
class Row:
    """One field. Of an owner's rows for one key, the first whose `when` holds applies."""

    notations: Sequence[Notation]
    owners: str
    """Class names, with spaces between."""
    key: str | Path
    takes: Takes
    _: KW_ONLY
    when: Mapping[str, Container[object]] = field(default_factory=dict)
    """What other arguments must be. Text is compared in lower case."""
    any_case: bool = False
    quoted_numbers: bool = False
    lists: bool = False
    """Whether it also takes a list of such values."""
    text_only: bool = False
    """Whether what is not text is no mode at all."""
    silently: Silently | None = None

    @property
    def way(self) -> Path:
        return (self.key,) if isinstance(self.key, str) else self.key

    def as_read(self, value: Value | None) -> Value | None:
        """The key in `takes` that the reader would make of a value."""
        if not isinstance(value, str):
            return value
        if self.quoted_numbers and re.fullmatch("[0-9]", value):
            return int(value)
        return value.lower() if self.any_case else value

    @cached_property
    def spelling(self) -> Spelling[Any]:
        """The part of `takes` that means our modes."""
        table: dict[Mode, list[Value]] = {}
        for value, mode in self.takes.items():
            if isinstance(mode, Mode) and value is not None:
                table.setdefault(mode, []).append(value)
        return Spelling(type(next(iter(table))), table)


class Family(NamedTuple):
    title: str
    """What a message calls it."""
    rows: Sequence[Row]


def spelt(
    dialect: Dialect, values: str | Iterable[Value], type: type[Mode] = InterpolateModeDescription
) -> Takes:
    """Values, or words with spaces between, each meaning what it does in a dialect."""
    members = spelling_of(dialect, type).members
    listed: Iterable[Value] = values.split() if isinstance(values, str) else values
    return {value: members.get(value) for value in listed}
