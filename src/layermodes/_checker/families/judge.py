"""Holding the values in a file to what their classes accept."""

import re
from collections.abc import Collection, Hashable, Iterator, Set
from dataclasses import dataclass

from ..._display import show
from ..._enums import InterpolateModeDescription
from ..._explain.hidden_keys import hidden_by_key
from ..._explain.hints import guess_value, slip_from
from ..._explain.messages import with_suggestion
from ..._findings import Code, Path, Problem
from ..._formats.config import ABSENT, COMPUTED, Config, each_item, value_at
from ..._spelling import either
from ..notes import Note, Only, Status, excluded, is_excluded, note_of, show_with_meaning
from .byte_search import has_a_call, is_template, without_nuls
from .calls import Argument, arguments_in, is_unknown, mappings
from .notations import AS_KEY
from .tables.common import CV2_NUMBERS, PILLOW_NUMBERS
from .tables.row import Accepted, Row

LIKELY_KEYS = ("interpolation", "interp")
_LIKELY_KEY = re.compile(f"interp(?:olation)?{AS_KEY}".encode())


@dataclass(frozen=True)
class Families:
    """The families of a run."""

    names: Collection[str]
    only: Only

    def may_want(self, file: str, data: bytes) -> bool:
        data = without_nuls(data)
        return bool(_LIKELY_KEY.search(data)) or has_a_call(file, data, self.names)

    def plainly_own(self, file: str, data: bytes) -> bool:
        """Tell whether a text that does not parse names a class and its argument."""
        data = without_nuls(data)
        return has_a_call(file, data, self.names) and not is_template(data)

    def apply(self, file: str, config: Config, claimed: Set[Hashable]) -> Iterator[Note]:
        """Check each value whose origin no rule has `claimed`."""
        nodes = list(mappings(config.steps))
        reached = set(claimed)
        for argument in arguments_in(file, nodes, config):
            if argument.table.family in self.names:
                for note in self._check(argument, config, claimed):
                    reached.add(config.origin(note.path))
                    yield note
        for node in nodes:
            for key in node.mapping.keys() & LIKELY_KEYS:
                if config.origin(path := (*node.path, key)) not in reached:
                    yield _by_key_alone(path, node.mapping[key])

    def _check(self, argument: Argument, config: Config, claimed: Set[Hashable]) -> Iterator[Note]:
        call, row = argument.call, argument.rows[0]
        path, value = call.path + row.path, value_at(call.arguments, row.path)
        if value is ABSENT:
            yield from _hidden_keys(argument)
        elif config.origin(path) not in claimed:
            for at, item in each_item([(path, value)]) if row.lists else [(path, value)]:
                if config.origin(at) not in claimed and (
                    isinstance(item, str) or not row.text_only
                ):
                    yield self._judge(argument, at, item, config)

    def _judge(self, argument: Argument, path: Path, value: object, config: Config) -> Note:
        rows, family = argument.rows, argument.table.family
        note = Note(Status.CHECKED, path, value, rows[0].spelling.type, reader=rows, family=family)
        if is_unknown(value, path, config):
            return note._replace(status=Status.PASSED_OVER)
        meanings = [row.accepts[row.as_read(value)] for row in rows if row.is_accepted(value)]
        if not meanings:
            return note.with_problem(refusal(argument.title(), rows[-1], value))
        notes = [note._replace(meaning=meaning) for meaning in meanings]
        if value is not None and all(is_excluded(one, self.only) for one in notes):
            given = show_with_meaning(value, meanings[-1])
            return excluded(note, self.only, f"{argument.title()} is given {given}")
        return notes[0] if len(set(meanings)) == 1 else note


def refusal(title: str, row: Row, value: object) -> Problem:
    """Say what a class accepts, and what it does with a value that it does not."""
    accepted = either(_shown(option, row.accepts) for option in row.accepts)
    # A number that this class refuses may still have a name in its library.
    numbers = {option: name for option, name in row.accepts.items() if type(option) is int}
    known = (n for n in (PILLOW_NUMBERS, CV2_NUMBERS) if numbers and numbers.items() <= n.items())
    message = f"{title} takes {accepted}, found {_shown(value, next(known, {}))}"
    if row.silently and row.silently.replaces(row.as_read(value)):
        message += f", for which it {row.silently.verb} silently use {row.silently.uses}"
    others = [
        text for text, meaning in row.accepts.items() if type(meaning) is str and type(text) is str
    ]
    if (meant := guess_value(row.spelling, value, others)) is None:
        return Problem(Code.INVALID_MODE, message)
    return with_suggestion(message, value, _shown(meant, row.accepts))


def _shown(value: object, names: Accepted) -> str:
    return show_with_meaning(value, names.get(value) if type(value) is int else None)


def _hidden_keys(argument: Argument) -> Iterator[Note]:
    call, row = argument.call, argument.rows[0]
    if isinstance(name := row.path[0], str) and type(call.arguments) is dict:
        for key, value in call.arguments.items():
            if name in key and (problem := hidden_by_key(key, value, [name], row.spelling)):
                problem = problem._replace(path=(*call.path, key), on_key=True)
                yield note_of(problem, row.spelling.type)


def _by_key_alone(path: Path, value: object) -> Note:
    """Whoever reads it, `bilnear` is wrong."""
    is_text = isinstance(value, str) and value is not COMPUTED
    if is_text and (meant := slip_from(InterpolateModeDescription, str(value))):
        message = f"no framework that we know has the interpolation {show(value)}"
        return Note(Status.CHECKED, path).with_problem(with_suggestion(message, value, show(meant)))
    return Note(Status.UNRECOGNIZED, path, value)
