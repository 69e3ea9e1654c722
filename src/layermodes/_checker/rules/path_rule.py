"""The rule that the values at a JSONPath are modes."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from ..._bases import Mode
from ..._explain.hidden_keys import hidden_keys
from ..._explain.likeness import choose
from ..._explain.messages import judge
from ..._findings import Path, Problem
from ..._formats.config import each_item
from ..._spelling import Spelling, name_of
from ..._values import is_value
from ..outcome import Outcome
from .jsonpath import JsonPath
from .no_match import no_match
from .rule import Rule


@dataclass(eq=False, kw_only=True)
class PathRule(Rule):
    at: JsonPath
    spelling: Spelling[Any]
    each: bool = False
    only: Sequence[str] = ()
    runtime: Sequence[Mode] = ()
    """The `only` of the whole run, if it names this type. The rule's own wins."""

    def __post_init__(self) -> None:
        modes: dict[str, Mode] = {name_of(member): member for member in self.spelling.table}
        own = [choose('mode in "only"', name, modes) for name in self.only]
        self._wanted = own or self.runtime or list(modes.values())
        self._excludes_others = bool(self.runtime and not own)
        self._right = {v for v, mode in self.spelling.members.items() if mode in self._wanted}

    def apply(self, outcome: Outcome) -> bool:
        config = outcome.config
        matches = list(self.at.find(config.documents))
        seen: set[Hashable] = set()
        for path, value in each_item(matches) if self.each else matches:
            if (origin := config.origin(path)) not in seen:
                seen.add(origin)
                self._check(path, value, outcome)
        outcome.claimed |= seen
        if self.each:
            outcome.claimed.update(config.origin(path) for path, _ in matches)
        hidden = list(hidden_keys(config, self.at.names, self.spelling))
        outcome.problems += hidden
        if not (matches or hidden or self.optional):
            outcome.problems.append(no_match(self.at, self.spelling, config))
        return bool(matches)

    def _check(self, path: Path, value: object, outcome: Outcome) -> None:
        if self.allows(value):
            outcome.skip(path, value)
            return
        outcome.tally.values += 1
        if is_value(value) and value in self._right and not outcome.verbose:
            return  # Nearly every value ends here.
        verdict = judge(self.spelling, value, self._wanted, excludes_others=self._excludes_others)
        if isinstance(verdict, Problem):
            outcome.problems.append(verdict._replace(path=path))
        else:
            outcome.note_valid(path, value, verdict)
