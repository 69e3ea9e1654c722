"""Reads a model's classes, keys and dialects from its pydantic core schema."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .._findings.finding import FullPath
from .._types.enum_bases import Mode, serde_spelling
from .._types.lazy_pydantic import fields_in
from .._types.spelling import Spelling, spelling_in

Schema = Mapping[str, Any]

_FIELDS = ("model-fields", "dataclass-args", "typed-dict")
_NOT_SCHEMAS = ("default", "metadata", "serialization")


class Field(NamedTuple):
    paths: list[FullPath]
    """Where a file may have the field, in the order in which pydantic looks."""
    key: str
    """The key that pydantic writes."""
    spellings: list[Spelling[Any]]
    """The spellings of the mode that the field holds, if it holds one."""
    item_spellings: list[Spelling[Any]]
    """The spellings of its items, if it is a collection of modes."""
    is_any: bool
    """Whether it is of type `Any`, or is a collection of that."""


class Outline:
    """Describes a type by what reading and saving need to know of it."""

    def __init__(self, schema: Schema) -> None:
        self._root = schema
        parts = list(_schemas_in(schema, {}, None))
        self._definitions = {part["ref"]: part for part, *_ in parts if "ref" in part}
        self._spellings = [found for part, *_ in parts if (found := spelling_in(part))]
        self.classes: dict[Any, dict[str, Field]] = defaultdict(dict)
        """The fields of each model, dataclass and `TypedDict`, by their names."""
        self.aliases: dict[str, list[FullPath]] = defaultdict(list)
        """Where a file may have a field of each name, in any of the classes."""
        self.dict_aliases: dict[str, list[FullPath]] = defaultdict(list)
        """The same for each `TypedDict` alone, whose instance does not show its class."""
        self.computed_keys: dict[Any, list[str]] = {}
        """The keys of the computed fields, for each class that has some."""
        for part, config, owner in parts:
            if part["type"] in _FIELDS:
                self._add_fields(part, config, owner)
        paths = (path for aliases in self.aliases.values() for path in aliases)
        self.keys = {segment for path in paths for segment in path if isinstance(segment, str)}
        """Every key that some field reads."""
        self.rival_keys: dict[Any, set[str | int]] = defaultdict(set)
        """For a class in a union, the keys that any member of that union reads."""
        for members in (self._classes(part) for part, *_ in parts if part["type"] == "union"):
            for member in members:
                self.rival_keys[member].update(*map(self.keys_of, members))
        self.has_strict_part = not self._is_lax(schema) or any(
            part.get("strict") or config.get("strict") for part, config, owner in parts if owner
        )
        self.hides_input = any(config.get("hide_input_in_errors") for _, config, _ in parts)

    def is_field(self, segment: str | int) -> bool:
        return segment in self.keys or segment in self.aliases

    def keys_of(self, owner: type) -> set[str | int]:
        """Return the keys that a class reads in its own mapping."""
        return {path[0] for field in self.classes.get(owner, {}).values() for path in field.paths}

    def root_fields(self) -> list[Field]:
        """Return the fields of the type itself, or of its members if it is a union."""
        return [f for owner in self._classes(self._root) for f in self.classes[owner].values()]

    def spelling_for(self, context: Mapping[str, Any]) -> Spelling[Any] | None:
        """Return the spelling that raised an error with this context."""
        return next((s for s in self._spellings if s.context.items() <= context.items()), None)

    def _add_fields(self, schema: Schema, config: Schema, owner: Any) -> None:
        fields = self.classes[owner]
        if computed := schema.get("computed_fields"):
            self.computed_keys[owner] = [one.get("alias", one["property_name"]) for one in computed]
        for name, field in fields_in(schema).items():
            alias = config.get("validate_by_alias", True) and field.get("validation_alias")
            paths = _paths_of(alias or name)
            if alias and config.get("validate_by_name"):
                paths.append((name,))
            forms = list(self._forms(field))
            items = [form for one in forms for item in _items(one) for form in self._forms(item)]
            key = field.get("serialization_alias", name)
            is_any = any(form["type"] == "any" for form in forms + items)
            spellings = _spellings(forms), _spellings(items)
            fields[name] = Field(paths, key, *spellings, is_any)
            self.aliases[name] += (path for path in paths if path not in self.aliases[name])
            if schema["type"] == "typed-dict":
                self.dict_aliases[name] += paths

    def _classes(self, schema: Schema) -> list[type]:
        return [form["cls"] for form in self._forms(schema) if form.get("cls") in self.classes]

    def _is_lax(self, schema: Schema) -> bool:
        """Tell whether a type has settings of its own. Any other is read strictly."""
        return all(form["type"] == "model" for form in self._forms(schema))

    def _forms(self, schema: Schema, above: tuple[str, ...] = ()) -> Iterator[Schema]:
        """Yield what a value may be, through references, defaults, validators and unions."""
        if ref := schema.get("schema_ref"):
            if ref not in above:
                yield from self._forms(self._definitions[ref], (*above, ref))
        elif choices := schema.get("choices"):
            for choice in choices.values() if isinstance(choices, dict) else choices:
                yield from self._forms(choice[0] if isinstance(choice, tuple) else choice, above)
        elif "schema" in schema and ("cls" not in schema or schema.get("root_model")):
            yield from self._forms(schema["schema"], above)
        else:
            yield schema


def _schemas_in(part: object, config: Schema, owner: Any) -> Iterator[tuple[Schema, Schema, Any]]:
    """Yield each schema in a core schema, with the config and the class that it is under."""
    if isinstance(part, dict):
        # Anything else is a table of schemas, by field name or by union tag.
        if isinstance(part.get("type"), str):
            config, owner = part.get("config", config), part.get("cls", owner)
            yield part, config, owner
            keys = () if spelling_in(part) else (key for key in part if key not in _NOT_SCHEMAS)
            part = [part[key] for key in keys]
        else:
            part = list(part.values())
    if isinstance(part, list | tuple):
        for item in part:
            yield from _schemas_in(item, config, owner)


def _items(schema: Schema) -> list[Schema]:
    """Return the schema of a collection's items, unless each has its own, as in a pair."""
    items = schema.get("items_schema") or schema.get("values_schema") or []
    return [items] if isinstance(items, dict) else items if len(items) == 1 else []


def _spellings(forms: list[Schema]) -> list[Spelling[Any]]:
    literals = [value for form in forms for value in form.get("expected", ())]
    types = dict.fromkeys(type(value) for value in literals if isinstance(value, Mode))
    return [*filter(None, map(spelling_in, forms)), *map(serde_spelling, types)]


def _paths_of(alias: Any) -> list[FullPath]:
    """Return the paths of a pydantic alias, which is a key, a path or a choice of paths."""
    if isinstance(alias, str):
        return [(alias,)]
    return list(map(tuple, alias)) if isinstance(alias[0], list) else [tuple(alias)]
