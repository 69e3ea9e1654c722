"""The rule that the values at a JSONPath are modes."""

from collections.abc import Hashable, Sequence
from typing import Any

from .._bases import Mode
from .._explain.verdicts import judge, meaning
from .._findings import Code, Problem
from .._formats.config import Config, Document
from .._spelling import Spelling, name_of
from .._values import is_value
from .jsonpath import JsonPath
from .near_keys import disguised_keys, near_miss
from .references import choose
from .rule import Outcome, Rule, Spot


class PathRule(Rule):
    def __init__(
        self,
        at: str,
        spelling: Spelling[Any],
        *,
        only: Sequence[str] | None = None,
        allow: Sequence[object] = (),
        optional: bool = False,
    ) -> None:
        super().__init__(allow=allow, optional=optional)
        self.path = JsonPath(at)
        self.spelling = spelling
        modes: dict[str, Mode] = {name_of(member): member for member in spelling.table}
        self.wanted = [choose('mode in "only"', name, modes) for name in only or modes]
        self.right_values = {value for member in self.wanted for value in spelling.table[member]}

    def apply(self, config: Config, outcome: Outcome) -> None:
        matches = sum(self._check(document, outcome) for document in config.documents)
        disguised = list(disguised_keys(self.path, config))
        outcome.problems += disguised
        if not (matches or disguised or self.optional):
            spot, hint = near_miss(self.path, config.documents)
            reason = "" if config.documents else ": the file is empty"
            problem = Problem(Code.NO_MATCH, f"nothing matches {self.path.text}{reason}", hint)
            outcome.problems.append((spot, problem))

    def _check(self, document: Document, outcome: Outcome) -> int:
        seen: set[Hashable] = set()
        for location, value in self.path.find(document.data):
            origin = document.origin(location)
            if origin in seen:
                continue
            seen.add(origin)
            if self.allow and self.allows(value):
                outcome.skip(Spot(document, location), value)
                continue
            outcome.values += 1
            if is_value(value) and value in self.right_values and not outcome.verbose:
                continue
            spot, verdict = Spot(document, location), judge(self.spelling, value, self.wanted)
            if isinstance(verdict, Problem):
                outcome.problems.append((spot, verdict))
            elif outcome.verbose:
                outcome.meanings.append((spot, meaning(value, verdict)))
        return len(seen)
