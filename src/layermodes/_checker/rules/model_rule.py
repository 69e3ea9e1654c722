"""The rule that each document is a valid instance of a user's model."""

from collections.abc import Container, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any

from ..._bases import Mode
from ..._explain.messages import Mistake
from ..._findings import Code, Path, Problem
from ..._formats import ONNX, format_of
from ..._formats.config import COMPUTED
from ..._load import NO_CONFIG, Model, Reading
from ..._spelling import Spelling
from ..outcome import Outcome
from .rule import Rule

_ROUNDS = 10
"""How often a document is read again. Each time may bring new values to pass over."""


@dataclass(eq=False, kw_only=True)
class ModelRule(Rule):
    model: Model

    runs_user_code = True

    def apply(self, outcome: Outcome) -> bool:
        outcome.is_all_claimed = True
        if format_of(outcome.file) is ONNX:
            outcome.problems.append(Problem(Code.UNREADABLE_FILE, NO_CONFIG))
            return False
        if not (outcome.config.documents or self.optional):
            outcome.problems.append(self.model.empty_file())
        for index, data in enumerate(outcome.config.documents):
            outcome.tally.values += 1
            self._check(data, index, outcome)
        return bool(outcome.config.documents)

    def _check(self, data: Any, index: int, outcome: Outcome) -> None:
        """pydantic skips a model's own validators after any error, even one that we pass over.

        So read the document again, with a valid mode standing in for each such value.
        """
        excused: dict[Problem, Mistake] = {}
        reading = self.model.read(data, index)
        stand_ins: dict[Path, Spelling[Any]] = {}
        for _ in range(_ROUNDS):
            left = [m for m in reading.mistakes if not _is_about(m, stand_ins)]
            exempt = outcome.exempt([mistake.problem for mistake in left])
            new = [m for m in left if m.problem in exempt or self._allows(m)]
            excused |= {mistake.problem: mistake for mistake in new}
            more = {m.problem.path: m.spelling for m in new if m.spelling and not m.problem.on_key}
            if not more:
                break
            stand_ins |= more
            reading = self._with_stand_ins(data, index, stand_ins)

        for problem, mistake in excused.items():
            if self._allows(mistake):
                outcome.skip(problem.path, mistake.value)
            else:
                outcome.problems.append(problem)  # To be counted as ignored.
        for path in reading.computed:
            outcome.skip(path, COMPUTED)
        wrong = [m.problem for m in left if m.problem not in excused]
        outcome.problems += wrong
        if reading.mistakes and not wrong:
            outcome.tally.partly_checked.append(outcome.file)
        if outcome.verbose and not reading.mistakes:
            for path, written, read in self.model.sources(reading.instance, data, (index,)):
                if isinstance(read, Mode) and path not in stand_ins:
                    outcome.note_valid(path, written, read)

    def _allows(self, mistake: Mistake) -> bool:
        at_a_mode = mistake.spelling is not None
        return not mistake.problem.on_key and self.allows(mistake.value, at_a_mode=at_a_mode)

    def _with_stand_ins(self, data: Any, index: int, fields: dict[Path, Spelling[Any]]) -> Reading:
        """A validator may dislike one mode, which is not the file's fault. So try each."""
        choices = {
            path[1:]: [values[0] for values in spelling.table.values()]
            for path, spelling in fields.items()
        }
        readings = []
        for turn in range(max(map(len, choices.values()))):
            changes = {path: values[turn % len(values)] for path, values in choices.items()}
            readings.append(self.model.read(_changed(data, changes), index))
            if not readings[-1].mistakes:
                break
        return min(readings, key=lambda reading: len(reading.mistakes))


def _is_about(mistake: Mistake, paths: Container[Path]) -> bool:
    return mistake.problem.path in paths and not mistake.problem.on_key


def _changed(data: Any, changes: Mapping[Path, object]) -> Any:
    """A copy with other values at some paths. Aliases share data, so no original is touched."""
    root = [data]
    copied: set[Path] = set()
    for path, value in changes.items():
        parent: Any = root
        steps = (0, *path)
        for depth, step in enumerate(steps[:-1], start=1):
            if steps[:depth] not in copied:
                copied.add(steps[:depth])
                parent[step] = copy(parent[step])
            parent = parent[step]
        parent[steps[-1]] = value
    return root[0]
