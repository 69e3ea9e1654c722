"""The rule that the values at a JSONPath are modes."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from .._bases import Mode
from .._explain.hidden_keys import hidden_keys
from .._explain.verdicts import judge
from .._findings import Problem
from .._spelling import Spelling, name_of
from .jsonpath import JsonPath
from .no_match import no_match
from .outcome import Outcome
from .references import choose
from .rule import Rule


@dataclass(eq=False, kw_only=True)
class PathRule(Rule):
    at: JsonPath
    spelling: Spelling[Any]
    only: Sequence[str] = ()

    def __post_init__(self) -> None:
        modes: dict[str, Mode] = {name_of(member): member for member in self.spelling.table}
        self._wanted = [choose('mode in "only"', name, modes) for name in self.only or modes]

    def apply(self, outcome: Outcome) -> None:
        config = outcome.config
        seen: set[Hashable] = set()
        for path, value in self.at.find(config.documents):
            if (origin := config.origin(path)) in seen:
                continue
            seen.add(origin)
            if self.allows(value):
                outcome.skip(path, value)
                continue
            outcome.tally.values += 1
            verdict = judge(self.spelling, value, self._wanted)
            if isinstance(verdict, Problem):
                outcome.problems.append(verdict._replace(path=path))
            else:
                outcome.note_valid(path, value, verdict)
        hidden = list(hidden_keys(config, self.at.names))
        outcome.problems += hidden
        if not (seen or hidden or self.optional):
            outcome.problems.append(no_match(self.at, config))
