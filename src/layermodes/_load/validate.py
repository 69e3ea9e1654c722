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

from .._findings.finding import Code, FullPath, Problem
from .._formats.documents import COMPUTED, as_python_key, other_form
from .errors import PYDANTICS_OWN, problems_in
from .outline import Outline
from .trace import Tracer, is_about_a_key

_SCALARS = {str, int, float, bool, type(None)}
_PLAIN_ERRORS = ("int_type", "bool_type", "list_type", "dict_type")
_NOT_JSON = "\0"
"""What JSON gets in place of an object that a tag has given."""


class Attempt(NamedTuple):
    instance: Any = None
    errors: Sequence[ErrorDetails] = ()
    raised: BaseException | None = None
    """An exception from a validator of the user's, which pydantic did not make into an error."""
    problems: Sequence[Problem] = ()
    """What the errors come to. Their paths start at the root of the document."""


class Validator(NamedTuple):
    adapter: TypeAdapter[Any]
    outline: Outline

    def validate(self, data: Any) -> Attempt:
        attempt = self._as_python(data, strict=None)
        if any(map(self._wants_an_object, attempt.errors)):
            return self._strictly(data)
        return self._with_other_keys(data, attempt, strict=None)

    def _as_python(self, data: Any, strict: bool | None) -> Attempt:
        return _attempt(lambda: self.adapter.validate_python(as_python(data), strict=strict))

    def _with_other_keys(self, data: Any, attempt: Attempt, strict: bool | None) -> Attempt:
        """Try each refused key that spells an integer in its other form, and explain the rest."""
        if not attempt.errors:
            return attempt
        tracer = Tracer(data, self.outline)
        paths = [tracer.trace(e).path for e in attempt.errors if _may_have_wrong_form(e)]
        if refused := {path for path in paths if path and other_form(path[-1]) is not None}:
            attempt = self._as_python(_with_other_forms(data, (), refused), strict)
        return attempt._replace(problems=problems_in(data, attempt.errors, self.outline))

    def _strictly(self, data: Any) -> Attempt:
        """Let JSON, where a strict tuple accepts a list, check the values. Then convert them."""
        text = json.dumps(data, skipkeys=True, default=lambda _: _NOT_JSON)
        from_json = _attempt(lambda: self.adapter.validate_json(text))
        lax = self._with_other_keys(data, self._as_python(data, strict=False), strict=False)
        kinds = {error["type"] for error in lax.errors}
        is_faithful = json.dumps(_NOT_JSON) not in text
        if (
            kinds == {"is_instance_of"}
            and is_faithful
            and not (from_json.errors or from_json.raised)
        ):
            return from_json  # A user's class may say how to read it from JSON alone.
        known = {problem.path for problem in lax.problems}
        strict = [
            problem
            for problem in problems_in(data, from_json.errors, self.outline)
            if problem.error and _counts(problem.error) and problem.path not in known
        ]
        return lax._replace(problems=[*lax.problems, *strict])

    def _wants_an_object(self, error: ErrorDetails) -> bool:
        """Tell whether an error may come only from asking a file for a Python object."""
        kind, given = error["type"], error["input"]
        if not self.outline.has_strict_part:
            return kind == "is_instance_of"
        if kind in ("float_type", "bool_type") and is_about_a_key(error):
            return True
        if kind in ("string_type", "float_type"):  # A secret, or infinity, is written as text.
            return type(given) is str
        return kind == "is_instance_of" or (kind.endswith("_type") and kind not in _PLAIN_ERRORS)


def as_python(data: Any) -> Any:
    """Copy a document as plain data with integer keys. A validator may then change it at will."""
    if type(data) is dict:
        copy = {}
        for key, value in data.items():
            plain = key if type(key) is str else as_python_key(key)
            copy[plain] = value if type(value) in _SCALARS else as_python(value)
        return copy
    if type(data) is list:
        return [item if type(item) in _SCALARS else as_python(item) for item in data]
    return str(data) if data is COMPUTED else data


def _attempt(validate: Callable[[], object]) -> Attempt:
    try:
        return Attempt(validate())
    except ValidationError as error:
        return Attempt(errors=error.errors(include_url=False))
    except (Exception, SystemExit) as error:
        return Attempt(raised=error)


def _may_have_wrong_form(error: ErrorDetails) -> bool:
    was_understood = error["type"] in (Code.UNSUPPORTED_MODE, Code.EXCLUDED_MODE)
    return is_about_a_key(error) and not was_understood


def _with_other_forms(data: Any, path: FullPath, keys: Container[FullPath]) -> Any:
    """Copy a document with the other form of some keys, unless a mapping has both forms."""
    if type(data) is list:
        return [_with_other_forms(item, (*path, index), keys) for index, item in enumerate(data)]
    if type(data) is not dict:
        return data
    taken, copy = set(map(as_python_key, data)), {}
    for key, value in data.items():
        at = (*path, key)
        is_changed = at in keys and other_form(key) not in taken
        copy[other_form(key) if is_changed else key] = _with_other_forms(value, at, keys)
    return copy


def _counts(error: ErrorDetails) -> bool:
    """Tell whether an error from JSON is about the file, and not about JSON or a validator."""
    given = error["input"]
    is_from_the_file = type(given) in (*_SCALARS, list, dict) and given != _NOT_JSON
    is_pydantics = error["type"] in PYDANTICS_OWN and error["type"] != "needs_python_object"
    return is_from_the_file and is_pydantics and not is_about_a_key(error)
