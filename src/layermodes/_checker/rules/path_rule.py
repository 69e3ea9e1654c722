"""Checks that the values at a JSONPath are modes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..._explain.hidden_keys import hidden_keys
from ..._explain.hints import looks_like_a_mode
from ..._explain.likeness import closest, meant_to_be
from ..._explain.messages import judge
from ..._findings.finding import Code, FullPath, Problem
from ..._formats.documents import each_item, entries
from ..._formats.parsed_file import ParsedFile
from ..._types.enum_bases import Mode
from ..._types.spelling import Spelling
from ..._types.values import Value, is_value
from ..notes import Meaning, Note, Status, context_of, meaning_of_other, note_of
from ..only import parse_only
from .jsonpath import JsonPath
from .rule import Rule, skipped


@dataclass(eq=False, kw_only=True)
class PathRule(Rule):
    at: JsonPath
    spelling: Spelling[Any]
    each: bool = False
    only: Sequence[str] = ()
    """The modes that this rule allows. If it is set, the run's `only` does not apply here."""

    def __post_init__(self) -> None:
        self.allowed = parse_only(self.only, self.spelling.table) or self.allowed
        self._context = context_of(self.spelling)
        listed = self.allowed.get(self.spelling.type, ())
        # A message about a wrong value suggests these.
        self._wanted = [mode for mode in listed if isinstance(mode, Mode)] or self.spelling.table

    @cached_property
    def _right(self) -> dict[Value, Meaning]:
        """Map the valid values to their meanings. Nearly every value is one of them."""
        notes = {value: self._judge((), value) for value in self.spelling.members}
        return {
            v: note.meaning for v, note in notes.items() if not (note.problem or self.allows(v))
        }

    def apply(self, file: str, config: ParsedFile) -> Iterator[Note]:
        matches = self.at.find(config.documents)
        if self.each:
            yield from (Note(Status.LIST, path) for path, value in matches if type(value) is list)
        checked, mode_type = Status.CHECKED, self.spelling.type
        for path, value in each_item(matches) if self.each else matches:
            if is_value(value) and value in self._right:  # Calling `_note` costs up to 5% of a run.
                yield Note(
                    checked,
                    path,
                    value=value,
                    type=mode_type,
                    meaning=self._right[value],
                    context=self._context,
                    checked_by=self,
                )
            elif self.allows(value):
                yield Note(skipped(value), path, value=value, type=mode_type, checked_by=self)
            else:
                yield self._judge(path, value)
        problems = list(hidden_keys(config, self.at.names, self.spelling))
        if not (matches or problems or self.optional):
            problems.append(self._no_match(config))
        for problem in problems:
            yield note_of(problem, mode_type)

    def _judge(self, path: FullPath, value: object) -> Note:
        found = judge(self.spelling, value, self._wanted)
        if not isinstance(found, Problem):
            return self._note(path, value, found)
        if found.code is Code.UNSUPPORTED_MODE and self.spelling.type in self.allowed:
            return self._unsupported(path, value, found)
        return self._note(path, value).with_problem(found)

    def _unsupported(self, path: FullPath, value: object, problem: Problem) -> Note:
        """Judge a value that is valid but none of our modes. `only` then decides on it."""
        from ..families.tables.common import NUMBERS_IN  # Few runs need the tables.

        names = NUMBERS_IN.get(self.spelling.dialect, {})
        meaning = names.get(value) if type(value) is int else None
        note = self._note(path, value, meaning or meaning_of_other(str(value)))
        return note.with_problem(problem) if note.meaning is None else note

    def _note(self, path: FullPath, value: object, meaning: Meaning = None) -> Note:
        return Note(
            Status.CHECKED,
            path,
            value=value,
            type=self.spelling.type,
            meaning=meaning,
            context=self._context,
            checked_by=self,
        )

    def _no_match(self, config: ParsedFile) -> Problem:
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
