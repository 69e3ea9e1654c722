"""Words the problem of a value that a class does not accept."""

from ..._explain.hints import guess_value
from ..._explain.messages import with_suggestion
from ..._findings.finding import Code, Problem
from ..._types.enum_bases import Mode
from ..._types.spelling import either
from ..notes import show_with_meaning
from .tables.common import NUMBERS_IN
from .tables.row import Accepted, Row


def refusal(title: str, row: Row, value: object) -> Problem:
    """Say what a class accepts, and what it does with a value that it does not."""
    accepted = either(_shown(option, row.accepts) for option in row.accepts)
    # A number that this class refuses may still have a name in its library.
    numbers = {option: name for option, name in row.accepts.items() if type(option) is int}
    known = (n for n in NUMBERS_IN.values() if numbers and numbers.items() <= n.items())
    message = f"{title} accepts {accepted}, found {_shown(value, next(known, {}))}"
    if row.silently and row.silently.replaces(row.as_read(value)):
        message += f", for which it {row.silently.verb} silently use {row.silently.uses}"
    others = [v for v in row.accepts if type(v) is str and not isinstance(row.accepts[v], Mode)]
    meant = guess_value(row.spelling, value, others)
    if meant is None or meant not in row.accepts:
        return Problem(Code.INVALID_MODE, message)
    return with_suggestion(message, value, _shown(meant, row.accepts))


def _shown(value: object, names: Accepted) -> str:
    return show_with_meaning(value, names.get(value) if type(value) is int else None)
