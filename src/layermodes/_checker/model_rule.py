"""The rule that each document is a valid instance of a user's model."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, RootModel, ValidationError

from .._bases import Mode
from .._explain.model_errors import mistakes
from .._explain.model_outline import Outline
from .._explain.verdicts import meaning
from .._findings import Code, Problem, UsageError
from .._formats.config import Config, Document, Location
from .._json import adapter_for
from .references import describe, find_model
from .rule import Outcome, Rule, Spot


class ModelRule(Rule):
    def __init__(
        self, reference: str, root: Path, *, allow: Sequence[object] = (), optional: bool = False
    ) -> None:
        super().__init__(allow=allow, optional=optional)
        self.reference = reference
        model = find_model(reference, root)
        try:
            self.adapter = adapter_for(model)
            self.adapter.rebuild()
        except Exception as error:
            raise UsageError(f"pydantic cannot use {reference}: {describe(error)}") from None
        self.outline = Outline(self.adapter.core_schema)

    def apply(self, config: Config, outcome: Outcome) -> None:
        if not (config.documents or self.optional):
            message = f"nothing to check against {self.reference}: the file is empty"
            outcome.problems.append((Spot(), Problem(Code.NO_MATCH, message)))
        for document in config.documents:
            outcome.values += 1
            self._check(document, outcome)

    def _check(self, document: Document, outcome: Outcome) -> None:
        # As JSON, since from Python data pydantic takes no list for a strict tuple, and no
        # quoted number for a key. Only TOML's dates and times need the `default`.
        text = json.dumps(document.data, default=lambda moment: moment.isoformat())
        try:
            instance = self.adapter.validate_json(text)
        except ValidationError as error:
            for mistake in mistakes(error.errors(include_url=False), document.data, self.outline):
                spot = Spot(document, mistake.location, mistake.on_key)
                if self.allows(mistake.value) and not mistake.on_key:
                    outcome.skip(spot, mistake.value)
                else:
                    outcome.problems.append((spot, mistake.problem))
        except (Exception, SystemExit) as error:  # From a validator of the user's.
            message = f"{self.reference} raised {describe(error)}"
            outcome.problems.append((Spot(document), Problem(Code.MODEL_ERROR, message)))
        else:
            if outcome.verbose:
                for location, text in self._meanings(instance, document.data, ()):
                    outcome.meanings.append((Spot(document, location), text))

    def _meanings(self, read: object, data: Any, at: Location) -> Iterator[tuple[Location, str]]:
        """The modes in what pydantic `read` from `data`, where the data has them."""
        while isinstance(read, RootModel):
            read = read.root
        if isinstance(read, Mode):
            yield at, meaning(data, read)
        for step, part in _parts(read):
            if found := next(self.outline.follow(data, step), None):
                yield from self._meanings(part, found[1], at + found[0])


def _parts(value: object) -> Iterable[tuple[str | int, object]]:
    if isinstance(value, BaseModel):
        return vars(value).items()
    if is_dataclass(value):
        return [(field.name, getattr(value, field.name, None)) for field in fields(value)]
    if isinstance(value, dict):
        return [(str(key), item) for key, item in value.items()]
    return enumerate(value) if isinstance(value, list | tuple) else ()
