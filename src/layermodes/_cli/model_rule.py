"""The rule that each document is a valid instance of a user's model."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import ValidationError

from .._bases import Mode
from .._json import adapter_for
from .findings import Code, Problem, UsageError
from .formats.document import Config, Document, Location
from .model_errors import mistakes
from .model_outline import Outline
from .modes import meaning
from .names import describe, find_model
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
            dump = self.adapter.dump_python(instance, warnings=False) if outcome.verbose else None
        except ValidationError as error:
            for mistake in mistakes(error.errors(include_url=False), document.data, self.outline):
                spot = Spot(document, mistake.location, mistake.on_key)
                if self.allows(mistake.value):
                    outcome.skip(spot, mistake.value)
                else:
                    outcome.problems.append((spot, mistake.problem))
        except (Exception, SystemExit) as error:  # From a validator of the user's.
            message = f"{self.reference} raised {describe(error)}"
            outcome.problems.append((Spot(document), Problem(Code.MODEL_ERROR, message)))
        else:
            for location, text in self._meanings(dump, document.data, ()):
                outcome.meanings.append((Spot(document, location), text))

    def _meanings(self, dump: Any, data: Any, at: Location) -> Iterator[tuple[Location, str]]:
        """The modes in the dump of a valid document, where the document has them."""
        if isinstance(dump, Mode):
            yield at, meaning(data, dump)
        elif isinstance(dump, dict | list | tuple):
            entries = dump.items() if isinstance(dump, dict) else enumerate(dump)
            for step, part in entries:
                key = str(step) if isinstance(dump, dict) else step
                for steps, value in self.outline.follow(data, key):
                    yield from self._meanings(part, value, at + steps)
                    break
