"""Makes rules from their tables in the settings."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..._explain.likeness import choose
from ..._findings.display import show_error
from ..._findings.finding import UsageError
from ..only import Only
from ..planning.patterns import split_pattern
from ..rules.jsonpath import JsonPath
from ..rules.rule import KINDS, Rule
from .references import References


def tables_for_flags(
    paths: Sequence[str], models: Sequence[object], serde: bool
) -> list[dict[str, Any]]:
    """Write each `--at` and `--model` as the table that a rule has in the settings."""
    distinct = [model for index, model in enumerate(models) if model not in models[:index]]
    tables = [{"model": model, "serde": serde} for model in distinct]
    for at in dict.fromkeys(paths):
        path, _, target = at.rpartition("=")
        if not path or not target or "]" in target:
            raise UsageError(f"--at needs PATH=TYPE[:DIALECT], as in resize=interpolation: {at}")
        type, colon, dialect = target.partition(":")
        tables.append({"at": path, "type": type, "dialect": dialect if colon else None})
    return tables


class RuleBuilder(NamedTuple):
    references: References
    root: str
    only: Only
    ignore: set[str]
    needs_meanings: bool

    def build(self, table: dict[str, Any], title: str) -> Rule:
        """Make a rule. Only the kind in use is imported, which saves time at the start."""
        for pattern in table.get("files", []):
            split_pattern(pattern)
        for kind in table.get("allow_kinds", []):
            choose('kind in "allow_kinds"', kind, KINDS)
        special = {"model", "serde", "at", "type", "dialect"}
        plain = {key: table[key] for key in table.keys() - special}
        plain["allowed"] = self.only
        if "model" in table:
            return self._model_rule(table, title, plain)

        from ..rules.path_rule import PathRule

        spelling = self.references.spelling(table["type"], table.get("dialect"), self.root)
        at = JsonPath(table["at"])
        plain |= {"label": f"{title} ({at.text})", "at": at, "spelling": spelling}
        if "values" not in table:
            return PathRule(**plain)
        from ..rules.values_rule import ValuesRule

        return ValuesRule(**plain)

    def _model_rule(self, table: dict[str, Any], title: str, plain: dict[str, Any]) -> Rule:
        from ..._json.ambiguity import AmbiguousType
        from ..._load.reader import ModelReader
        from ..rules.model_rule import ModelRule

        reference = table["model"]
        name = reference if isinstance(reference, str) else None
        type = self.references.model(reference, self.root)
        try:
            model = ModelReader(type, name, serde=table.get("serde", False))
        except AmbiguousType as error:
            raise UsageError(error) from None
        except Exception as error:
            raise UsageError(f"pydantic cannot use {name or type}: {show_error(error)}") from None
        plain |= {"ignore": self.ignore, "lists_modes": self.needs_meanings}
        return ModelRule(label=f"{title} ({model.name})", model=model, **plain)
