"""Validates a document with pydantic, without losing its integer keys.

A document is validated as JSON, because from Python data a strict model accepts no list for a tuple
and no text for a date. But JSON has only text keys. So a document with integer keys is also
validated as Python data, and that result shows which keys must be integers again.
"""

import json
from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, SchemaValidator, core_schema

from .._findings import Path
from .outline import Outline
from .parts import parts_of, unwrapped
from .trace import KEY_MARK, Tracer

_SCALARS = (str, int, float, bool, type(None))


class Attempt(NamedTuple):
    instance: Any = None
    errors: Sequence[ErrorDetails] = ()
    raised: BaseException | None = None
    """An exception from a validator of the user's, which pydantic did not make into an error."""

    @property
    def is_valid(self) -> bool:
        return not (self.errors or self.raised)


def as_json(data: Any) -> str:
    return json.dumps(data, default=lambda moment: moment.isoformat())  # For TOML's dates.


class Validator(NamedTuple):
    adapter: TypeAdapter[Any]
    outline: Outline

    def validate(self, text: str) -> Attempt:
        """Validate the JSON of a document that has no integer keys."""
        from_json = _attempt(lambda: self.adapter.validate_json(text))
        if from_json.is_valid:
            return from_json
        from_data = self._validate_python(json.loads(text))  # As a field's `isinstance` needs.
        return from_data if from_data.is_valid else from_json

    def validate_with_integer_keys(self, data: Any, text: str) -> Attempt:
        """Validate a document both as it is and as its JSON `text`, and combine the results."""
        from_data = self._validate_keys(data)
        from_json = _attempt(lambda: self.adapter.validate_json(text))
        if not (from_data.is_valid or _confirmed_errors(from_json, from_data)):
            # Only its strictness may keep the model from reading Python data. It is safe to lift
            # if JSON, which stays strict, has checked the values.
            lax = self._validate_keys(data, strict=False)
            has_checked = from_json.is_valid or any(map(_is_about_a_key, from_json.errors))
            from_data = lax if has_checked or not lax.is_valid else from_data

        if not from_json.is_valid:
            errors = _confirmed_errors(from_json, from_data)
            return Attempt(errors=errors) if errors else from_data
        if from_data.is_valid and not _copy_keys(from_data.instance, from_json.instance):
            return from_data  # A validator has made something else of the keys as text.
        return from_json

    def _validate_keys(self, data: Any, strict: bool | None = None) -> Attempt:
        """Validate with integer keys. Those that the model refuses are tried again as text."""
        attempt = self._validate_python(_with_integer_keys(data, (), ()), strict)
        tracer = Tracer(data, self.outline)
        refused = {tracer.trace(_as_text(e)).path for e in attempt.errors if _is_about_a_key(e)}
        if refused:
            return self._validate_python(_with_integer_keys(data, (), refused), strict)
        return attempt

    def _validate_python(self, data: Any, strict: bool | None = None) -> Attempt:
        """Validate Python data in pydantic's JSON mode, where a mapping is a valid dataclass."""
        schema = self.adapter.core_schema
        given = core_schema.no_info_before_validator_function(lambda _: data, schema)
        validator = SchemaValidator(given, {"strict": True})
        return _attempt(lambda: validator.validate_json("null", strict=strict))


def _attempt(validate: Callable[[], object]) -> Attempt:
    try:
        return Attempt(validate())
    except ValidationError as error:
        return Attempt(errors=error.errors(include_url=False))
    except (Exception, SystemExit) as error:
        return Attempt(raised=error)


def _is_about_a_key(error: ErrorDetails) -> bool:
    return KEY_MARK in error["loc"] or error["type"] == "invalid_key"


def _as_text(error: ErrorDetails) -> ErrorDetails:
    """Make the error of a refused key look as it does from JSON."""
    loc = error["loc"] if KEY_MARK in error["loc"] else (*error["loc"], KEY_MARK)
    return {**error, "loc": loc, "input": str(error["input"])}


def _confirmed_errors(from_json: Attempt, from_data: Attempt) -> list[ErrorDetails]:
    """Return JSON's errors, without those that only its text keys have caused."""
    places = {tuple(map(str, error["loc"])) for error in from_data.errors}

    def is_confirmed(error: ErrorDetails) -> bool:
        place = tuple(map(str, error["loc"]))
        # Python data may fail further out: a strict tuple refuses a list before its items.
        lengths = [len(place)] if _is_about_a_key(error) else range(len(place) + 1)
        return any(place[:length] in places for length in lengths)

    return list(filter(is_confirmed, from_json.errors))


def _with_integer_keys(data: Any, path: Path, left_as_text: Container[Path]) -> Any:
    """Copy a document, with each key that was written as an integer made one again."""
    if type(data) is list:
        return [_with_integer_keys(item, (*path, i), left_as_text) for i, item in enumerate(data)]
    if type(data) is not dict:
        return data
    copy = {}
    for key, value in data.items():
        integer, at = getattr(key, "integer", None), (*path, key)
        is_text = integer is None or at in left_as_text
        copy[str(key) if is_text else integer] = _with_integer_keys(value, at, left_as_text)
    return copy


def _copy_keys(source: Any, target: Any) -> bool:
    """Give the dicts in `target` the integer keys of those in `source`, in place.

    Return whether the two then agree. They may still differ in which member a union chose: from
    JSON, `date | str` makes a date of a text.
    """
    source, target = unwrapped(source), unwrapped(target)
    if isinstance(source, dict) and isinstance(target, dict):
        integers = {str(key): key for key in source if type(key) is int and key not in target}
        for key in list(target) if integers else ():
            target[integers.get(key, key)] = target.pop(key)
    if type(target) in _SCALARS:
        return bool(source == target or (source != source and target != target))  # NaN is NaN.
    theirs, ours = ([*parts_of(one), *_private_parts(one)] for one in (source, target))
    if len(theirs) != len(ours):
        return type(source) is not type(target)
    return all(_copy_keys(their[1], our[1]) for their, our in zip(theirs, ours, strict=True))


def _private_parts(value: object) -> list[tuple[str, object]]:
    return list((getattr(value, "__pydantic_private__", None) or {}).items())
