"""Sorts the types of pydantic's errors into the groups that we treat alike."""

from typing import get_args

from pydantic_core import core_schema

from .._findings.finding import Code

MISSING = ("missing", "missing_argument")
EXTRA = ("extra_forbidden", "unexpected_keyword_argument")
ABOUT_A_MODE = (Code.INVALID_MODE, Code.UNSUPPORTED_MODE, Code.EXCLUDED_MODE)
FROM_VALIDATORS = ("value_error", "assertion_error")

PYDANTICS_OWN = set(get_args(core_schema.ErrorType)) - set(FROM_VALIDATORS)
"""The types of error whose wording is pydantic's, and no validator's."""

_ASKING_FOR = {
    "a mapping": ("dict_type", "model_type", "model_attributes_type", "dataclass_type"),
    "a list": ("list_type", "tuple_type", "set_type", "frozen_set_type"),
    "a number": ("float_type", "float_parsing", "decimal_type", "decimal_parsing"),
    "an integer": ("int_type", "int_parsing", "int_from_float"),
    "a boolean": ("bool_type", "bool_parsing"),
    "text": ("string_type",),
    "a path": ("path_type",),
}

ASKS_FOR = {error: kind for kind, errors in _ASKING_FOR.items() for error in errors}
"""The kind of value that is expected, for each error that says no more than that."""
