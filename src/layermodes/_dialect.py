"""`Dialect`: another framework's spellings of the modes, usable as a pydantic annotation."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from pydantic_core import CoreSchema

from ._bases import Mode
from ._spelling import Spelling, Value, either, is_value, spelling_in

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler

M = TypeVar("M", bound=Mode)


class Dialect:
    """A table of spellings. `Annotated[ScaleMode, dialect]` is a field that uses it.

    `spellings` gives each member the strings or integers that mean it; the first is written.
    `unsupported` gives a type the values that the framework has, but that no member means.
    """

    def __init__(
        self,
        name: str,
        spellings: Mapping[Any, Sequence[Value]],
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
        for stray in unsupported.keys() - tables.keys():
            raise ValueError(f"dialect {name!r}: {stray!r} is not a type that it spells")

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
        """The member of `type` that `value` spells. Raises `ValueError` if there is none."""
        return spelling_of(self, type).read(value)

    def write(self, member: Mode, /) -> Value:
        """The first spelling of `member`. Raises `ValueError` if it has none."""
        return spelling_of(self, type(member)).write(member)

    def __repr__(self) -> str:
        return f"<Dialect {self.name!r}>"

    def __get_pydantic_core_schema__(
        self, source: Any, handler: "GetCoreSchemaHandler"
    ) -> CoreSchema:
        # Anything between the type and the dialect would be dropped, so refuse it.
        replaced = spelling_in(handler.resolve_ref_schema(handler(source)))
        if replaced is None:
            inner = (t for t in (source, *get_args(source)) if isinstance(t, type(Mode)))
            name = next((t.__name__ for t in inner), "T")
            form = f"Annotated[{name}, dialect]"
            raise TypeError(
                f"dialect {self.name!r} must come directly after a mode type: write "
                f"{form} | None, list[{form}], or Annotated[{name}, dialect, other_metadata]"
            )
        try:
            spelling = spelling_of(self, replaced.type)
        except ValueError as error:
            raise TypeError(error) from None
        return handler.generate_schema(spelling)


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


def _check_values(name: str, rows: list[Sequence[Value]]) -> None:
    for row in rows:
        if not isinstance(row, list | tuple) or not all(map(is_value, row)):
            raise TypeError(f"dialect {name!r}: expected a list of str or int, not {row!r}")
    for value, count in Counter(value for row in rows for value in row).items():
        if count > 1:
            raise ValueError(f"dialect {name!r} lists {value!r} more than once for one type")
