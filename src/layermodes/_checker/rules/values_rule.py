"""Checks that the values at a JSONPath are among those that the user lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..._findings.finding import FullPath
from ..._types.values import Value
from ..families.names import meanings_of
from ..families.refusal import refusal
from ..families.tables.row import ANY_CLASS, Accepted, Row
from ..notes import Note
from .path_rule import PathRule


@dataclass(eq=False, kw_only=True)
class ValuesRule(PathRule):
    values: Sequence[Value]
    any_case: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        type: Any = self.spelling.type
        names = meanings_of(type)
        accepts: Accepted = {
            value: names.get(value.lower(), value) if isinstance(value, str) else None
            for value in self.values
        }
        self._row = Row(ANY_CLASS, (), accepts, any_case=self.any_case, of_type=type)

    def _judge(self, path: FullPath, value: object) -> Note:
        if not self._row.is_accepted(value):
            return self._note(path, value).with_problem(refusal("the rule", self._row, value))
        meaning = self._row.accepts[self._row.as_read(value)]
        return self._note(path, value, meaning)
