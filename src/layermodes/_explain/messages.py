"""Judges a value where a mode belongs, and words the message if it is wrong."""

from collections.abc import Collection
from typing import Any

from .._findings.display import show, show_character
from .._findings.finding import Code, Problem
from .._types import lazy_pydantic as core
from .._types.enum_bases import Mode
from .._types.spelling import Spelling, either, name_of
from .._types.values import is_value
from .hints import guess, looks_like_a_mode, placeholder_hint


def judge(spelling: Spelling[Any], value: object, wanted: Collection[Mode]) -> Mode | Problem:
    """Return the mode that a value names, or else a problem that suggests the `wanted` modes."""
    try:
        member: Mode = spelling.read(value)
    except core.PydanticCustomError as error:
        problem = explain_error(spelling, value, wanted, Code(error.type), error.message())
        if type(value) is list and any(looks_like_a_mode(spelling, item) for item in value):
            return problem._replace(hint='for a list of modes, set "each" in the rule')
        return problem
    if member in spelling.table:
        return member
    return not_a_mode(spelling, member, wanted)


def not_a_mode(spelling: Spelling[Any], member: Mode, wanted: Collection[Mode]) -> Problem:
    """Report a number that names no mode. serde reads any, but a check is there to catch those."""
    reason = f" ({member.name}), which is an end marker" if member.name else ", which has no name"
    return Problem(Code.NOT_A_MODE, f"{expected(spelling, wanted)}, found {member}{reason}")


def explain_error(
    spelling: Spelling[Any], value: object, wanted: Collection[Mode], code: Code, message: str
) -> Problem:
    """Explain the error, of this `code` and `message`, that a spelling raised for a value."""
    if code is Code.UNSUPPORTED_MODE:
        return Problem(code, message)
    if code is Code.EXCLUDED_MODE:
        return _excluded(spelling.whole or spelling, value, wanted)
    message = f"{expected(spelling, wanted)}, found {show(value)}"
    member = guess(spelling, value)
    if (hint := placeholder_hint(value)) or member not in wanted or member not in spelling.table:
        return Problem(code, message, hint)
    return with_suggestion(message, value, spelling.show(member))


def with_suggestion(message: str, value: object, meant: str) -> Problem:
    # Without this, a Cyrillic letter makes the hint look the same as the value.
    if stray := next((char for char in str(value) if not char.isascii()), None):
        message += f", which has a {show_character(stray)}"
    return Problem(Code.INVALID_MODE, message, f"did you mean {meant}?")


def _excluded(spelling: Spelling[Any], value: object, wanted: Collection[Mode]) -> Problem:
    """Say that a `Literal` lacks a mode. There is no hint: another would make another model."""
    member = spelling.members.get(value) if is_value(value) else None
    found = f"{show(value)} ({name_of(member)})" if member else show(value)
    message = f"{expected(spelling, wanted)}, found {found}, which the model leaves out"
    return Problem(Code.EXCLUDED_MODE, message)


def expected(spelling: Spelling[Any], wanted: Collection[Mode]) -> str:
    # The `only` of a whole run may name modes that this dialect cannot spell.
    spelt = [spelling.show(member) for member in wanted if member in spelling.table]
    return f"expected {either(spelt or map(name_of, wanted))}"
