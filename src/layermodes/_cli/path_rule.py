"""The rule that the values at a JSONPath are modes."""

from collections.abc import Hashable, Sequence
from typing import Any

from jsonpath_rfc9535 import JSONPathEnvironment, JSONPathError, JSONPathQuery

from .._bases import Mode
from .._spelling import Spelling, name_of
from .findings import Code, Problem, UsageError
from .formats.document import Config, Document
from .formats.limits import MAX_DEPTH
from .modes import judge, meaning
from .names import choose
from .near_keys import disguised_keys, near_miss
from .rule import Outcome, Rule, Spot
from .text import clip


class _Environment(JSONPathEnvironment):
    max_recursion_depth = MAX_DEPTH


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
        self.at = at if at.startswith("$") else f"${'' if at.startswith(('[', '..')) else '.'}{at}"
        self.query = _compile(self.at)
        self.spelling = spelling
        modes: dict[str, Mode] = {name_of(member): member for member in spelling.table}
        self.wanted = [choose('mode in "only"', name, modes) for name in only or modes]

    def apply(self, config: Config, outcome: Outcome) -> None:
        matches = sum(self._check(document, outcome) for document in config.documents)
        disguised = disguised_keys(self.query, config)
        outcome.problems += disguised
        if not (matches or disguised or self.optional):
            spot, hint = near_miss(self.query, config.documents)
            reason = "" if config.documents else ": the file is empty"
            problem = Problem(Code.NO_MATCH, f"nothing matches {self.at}{reason}", hint)
            outcome.problems.append((spot, problem))

    def _check(self, document: Document, outcome: Outcome) -> int:
        seen: set[Hashable] = set()
        for node in self.query.finditer(document.data):
            origin = document.origin(node.location)
            if origin in seen:
                continue
            seen.add(origin)
            spot, value = Spot(document, node.location), node.value
            if self.allows(value):
                outcome.skip(spot, value)
                continue
            outcome.values += 1
            verdict = judge(self.spelling, value, self.wanted)
            if isinstance(verdict, Problem):
                outcome.problems.append((spot, verdict))
            elif outcome.verbose:
                outcome.meanings.append((spot, meaning(value, verdict)))
        return len(seen)


def _compile(path: str) -> JSONPathQuery:
    try:
        return _Environment().compile(path)
    except (JSONPathError, ValueError, OverflowError, RecursionError) as error:
        advice = "; write a key with a hyphen as ['pad-mode']" if "'-'" in str(error) else ""
        raise UsageError(f"{clip(path)} is not a valid JSONPath: {error}{advice}") from None
