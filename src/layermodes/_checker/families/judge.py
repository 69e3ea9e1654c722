"""The rule that applies the families' tables to a file."""

from collections.abc import Hashable, Iterator, Sequence, Set

from ..._display import show
from ..._enums import InterpolateModeDescription
from ..._explain.hidden_keys import hidden_by_key
from ..._explain.hints import slip_from
from ..._explain.messages import with_suggestion
from ..._findings import Path
from ..._formats.config import ABSENT, COMPUTED, Config, each_item, value_at
from ..notes import Note, Only, Status, excluded, is_excluded, note_of, show_with_meaning
from .fields import Field, Finder
from .signals import Signals
from .table import Row
from .verdicts import _reader, is_unknown, meanings, possible_rows, refusal


class FamilyRule:
    def __init__(self, families: Sequence[str], only: Only) -> None:
        self.signals = Signals(families)
        self._finder = Finder(families)
        self._only = only

    def apply(self, file: str, config: Config, claimed: Set[Hashable]) -> Iterator[Note]:
        """Check each value whose origin no rule has `claimed`."""
        fields, loose = self._finder.walk(file, config.documents)
        reached = set(claimed)
        for field in fields:
            rows = tuple(possible_rows(field))
            path, value = field.path + rows[0].way, value_at(field.arguments, rows[0].way)
            if value is ABSENT:
                yield from _hidden_keys(field, rows[0])
            elif config.origin(path) not in claimed:
                reached.add(config.origin(path))
                whole = [(path, value)]
                for at, item in each_item(whole) if rows[0].lists else whole:
                    is_mode = isinstance(item, str) or not rows[0].text_only
                    if is_mode and config.origin(at) not in claimed:
                        yield self._judge(field, rows, at, item)
        for path in loose:
            if config.origin(path) not in reached:
                yield _judge_loose(path, value_at(config.documents, path))

    def _judge(self, field: Field, rows: Sequence[Row], path: Path, value: object) -> Note:
        row = rows[-1]
        note = Note(Status.CHECKED, path, value, row.spelling.type, None, None, rows, field.family)
        if is_unknown(value):
            return note._replace(status=Status.PASSED_OVER)
        if not (found := meanings(rows, value)):
            return note.with_problem(refusal(field, row, value))
        readings = [note._replace(meaning=meaning) for meaning in found]
        if value is not None and all(is_excluded(one, self._only) for one in readings):
            said = f"{_reader(field, row)} is given {show_with_meaning(value, found[-1])}"
            return excluded(note, self._only, said)
        return readings[0] if len(set(found)) == 1 else note


def _hidden_keys(field: Field, row: Row) -> Iterator[Note]:
    if isinstance(name := row.way[0], str) and type(field.arguments) is dict:
        for key, value in field.arguments.items():
            if name in key and (problem := hidden_by_key(key, value, [name], row.spelling)):
                yield note_of(problem._replace(path=(*field.path, key), on_key=True))


def _judge_loose(path: Path, value: object) -> Note:
    """Whoever reads it, `bilnear` is wrong."""
    is_text = isinstance(value, str) and value is not COMPUTED
    if is_text and (meant := slip_from(InterpolateModeDescription, str(value))):
        message = f"no framework that we know has the interpolation {show(value)}"
        return Note(Status.CHECKED, path).with_problem(with_suggestion(message, value, show(meant)))
    return Note(Status.UNRECOGNIZED, path, value)
