"""The rule that applies the families' tables to a file."""

from collections.abc import Hashable, Sequence

from ..._bases import Mode
from ..._display import show
from ..._enums import InterpolateModeDescription
from ..._explain.hidden_keys import hidden_by_key
from ..._explain.hints import slip_from
from ..._explain.messages import with_suggestion
from ..._findings import Path
from ..._formats.config import ABSENT, COMPUTED, each_item, value_at
from ..outcome import Outcome
from ..settings.only import Only
from .fields import Field, Finder
from .signals import Signals
from .table import Row
from .verdicts import exclusion, is_unknown, meanings, possible_rows, refusal


class FamilyRule:
    def __init__(self, families: Sequence[str], only: Only) -> None:
        self.signals = Signals(families)
        self._finder = Finder(families)
        self._only = only

    def apply(self, outcome: Outcome) -> set[Path]:
        """Check what no other rule has reached, and give the paths of those modes."""
        if outcome.is_all_claimed:
            return set()
        config = outcome.config
        fields, loose = self._finder.walk(outcome.file, config.documents)
        reached: dict[Path, Hashable] = {}
        judged: set[Hashable] = set()
        for field in fields:
            rows = tuple(possible_rows(field))
            path, value = field.path + rows[0].way, value_at(field.arguments, rows[0].way)
            if value is ABSENT:
                _look_for_hidden_key(field, rows[0], outcome)
                continue
            reached[path] = config.origin(path)
            if reached[path] in outcome.claimed:
                continue
            whole = [(path, value)]
            for at, item in each_item(whole) if rows[0].lists else whole:
                # Through aliases, one written value may have several readers.
                origin = config.origin(at)
                if origin not in outcome.claimed and (origin, rows) not in judged:
                    judged.add((origin, rows))
                    self._judge(field, rows, at, item, outcome)

        seen = outcome.claimed | set(reached.values())
        for path in loose:
            if (origin := config.origin(path)) not in seen:
                seen.add(origin)
                _judge_loose(path, value_at(config.documents, path), outcome)
        return set(reached)

    def _judge(
        self, field: Field, rows: Sequence[Row], path: Path, value: object, outcome: Outcome
    ) -> None:
        row = rows[-1]
        if row.text_only and not isinstance(value, str):
            return
        outcome.tally.families.add(field.family)
        if is_unknown(value):
            outcome.skip(path, value, "is passed over")
            return
        outcome.tally.values += 1
        if not (found := meanings(rows, value)):
            outcome.problems.append(refusal(field, row, value)._replace(path=path))
            return
        only = self._only.get(row.spelling.type)
        if only and value is not None and not any(_is_among(mode, only) for mode in found):
            problem = exclusion(field, row, value, found[-1], only)
            outcome.problems.append(problem._replace(path=path))
            return
        meaning = found[0] if len(set(found)) == 1 else None
        if isinstance(meaning, Mode):
            outcome.note_valid(path, value, meaning)
        else:
            outcome.note_valid(path, value, None, f"({meaning})" if meaning else "")


def _is_among(meaning: object, modes: Sequence[Mode]) -> bool:
    return isinstance(meaning, Mode) and meaning in modes


def _look_for_hidden_key(field: Field, row: Row, outcome: Outcome) -> None:
    if isinstance(name := row.way[0], str) and type(field.arguments) is dict:
        for key, value in field.arguments.items():
            if name in key and (problem := hidden_by_key(key, value, [name], row.spelling)):
                outcome.problems.append(problem._replace(path=(*field.path, key), on_key=True))


def _judge_loose(path: Path, value: object, outcome: Outcome) -> None:
    """Whoever reads it, `bilnear` is wrong."""
    is_text = isinstance(value, str) and value is not COMPUTED
    if is_text and (meant := slip_from(InterpolateModeDescription, str(value))):
        outcome.tally.values += 1
        message = f"no framework that we know has the interpolation {show(value)}"
        outcome.problems.append(with_suggestion(message, value, show(meant))._replace(path=path))
    else:
        outcome.tally.unrecognized += 1
        outcome.remark(path, value, "is unrecognized")
