"""What to say about one value, by the rows of the class that reads it."""

from collections.abc import Iterator, Sequence

from ..._bases import Mode
from ..._display import show
from ..._explain.hints import guess_value, is_placeholder
from ..._explain.messages import with_suggestion
from ..._findings import Code, Problem
from ..._formats.config import ABSENT, COMPUTED, MORE, value_at
from ..._spelling import either, name_of
from ..._values import is_value
from . import FAMILIES
from .common import NUMBER_NAMES
from .fields import Field
from .table import Row


def is_unknown(value: object) -> bool:
    """Whether the file leaves the value to something else."""
    return value is COMPUTED or type(value) is dict or is_placeholder(value)


def possible_rows(field: Field) -> Iterator[Row]:
    """One row, or several if the choice hangs on an argument that the file does not show."""
    has_more = MORE in field.arguments
    for row in field.rows:
        given = {key: value_at(field.arguments, (key,)) for key in row.when}
        known = {
            key: value.lower() if isinstance(value, str) else value
            for key, value in given.items()
            if not (is_unknown(value) or (value is ABSENT and has_more))
        }
        if all(value in row.when[key] for key, value in known.items()):
            yield row
            if len(known) == len(given):
                return


def meanings(rows: Sequence[Row], value: object) -> list[Mode | str | None]:
    """One for each row that takes the value."""
    if not (value is None or is_value(value)):
        return []
    return [row.takes[key] for row in rows if (key := row.as_read(value)) in row.takes]


def refusal(field: Field, row: Row, value: object) -> Problem:
    takes = either(_shown(option, meaning) for option, meaning in row.takes.items())
    message = f"{_reader(field, row)} takes {takes}, found {_found(row, value)}"
    if row.silently and row.silently.replaces(value):
        message += f", for which it would silently use {row.silently.uses}"
    others = [k for k, mode in row.takes.items() if type(k) is str and not isinstance(mode, Mode)]
    if (meant := guess_value(row.spelling, value, others)) is None:
        return Problem(Code.INVALID_MODE, message)
    return with_suggestion(message, value, _shown(meant, row.takes[meant]))


def _reader(field: Field, row: Row) -> str:
    is_whole_name = field.owner.startswith(f"{field.family}.")
    name = field.owner if is_whole_name else f"{FAMILIES[field.family].title} {field.owner}".strip()
    given = (key for key in row.when if key in field.arguments)
    return name + "".join(f" with {key} {show(field.arguments[key])}" for key in given)


def _shown(value: object, meaning: Mode | str | None) -> str:
    if type(value) is not int or meaning is None:
        return show(value)
    return f"{value} ({name_of(meaning) if isinstance(meaning, Mode) else meaning})"


def _found(row: Row, value: object) -> str:
    """A number that this class refuses still has a name in its library."""
    numbers = {option: name for option, name in row.takes.items() if type(option) is int}
    if type(value) is int and numbers:
        for names in NUMBER_NAMES:
            if numbers.items() <= names.items():
                return _shown(value, names.get(value))
    return show(value)
