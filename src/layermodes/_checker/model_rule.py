"""The rule that each document is a valid instance of a user's model."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from pydantic import BaseModel, RootModel, ValidationError

from .._bases import Mode
from .._explain.model_errors import mistakes
from .._explain.model_outline import Outline
from .._findings import Code, Path, Problem, UsageError
from .._json import adapter_for
from .outcome import Outcome
from .references import describe
from .rule import Rule


@dataclass(eq=False, kw_only=True)
class ModelRule(Rule):
    model: Any
    name: str

    def __post_init__(self) -> None:
        try:
            self.adapter = adapter_for(self.model)
            self.adapter.rebuild()
        except Exception as error:
            raise UsageError(f"pydantic cannot use {self.name}: {describe(error)}") from None
        self.outline = Outline(self.adapter.core_schema)

    def apply(self, outcome: Outcome) -> None:
        if not (outcome.config.documents or self.optional):
            message = f"nothing to check against {self.name}: the file is empty"
            outcome.problems.append(Problem(Code.NO_MATCH, message))
        for index, data in enumerate(outcome.config.documents):
            outcome.tally.values += 1
            self._check(index, data, outcome)

    def _check(self, index: int, data: Any, outcome: Outcome) -> None:
        # As JSON, since from Python data pydantic takes no list for a strict tuple, and no
        # quoted number for a key. Only TOML's dates and times need the `default`.
        text = json.dumps(data, default=lambda moment: moment.isoformat())
        try:
            instance = self.adapter.validate_json(text)
        except ValidationError as error:
            for *_, value, problem in mistakes(error.errors(include_url=False), data, self.outline):
                if self.allows(value) and not problem.on_key:
                    outcome.skip((index, *problem.path), value)
                else:
                    outcome.problems.append(problem._replace(path=(index, *problem.path)))
        except (Exception, SystemExit) as error:  # From a validator of the user's.
            message = f"{self.name} raised {describe(error)}"
            outcome.problems.append(Problem(Code.MODEL_ERROR, message, path=(index,)))
        else:
            if outcome.verbose:
                self._note_modes(instance, data, (index,), outcome)

    def _note_modes(self, read: object, data: Any, at: Path, outcome: Outcome) -> None:
        """The modes in what pydantic `read` from `data`, where the data has them."""
        while isinstance(read, RootModel):
            read = read.root
        if isinstance(read, Mode):
            outcome.note_valid(at, data, read)
        for step, part in _parts(read):
            if found := next(self.outline.follow(data, step), None):
                self._note_modes(part, found[1], at + found[0], outcome)


def _parts(value: object) -> Iterable[tuple[str | int, object]]:
    if isinstance(value, BaseModel):
        return vars(value).items()
    if is_dataclass(value):
        return [(field.name, getattr(value, field.name, None)) for field in fields(value)]
    if isinstance(value, dict):
        return [(str(key), item) for key, item in value.items()]
    return enumerate(value) if isinstance(value, list | tuple) else ()
