"""Makes an open enum behave as a Rust newtype does, and a closed one as a Rust enum does.

As in Rust, an open type's member is no integer and equals none, so nothing can take it for a size.
A closed type's member is a `str`. No member equals another type's, is falsy, or is ordered by name.
"""

from enum import Enum, EnumType, StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from . import lazy_pydantic as core
from .public import public
from .serde_spellings import Integer, NewtypeSpelling, VariantSpelling
from .spelling import Spelling
from .values import Value, is_value, plain

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler

I32 = Integer("i32", "i", range(-(2**31), 2**31))
U64 = Integer("u64", "Q", range(2**64))

END_MARKER = True
"""Follows the meaning of a constant that upstream declares, but that is no mode."""


class _ExactLookup(EnumType):
    """Looks members up by exact type. A stock enum also accepts `True`, `1.0` and other members.

    The metaclass has a second use. pydantic's `int` reads a stock enum's member as its value, and
    refuses one whose enum has a metaclass of its own.
    """

    if not TYPE_CHECKING:  # Type checkers already know what calling an enum gives.

        def __call__(cls, value):
            if (
                type(value) is not cls
                and not is_value(value)
                and not is_value(value := plain(value))
            ):
                raise ValueError(f"{value!r} is not a valid {cls.__name__}")
            return super().__call__(value)

    def __contains__(cls, value: object) -> bool:
        # A stock enum's answer for a value that is no member differs between Python versions.
        return value in cls.__members__.values()


@public
class Mode(Enum, metaclass=_ExactLookup):
    """The base of the mode types. A member never equals another type's member."""

    _value_: Value

    if not TYPE_CHECKING:  # mypy reports `member == 1` only if it sees no `__eq__`.

        def __eq__(self, other):
            if isinstance(other, Mode):
                return type(other) is type(self) and self._value_ == other._value_
            return super().__eq__(other)  # A closed type's member equals its name, as a `str`.

        __ne__ = object.__ne__  # The inverse of `__eq__`, which `str`'s is not.

    def __bool__(self) -> bool:
        return True

    def __lt__(self, other: Self) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Self) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Self) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Self) -> bool:
        return self._compare(other) >= 0

    def _compare(self, other: object) -> int:
        # `NotImplemented` would not do: Python would go on to compare two strings.
        raise TypeError(f"{type(self).__name__} does not order against {type(other).__name__}")

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        # Some Python versions pickle a member by name, which an unnamed value lacks.
        return type(self), (self._value_,)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: object, handler: "GetCoreSchemaHandler"
    ) -> "core.CoreSchema":
        if not len(cls):  # A base has no members, and so no JSON of its own.
            return core.is_instance_schema(cls)
        return handler.generate_schema(serde_spelling(cls))


class Ordered(Mode):
    """A mode that orders by its number, as Rust's `Ord` does."""

    if TYPE_CHECKING:

        def __int__(self) -> int: ...

    def _compare(self, other: Any) -> int:
        if type(other) is type(self):
            return int(self) - int(other)
        return super()._compare(other)

    def clamp(self, lo: Self, hi: Self) -> Self:
        """Return the nearest member from `lo` to `hi`. Raises `ValueError` if `lo > hi`."""
        if lo > hi:
            raise ValueError(f"cannot clamp: {lo!r} is greater than {hi!r}")
        return min(max(self, lo), hi)


class _Encoded:
    """Declares objc2's `Encode` and `RefEncode`. On an enum, pyright would not see their types."""

    ENCODING: ClassVar[str]
    """The Objective-C type encoding of a value."""
    ENCODING_REF: ClassVar[str]
    """The Objective-C type encoding of a pointer to a value."""


class OpenMode(_Encoded, Ordered):
    """A newtype over an integer: any number in range is a value, and a few have names."""

    _inner: ClassVar[Integer]
    _value_: int
    _is_end_marker: bool

    if TYPE_CHECKING:

        @property
        def value(self) -> int: ...

    def __init_subclass__(cls, *, inner: Integer) -> None:
        cls._inner = inner
        cls.ENCODING = inner.encoding
        cls.ENCODING_REF = f"^{inner.encoding}"

    def __new__(cls, number: int, meaning: str = "", is_end_marker: bool = False) -> Self:
        member = object.__new__(cls)
        member._value_ = number
        member.__doc__ = meaning
        member._is_end_marker = is_end_marker
        return member

    @classmethod
    def _missing_(cls, value: object) -> Self:
        if type(value) is not int or value not in cls._inner.values:
            raise ValueError(
                f"{value!r} is not a valid {cls.__name__}, which wraps {cls._inner.name}"
            )
        member = object.__new__(cls)
        vars(member).update(_value_=value, _name_="", __doc__="A number with no name.")
        return member

    def __int__(self) -> int:
        return self._value_

    def __hash__(self) -> int:
        return hash(self._value_)

    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, format_spec: str) -> str:
        return format(self._value_, format_spec)

    def __repr__(self) -> str:
        return super().__repr__() if self._name_ else self.debug()

    def debug(self) -> str:
        """Return what Rust's `{:?}` prints, as in `MLCPoolingType(1)`."""
        return f"{type(self).__name__}({self._value_})"


class ClosedMode(Mode, StrEnum):  # type: ignore[misc]
    """An enum of unit variants. The value of each, `auto()`, is its name."""

    _value_: str

    @staticmethod
    def _generate_next_value_(name: str, *_: Any) -> str:
        return name

    def __new__(cls, name: str, *_: object) -> Self:
        member = str.__new__(cls, name)
        member._value_ = name
        return member

    def __init__(self, name: str, meaning: str | None = None) -> None:
        self.__doc__ = meaning

    __hash__ = str.__hash__

    def debug(self) -> str:
        """Return what Rust's `{:?}` prints, as in `kCHANNEL`."""
        return self._name_


class NumberedMode(Ordered, ClosedMode):  # type: ignore[misc]
    """A closed enum with a `repr(i32)`, which orders it and has no effect on its JSON."""

    def __init__(self, name: str, number: int = 0, meaning: str = "") -> None:
        super().__init__(name, meaning)
        self._number = number

    def __int__(self) -> int:
        return self._number


M = TypeVar("M", bound=Mode)


def modes_of(type: type[M]) -> list[M]:
    """Return the constants that name a usable mode."""
    return [member for member in type if not getattr(member, "_is_end_marker", False)]


@cache
def serde_spelling(type: type[Mode]) -> Spelling[Any]:
    if issubclass(type, OpenMode):
        return NewtypeSpelling(type, modes_of(type), type._inner)
    return VariantSpelling(type, modes_of(type))


@cache
def serde_spelling_of(members: frozenset[Mode]) -> Spelling[Any]:
    """Return serde's spelling of only some members of one type, such as a dialect's."""
    [mode_type] = set(map(type, members))
    return serde_spelling(mode_type).narrowed(members)
