"""Describes a type by what loading and saving need to know: its classes, keys and dialects."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from .._findings.finding import KeyPath
from .._formats.documents import ABSENT
from .._json.core_schemas import Nested, Schema, definitions_in, forms_of, item_of, schemas_in
from .._types.enum_bases import Mode, serde_spelling
from .._types.fields import spelling_in
from .._types.lazy_pydantic import fields_in
from .._types.spelling import Spelling

_WITH_FIELDS = ("model-fields", "dataclass-args", "typed-dict")


class Field(NamedTuple):
    """Describes one field of a model, a dataclass or a `TypedDict`."""

    paths: list[KeyPath]
    """Where a file may have the field, in the order in which pydantic looks."""
    key: str
    """The key that pydantic writes."""
    spellings: list[Spelling[Any]]
    """The spellings of the mode that the field holds, if it holds one."""
    item_spellings: list[Spelling[Any]]
    """The spellings of its items, if it is a collection of modes."""
    is_any: bool
    """Whether it is of type `Any`, or is a collection of that."""
    is_essential: bool
    """Whether it is required, or is a `Literal`, by which a union may tell its members apart."""
    default: object
    """It is `ABSENT` if the field is required, or has a factory."""
    factory: Callable[[], object] | None
    """What makes its default, unless that depends on the other fields."""


class Outline:
    """Holds what a type's core schema says about it."""

    def __init__(self, root: Schema, *, serde: bool = False) -> None:
        self.classes: dict[Any, dict[str, Field]] = defaultdict(dict)
        """The fields of each model, dataclass and `TypedDict`, by their names."""
        self.aliases: dict[str, list[KeyPath]] = defaultdict(list)
        """Where a file may have a field of each name, in any of the classes."""
        self.dict_aliases: dict[str, list[KeyPath]] = defaultdict(list)
        """The same for each `TypedDict` alone, whose instance does not show its class."""
        self.keys: set[str] = set()
        """Every key that some field reads."""
        self.computed_keys: dict[Any, list[str]] = defaultdict(list)
        """The keys of the computed fields, for each class that has some."""
        self.rival_keys: dict[Any, set[str | int]] = defaultdict(set)
        """For a class in a union, the keys that any member of that union reads."""

        parts = list(schemas_in(root, {}, None))
        self._root = root
        self._serde = serde
        self._own_keys: dict[Any, set[str | int]] = {}
        self._definitions = definitions_in(parts)
        self._spellings = self._spellings_in([part.schema for part in parts])
        for part in parts:
            if part.schema["type"] in _WITH_FIELDS:
                self._add_class(part)
        for part in parts:
            if part.schema["type"] == "union":
                self._add_rivals(self._classes_of(part.schema))

        # A model has settings of its own. Any other type is read strictly.
        is_a_model = all(form["type"] == "model" for form in self._forms(root))
        self.has_strict_part = not is_a_model or any(map(_is_strict, parts))
        self.hides_input = any(part.config.get("hide_input_in_errors") for part in parts)

    def is_field(self, segment: str | int) -> bool:
        return segment in self.keys or segment in self.aliases

    def keys_of(self, owner: type) -> set[str | int]:
        """Return the keys that a class reads in its own mapping."""
        return self._own_keys.get(owner, set())

    def root_fields(self) -> Iterator[Field]:
        """Yield the fields of the type itself, or of its members if it is a union."""
        for owner in self._classes_of(self._root):
            yield from self.classes[owner].values()

    def spelling_for(self, context: Mapping[str, Any]) -> Spelling[Any] | None:
        """Return the spelling that raised an error with this context."""
        for spelling in self._spellings:
            if spelling.context.items() <= context.items():
                return spelling
        return None

    def _add_class(self, part: Nested) -> None:
        schema, config, owner = part
        fields = self.classes[owner]
        for computed in schema.get("computed_fields", ()):
            self.computed_keys[owner].append(computed.get("alias", computed["property_name"]))
        for name, field_schema in fields_in(schema).items():
            fields[name] = self._field(name, field_schema, config)
            for path in fields[name].paths:
                self.keys.update(segment for segment in path if isinstance(segment, str))
                if path not in self.aliases[name]:
                    self.aliases[name].append(path)
                if schema["type"] == "typed-dict":
                    self.dict_aliases[name].append(path)
        self._own_keys[owner] = {path[0] for field in fields.values() for path in field.paths}

    def _field(self, name: str, schema: Schema, config: Schema) -> Field:
        forms = self._forms(schema)
        item_forms = []
        for form in forms:
            if item := item_of(form):
                item_forms += self._forms(item)
        inner = schema["schema"]
        has_default = inner["type"] == "default"
        factory = None
        if has_default and not inner.get("default_factory_takes_data"):
            factory = inner.get("default_factory")
        return Field(
            paths=_paths_of(name, schema.get("validation_alias"), config),
            key=schema.get("serialization_alias", name),
            spellings=self._spellings_in(forms) + _spellings_of_literals(forms),
            item_spellings=self._spellings_in(item_forms) + _spellings_of_literals(item_forms),
            is_any=any(form["type"] == "any" for form in forms + item_forms),
            is_essential=not has_default or any(map(_is_literal, forms)),
            default=inner.get("default", ABSENT),
            factory=factory,
        )

    def _spellings_in(self, schemas: list[Schema]) -> list[Spelling[Any]]:
        """Return the spellings that a file has, and then any others that a default may have."""
        in_files = [spelling_in(schema, serde=self._serde) for schema in schemas]
        declared = [spelling_in(schema) for schema in schemas]
        return list(dict.fromkeys(filter(None, in_files + declared)))

    def _add_rivals(self, members: list[type]) -> None:
        keys = {key for member in members for key in self.keys_of(member)}
        for member in members:
            self.rival_keys[member] |= keys

    def _classes_of(self, schema: Schema) -> list[type]:
        return [form["cls"] for form in self._forms(schema) if form.get("cls") in self.classes]

    def _forms(self, schema: Schema) -> list[Schema]:
        return list(forms_of(schema, self._definitions))


def _is_literal(schema: Schema) -> bool:
    if spelling := spelling_in(schema):
        return spelling.whole is not None
    return bool(schema["type"] == "literal")


def _is_strict(part: Nested) -> bool:
    """Tell whether a part of one of the user's classes is strict."""
    return bool(part.owner and (part.schema.get("strict") or part.config.get("strict")))


def _spellings_of_literals(schemas: list[Schema]) -> list[Spelling[Any]]:
    """Return serde's spelling for each type that has members in a `Literal` with no dialect."""
    values = [value for schema in schemas for value in schema.get("expected", ())]
    types = dict.fromkeys(type(value) for value in values if isinstance(value, Mode))
    return list(map(serde_spelling, types))


def _paths_of(name: str, alias: Any, config: Schema) -> list[KeyPath]:
    """Return where pydantic looks for a field."""
    if not alias or not config.get("validate_by_alias", True):
        return [(name,)]
    paths: list[KeyPath]
    if isinstance(alias, str):
        paths = [(alias,)]
    elif isinstance(alias[0], list):  # `AliasChoices` has several paths.
        paths = list(map(tuple, alias))
    else:  # An `AliasPath` is one.
        paths = [tuple(alias)]
    if config.get("validate_by_name"):
        paths.append((name,))
    return paths
