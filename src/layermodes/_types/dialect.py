"""Defines `Dialect`, a table of another framework's spellings that works as an annotation."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, get_args

from . import lazy_pydantic as core
from .enum_bases import Mode, serde_spelling_of
from .fields import DialectField, spelling_in
from .public import public
from .spelling import Spelling, either
from .values import Value, is_value

if TYPE_CHECKING:
    import typing_extensions
    from pydantic import GetCoreSchemaHandler

    # With its default, a bare `Dialect` is one that writes strings or integers.
    V = typing_extensions.TypeVar("V", bound=Value, default=Value, covariant=True)
else:
    V = TypeVar("V")

M = TypeVar("M", bound=Mode)


@public
class Dialect(Generic[V]):
    """Maps the modes to one framework's spellings. Use it as in `Annotated[ScaleMode, dialect]`.

    `spellings` gives each member the strings or integers that mean it; the first is written.
    `unsupported` gives a type the values that the framework has, but that no member means.
    """

    def __init__(
        self,
        name: str,
        spellings: Mapping[Any, Sequence[V]],
        *,
        unsupported: Mapping[Any, Sequence[Value]] | None = None,
    ) -> None:
        unsupported = unsupported or {}
        tables: dict[type[Mode], dict[Mode, Sequence[Value]]] = {}
        for member, values in spellings.items():
            if not isinstance(member, Mode):
                raise TypeError(f"dialect {name!r}: {member!r} is not a member of a mode type")
            if not values:
                raise ValueError(f"dialect {name!r} gives {member!r} no spelling")
            tables.setdefault(type(member), {})[member] = values
        if not tables:
            raise ValueError(f"dialect {name!r} spells nothing")
        if strays := unsupported.keys() - tables.keys():
            raise ValueError(f"dialect {name!r}: {strays.pop()!r} is not a type that it spells")

        self._name = name
        self._spellings: dict[type[Mode], Spelling[Any]] = {}
        for mode_type, table in tables.items():
            foreign = unsupported.get(mode_type, ())
            _check_values(name, [*table.values(), foreign])
            self._spellings[mode_type] = Spelling(mode_type, table, name, foreign)

    @property
    def name(self) -> str:
        return self._name

    def read(self, type: type[M], value: object, /) -> M:
        """Return the member of `type` that `value` spells, or raise `ValueError`."""
        return spelling_of(self, type).read_alone(value)

    def write(self, member: Mode, /) -> V:
        """Return the first spelling of `member`. Raises `ValueError` if it has none."""
        return cast(V, spelling_of(self, type(member)).write(member))

    def spellings(self, type: type[M], /) -> Mapping[M, tuple[V, ...]]:
        """Map each member of `type` to its spellings, if it has any. The first is written."""
        return MappingProxyType(cast(dict[M, tuple[V, ...]], spelling_of(self, type).table))

    def __repr__(self) -> str:
        return f"<Dialect {self.name!r}>"

    def __getstate__(self) -> dict[str, Any]:
        """Give a pickle plain tables, so that it names no private class."""
        tables = {
            type: (spelling.table, spelling.unsupported, spelling.natives)
            for type, spelling in self._spellings.items()
        }
        return vars(self) | {"_spellings": {}, "_tables": tables}

    def __setstate__(self, state: dict[str, Any]) -> None:
        tables = state.pop("_tables", {})  # A pickle of 0.5 or earlier has whole spellings.
        vars(self).update(state)
        for type, (table, unsupported, natives) in tables.items():
            self._spellings[type] = Spelling(type, table, self._name, unsupported)
            self._spellings[type].natives = natives

    def __get_pydantic_core_schema__(
        self, source: Any, handler: "GetCoreSchemaHandler"
    ) -> "core.CoreSchema":
        schema: Any = handler.resolve_ref_schema(handler(source))
        parsed = _is_a_tools_parser(schema)
        literals = get_args(source) if parsed else schema.get("expected", ())
        if replaced := spelling_in(schema):
            spelling = self._for_field(replaced.type, replaced.table if replaced.whole else ())
        elif parsed and isinstance(source, type(Mode)):
            spelling = self._for_field(source, ())
        elif _members_of_one_type(literals):
            spelling = self._for_field(type(literals[0]), literals)
        else:  # Anything between the type and the dialect would be dropped, so refuse it.
            inner = (t for t in (source, *get_args(source)) if isinstance(t, type(Mode)))
            name = next((t.__name__ for t in inner), "T")
            form = f"Annotated[{name}, dialect]"
            raise TypeError(
                f"dialect {self.name!r} must come directly after a mode type, or a Literal of its "
                f"members: write {form} | None, list[{form}], or {form[:-1]}, other_metadata]"
            )
        if parsed:
            return _or_parsed(spelling, schema)
        in_serde = serde_spelling_of(frozenset(spelling.table))
        return handler.generate_schema(DialectField(spelling, in_serde))

    def _for_field(self, type: type[Any], only: Collection[Mode]) -> Spelling[Any]:
        try:
            spelling = spelling_of(self, type)
            return spelling.narrowed(only) if only else spelling
        except ValueError as error:
            raise TypeError(error) from None


def spellings_of(dialect: Dialect) -> Mapping[type[Mode], Spelling[Any]]:
    return dialect._spellings


def spelling_of(dialect: Dialect, type: type[M]) -> Spelling[M]:
    covered = spellings_of(dialect)
    if type not in covered:
        raise ValueError(
            f"dialect {dialect.name!r} does not cover {getattr(type, '__name__', type)}, "
            f"only {either(other.__name__ for other in covered)}"
        )
    return covered[type]


def add_natives(dialect: Dialect, *classes: str) -> None:
    """Let a dialect read instances of its framework's own classes, which we never import."""
    for spelling in spellings_of(dialect).values():
        spelling.natives = classes


def _members_of_one_type(values: Sequence[object]) -> bool:
    return len(set(map(type, values))) == 1 and isinstance(values[0], Mode)


def _is_a_tools_parser(schema: Mapping[str, Any]) -> bool:
    """Tell whether a schema is the function that typer puts in the place of an enum's."""
    return bool(schema["type"] == "function-before" and schema["schema"]["type"] == "any")


def _or_parsed(spelling: Spelling[Any], parser: "core.CoreSchema") -> "core.CoreSchema":
    """Read the dialect from a command line, and also the choices that the tool's help lists."""
    by_text = {str(value): member for value, member in spelling.members.items()}

    def read(value: object, parse: "core.ValidatorFunctionWrapHandler") -> object:
        if type(value) is str and value in by_text:
            return by_text[value]
        with suppress(ValueError):  # The dialect's own error says more.
            value = parse(value)
        return spelling.read(value)

    return core.no_info_wrap_validator_function(read, parser)


def _check_values(name: str, rows: list[Sequence[Value]]) -> None:
    for row in rows:
        if not isinstance(row, list | tuple) or not all(map(is_value, row)):
            raise TypeError(f"dialect {name!r}: expected a list of str or int, not {row!r}")
    for value, count in Counter(value for row in rows for value in row).items():
        if count > 1:
            raise ValueError(f"dialect {name!r} lists {value!r} more than once for one type")
