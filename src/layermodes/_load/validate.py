"""Validates a document as Python data, as `model_validate` does.

Two things may need another attempt. JSON and TOML have only text keys, while YAML reads `7` as a
number, so a key may have the wrong form. And a strict type may want an object that no file can
hold, such as a tuple.
"""

import json
from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from .._findings.finding import Code, FullPath, KeyPath, Problem
from .._formats.documents import SCALARS, as_python, as_python_key, other_form, rebuilt
from .._outline.outline import Outline
from .._outline.secrets import Secrecy
from .error_types import PYDANTICS_OWN
from .errors import problems_in
from .trace import Tracer, is_about_a_key

_ASKING_FOR_DATA = ("int_type", "bool_type", "list_type", "dict_type")
"""The errors that ask for a type that a file can hold."""

_NOT_JSON = "\0"
"""What JSON gets in place of an object that a tag has given."""


class Attempt(NamedTuple):
    """Holds what came of validating a document."""

    instance: Any = None
    errors: Sequence[ErrorDetails] = ()
    raised: BaseException | None = None
    """An exception from a validator of the user's, which pydantic did not make into an error."""
    problems: Sequence[Problem] = ()
    """What the errors come to."""


class Validation(NamedTuple):
    """Validates one document, which is at `root` in its file."""

    adapter: TypeAdapter[Any]
    outline: Outline
    data: Any
    root: FullPath
    secrecy: Secrecy

    def run(self) -> Attempt:
        attempt = self._from_python(self.data, strict=None)
        if not attempt.errors:
            return attempt
        if any(map(self._may_want_an_object, attempt.errors)):
            return self._for_a_strict_type()
        return self._explained(self._with_other_keys(attempt, strict=None))

    def _for_a_strict_type(self) -> Attempt:
        """Validate in two steps, so that a list may be a tuple while `"8"` is still no integer.

        A lax validation converts the values. A strict one of the same data as JSON, where pydantic
        knows what a file can hold, finds what the lax one should not have accepted.
        """
        text = json.dumps(self.data, skipkeys=True, default=lambda _: _NOT_JSON)
        from_json = _attempt(lambda: self.adapter.validate_json(text))
        lax = self._with_other_keys(self._from_python(self.data, strict=False), strict=False)

        # A user's class may say how to read it from JSON, and accept only instances from Python.
        needs_json = {error["type"] for error in lax.errors} == {"is_instance_of"}
        json_lost_nothing = json.dumps(_NOT_JSON) not in text
        if needs_json and json_lost_nothing and not from_json.errors and not from_json.raised:
            return from_json

        problems = list(self._explained(lax).problems)
        reported = {problem.path for problem in problems}
        for problem in self._explained(from_json).problems:
            if (
                problem.path not in reported
                and problem.error
                and _is_the_files_fault(problem.error)
            ):
                problems.append(problem)
        return lax._replace(problems=problems)

    def _from_python(self, data: Any, strict: bool | None) -> Attempt:
        return _attempt(lambda: self.adapter.validate_python(as_python(data), strict=strict))

    def _with_other_keys(self, attempt: Attempt, strict: bool | None) -> Attempt:
        """Validate again if a refused key spells an integer, with that key in its other form."""
        tracer, keys = Tracer(self.data, self.outline), set()
        for error in filter(_may_be_about_a_keys_form, attempt.errors):
            path = tracer.trace(error).path
            if path and other_form(path[-1]) is not None:
                keys.add(path)
        if not keys:
            return attempt
        return self._from_python(_with_other_forms(self.data, keys), strict)

    def _explained(self, attempt: Attempt) -> Attempt:
        problems = problems_in(attempt.errors, self.data, self.root, self.outline, self.secrecy)
        return attempt._replace(problems=problems)

    def _may_want_an_object(self, error: ErrorDetails) -> bool:
        """Tell whether an error may come only from asking a file for a Python object."""
        kind = error["type"]
        if kind == "is_instance_of":
            return True
        if not self.outline.has_strict_part:
            return False
        if kind in ("float_type", "bool_type") and is_about_a_key(error):  # Such a key is text.
            return True
        if kind in ("string_type", "float_type"):  # A secret, or infinity, is written as text.
            return type(error["input"]) is str
        return kind.endswith("_type") and kind not in _ASKING_FOR_DATA


def _attempt(validate: Callable[[], object]) -> Attempt:
    try:
        return Attempt(validate())
    except ValidationError as error:
        return Attempt(errors=error.errors(include_url=False))
    except (Exception, SystemExit) as error:
        return Attempt(raised=error)


def _may_be_about_a_keys_form(error: ErrorDetails) -> bool:
    was_understood = error["type"] in (Code.UNSUPPORTED_MODE, Code.EXCLUDED_MODE)
    return is_about_a_key(error) and not was_understood


def _with_other_forms(data: Any, keys: Container[KeyPath]) -> Any:
    """Copy a document with the other form of some keys, unless a mapping has both forms."""

    def change(path: KeyPath, mapping: Any) -> object:
        if type(mapping) is not dict:
            return mapping
        taken, copy = set(map(as_python_key, mapping)), {}
        for key, value in mapping.items():
            if (*path, key) in keys and other_form(key) not in taken:
                key = other_form(key)
            copy[key] = value
        return copy

    return rebuilt(data, change)


def _is_the_files_fault(error: ErrorDetails) -> bool:
    """Tell whether an error from validating JSON would also hold for the file's own data."""
    if error["type"] not in PYDANTICS_OWN or error["type"] == "needs_python_object":
        return False  # A validator, or a class, may expect Python data.
    if is_about_a_key(error):
        return False  # JSON has made every key text.
    given = error["input"]
    return type(given) in (*SCALARS, list, dict) and given != _NOT_JSON
