"""What to say about one value where a mode belongs."""

from collections.abc import Collection
from typing import Any

from pydantic_core import PydanticCustomError

from .._bases import Mode
from .._display import show, show_character
from .._findings import Code, Problem
from .._spelling import Spelling, either, name_of
from .hints import guess, placeholder_hint


def judge(spelling: Spelling[Any], value: object, wanted: Collection[Mode]) -> Mode | Problem:
    """The mode that a value names, if it is one of those `wanted`."""
    try:
        member: Mode = spelling.read(value)
    except PydanticCustomError as error:
        return refusal(spelling, value, wanted, Code(error.type), error.message())
    if member in wanted:
        return member

    expected = _expected(spelling, wanted)
    if member in spelling.table:
        message = f'{expected}, found {show(value)} ({name_of(member)}), which "only" leaves out'
        hint = _suggest(spelling, *wanted) if len(wanted) == 1 else None
        return Problem(Code.EXCLUDED_MODE, message, hint)
    # serde reads any number of a newtype, but catching those is what a check is for.
    reason = f" ({member.name}), which is an end marker" if member.name else ", which has no name"
    return Problem(Code.NOT_A_MODE, f"{expected}, found {value}{reason}")


def refusal(
    spelling: Spelling[Any], value: object, wanted: Collection[Mode], code: Code, message: str
) -> Problem:
    """Explain the error, of this `code` and `message`, that a spelling raised for a value."""
    if code is Code.UNSUPPORTED_MODE:
        return Problem(code, message)
    message = f"{_expected(spelling, wanted)}, found {show(value)}"
    hint = placeholder_hint(value)
    if hint is None and (member := guess(spelling, value)) in wanted:
        hint = _suggest(spelling, member)
        # Without this, a Cyrillic letter makes the hint look the same as the value.
        if stray := next((char for char in str(value) if not char.isascii()), None):
            message += f", which has a {show_character(stray)}"
    return Problem(code, message, hint)


def _expected(spelling: Spelling[Any], wanted: Collection[Mode]) -> str:
    return f"expected {either(map(spelling.show, wanted))}"


def _suggest(spelling: Spelling[Any], member: Mode | None) -> str:
    return f"did you mean {spelling.show(member)}?"
