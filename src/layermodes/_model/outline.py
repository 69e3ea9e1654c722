"""Reads a model's keys, aliases and dialects from its pydantic core schema."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from .._findings import Path
from .._spelling import Spelling, spelling_in

_FIELDS = ("model-field", "dataclass-field", "typed-dict-field")
_NOT_SCHEMAS = ("default", "metadata")


class Outline:
    def __init__(self, schema: Mapping[str, Any]) -> None:
        self._spellings: list[Spelling[Any]] = []
        # For each field's name, where files may have it. Models that share a name share a row.
        self._aliases: dict[str | int, dict[Path, None]] = defaultdict(dict)
        self._learn(schema, "")
        paths = (path for aliases in self._aliases.values() for path in aliases)
        self.keys = {segment for path in paths for segment in path if isinstance(segment, str)}
        """Every key that some field of the model reads."""

    def is_field(self, segment: str | int) -> bool:
        return segment in self.keys or segment in self._aliases

    def spelling_for(self, context: Mapping[str, Any]) -> Spelling[Any] | None:
        """Return the spelling that raised an error with this context."""
        return next((s for s in self._spellings if s.context.items() <= context.items()), None)

    def follow(self, data: Any, segment: str | int) -> Iterator[tuple[Path, Any]]:
        """Yield the values in `data` that a key, an index or a field's name may stand for."""
        for alias in {(segment,): None, **self._aliases.get(segment, {})}:
            value, path = data, []
            for key in alias:
                if isinstance(value, list) and isinstance(key, int):
                    if not -len(value) <= key < len(value):
                        break
                    key %= len(value)
                elif not (isinstance(value, dict) and (key := str(key)) in value):
                    break
                value = value[key]
                path.append(key)
            else:
                yield tuple(path), value

    def _learn(self, part: object, name: str) -> None:
        if isinstance(part, list | tuple):
            for item in part:
                self._learn(item, name)
        elif isinstance(part, dict):
            # Anything else is a table of schemas, by field name or by union tag.
            is_schema = isinstance(part.get("type"), str)
            if is_schema and (spelling := spelling_in(part)):
                self._spellings.append(spelling)
            if is_schema and part["type"] in _FIELDS:
                name = part.get("name", name)
                for alias in _paths_of(part.get("validation_alias", name)):
                    self._aliases[name][alias] = None
            for key, item in part.items():
                if not (is_schema and key in _NOT_SCHEMAS):
                    self._learn(item, key)


def _paths_of(alias: Any) -> list[Path]:
    """Return the paths of a pydantic alias, which is a key, a path or a choice of paths."""
    if isinstance(alias, str):
        return [(alias,)]
    return list(map(tuple, alias)) if isinstance(alias[0], list) else [tuple(alias)]
