"""The rule that the values at a JSONPath are modes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..._bases import Mode
from ..._explain.hidden_keys import hidden_keys
from ..._explain.hints import looks_like_a_mode
from ..._explain.likeness import choose, closest, meant_to_be
from ..._explain.messages import judge
from ..._findings import Code, Path, Problem
from ..._formats.config import Config, each_item, entries
from ..._spelling import Spelling, name_of
from ..._values import is_value
from ..notes import Meaning, Note, Status, note_of
from .jsonpath import JsonPath
from .rule import Rule, skipped


@dataclass(eq=False, kw_only=True)
class PathRule(Rule):
    at: JsonPath
    spelling: Spelling[Any]
    each: bool = False
    only: Sequence[str] = ()
    """The rule's own, which wins over the run's."""

    def __post_init__(self) -> None:
        modes: dict[str, Mode] = {name_of(member): member for member in self.spelling.table}
        own = [choose('mode in "only"', name, modes) for name in self.only]
        runtime = self.runtime.get(self.spelling.type, [])
        self._wanted = own or runtime or list(modes.values())
        self._excludes_others = bool(runtime and not own)
        self._right = {v: mode for v, mode in self.spelling.members.items() if mode in self._wanted}

    def apply(self, file: str, config: Config) -> Iterator[Note]:
        matches = list(self.at.find(config.documents))
        if self.each:
            yield from (Note(Status.LIST, path) for path, value in matches if type(value) is list)
        for path, value in each_item(matches) if self.each else matches:
            if self.allows(value):
                yield Note(skipped(value), path, value, self.spelling.type, checked_by=self)
            else:
                yield self._judge(path, value)
        problems = list(hidden_keys(config, self.at.names, self.spelling))
        if not (matches or problems or self.optional):
            problems.append(self._no_match(config))
        yield from (note_of(problem, self.spelling.type) for problem in problems)

    def _judge(self, path: Path, value: object) -> Note:
        found: Mode | Problem | None = self._right.get(value) if is_value(value) else None
        if found is None:
            found = judge(self.spelling, value, self._wanted, self._excludes_others)
        if isinstance(found, Problem):
            return self._note(path, value).with_problem(found)
        return self._note(path, value, found)

    def _note(self, path: Path, value: object, meaning: Meaning = None) -> Note:
        return Note(Status.CHECKED, path, value, self.spelling.type, meaning, None, self)

    def _no_match(self, config: Config) -> Problem:
        """Suggest another key only if it holds something like a mode: `model` is no `mode`."""
        reason = "" if config.documents else ": the file is empty"
        problem = Problem(Code.NO_MATCH, f"nothing matches {self.at.text}{reason}")
        for name in self.at.names[-1:]:
            found = [entry for entry in entries(config.documents) if entry[1] != name]
            near = closest(name, {key for _, key, _ in found if isinstance(key, str)})
            for parent, key, value in found:
                if key in near and looks_like_a_mode(self.spelling, value):
                    hint = meant_to_be(str(key), name)
                    return problem._replace(hint=hint, path=(*parent, key), on_key=True)
        return problem
