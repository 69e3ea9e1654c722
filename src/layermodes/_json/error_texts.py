"""Reads from the text of pydantic's errors what nothing else tells us.

If a serializer raises an exception, pydantic keeps only its text. Every test of such wording is in
this module, and `tests/json/test_error_texts.py` fails if pydantic changes it.
"""

import re

from pydantic_core import PydanticCustomError, PydanticSerializationError

from .._types.spelling import Spelling

_FROM_A_MODE = f"`{Spelling.write.__name__}`: {PydanticCustomError.__name__}"

# The match is anchored, since the rest of the text may quote a value.
_INTERRUPTED = re.compile(
    r"(Error serializing to JSON: |PydanticSerializationError: |Error calling function `[^`]*`: )+"
    r"KeyboardInterrupt: "
)


def is_only_a_warning(error: PydanticSerializationError) -> bool:
    """Tell whether pydantic has raised an error only because of `warnings="error"`."""
    return str(error).startswith("Pydantic serializer warnings")


def is_about_a_mode(error: PydanticSerializationError) -> bool:
    """Tell whether a mode's field has refused its value.

    If every member of a union refuses a value, pydantic only warns, and then writes it as it is.
    """
    return _FROM_A_MODE in str(error)


def is_an_interrupt(error: PydanticSerializationError) -> bool:
    """Tell whether Ctrl-C has stopped a serializer."""
    return bool(_INTERRUPTED.match(str(error)))
