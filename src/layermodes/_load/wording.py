"""Words one of pydantic's errors as a problem. It quotes only what the file has, and no secret."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from pydantic_core import ErrorDetails, PydanticKnownError

from .._explain.hints import placeholder_hint
from .._explain.likeness import closest, did_you_mean, meant_to_be
from .._explain.messages import expected, explain_error
from .._findings.display import MESSAGE_WIDTH, clip, show
from .._findings.finding import Code, FullPath, KeyPath, Problem
from .._formats.documents import scalars_in
from .._outline.outline import Outline
from .._outline.secrets import Secrecy
from .._outline.stand_in import StandIn
from .._types.enum_bases import OpenMode
from .._types.enums import TYPES
from .._types.spelling import Spelling, either
from .._types.values import is_value
from .error_types import ABOUT_A_MODE, ASKS_FOR, EXTRA, MISSING, PYDANTICS_OWN
from .trace import ErrorPlace, is_about_a_key

_QUOTING = ("error", "encoding_error", "tag")
"""The parts of an error's context that may quote the input."""

_OPEN_TYPES = [one.__name__ for one in TYPES.values() if issubclass(one, OpenMode)]

_FROM_ELSEWHERE = "it comes from the environment, a default or a validator"
_USE_NUMBERS = (
    "a member equals no number, so give the Literal a dialect: Annotated[Literal[...], NUMBERS]"
)


class Wording:
    """Words the errors of one document."""

    def __init__(self, data: Any, root: FullPath, outline: Outline, secrecy: Secrecy) -> None:
        self._data = data
        self._root = root
        self._outline = outline
        self._secrecy = secrecy

    def explain(
        self, error: ErrorDetails, trace: ErrorPlace, rivals: Sequence[ErrorDetails] = ()
    ) -> Problem:
        """Make the problem for an error. `rivals` are those of a union's other members."""
        type = error["type"]
        if type in ABOUT_A_MODE and (spelling := self._outline.spelling_for(error.get("ctx", {}))):
            return _with_kinds(self._wrong_mode(error, trace, spelling), rivals)
        if type in MISSING and error["loc"]:
            return self._missing(error, trace)
        if type in EXTRA and error["loc"]:
            return self._extra(error, trace)
        if type == "union_tag_invalid":
            trace = _at_the_tag(error, trace)
        if rivals and (own_kind := _kind_asked_by(error)):
            kinds = dict.fromkeys([own_kind, *_kinds_asked_by(rivals)])
            if len(kinds) > 1:
                return self._wrong_value(error, trace, f"expected {either(kinds)}")
        return _with_kinds(self._wrong_value(error, trace, self._text_of(error, trace)), rivals)

    def _wrong_mode(
        self, error: ErrorDetails, trace: ErrorPlace, spelling: Spelling[Any]
    ) -> Problem:
        code, value, path = Code(error["type"]), _refused(error, trace), trace.path
        if not trace.is_sure and is_value(trace.value) and trace.value in spelling.members:
            path = path[:-2]  # A validator has moved things, so do not point at a good value.
        if not trace.is_sure and self._secrecy.in_environment:
            message = f"{expected(spelling, spelling.table)}, {self._not_in_the_file(error)}"
            problem = Problem(code, message, _FROM_ELSEWHERE)
        else:
            text = clip(error["msg"], MESSAGE_WIDTH)
            problem = explain_error(spelling, value, spelling.table, code, text)
        return problem._replace(
            path=self._root + path,
            on_key=is_about_a_key(error),
            value=value,
            spelling=spelling if trace.is_sure else None,
        )

    def _missing(self, error: ErrorDetails, trace: ErrorPlace) -> Problem:
        name = error["loc"][-1]
        problem = self._problem(error, trace, f"the model needs {show(name)}, which is missing")
        if self._secrecy.is_from_a_tag(trace.path):  # The keys there may be part of a secret.
            return problem
        if key := self._misspelt_key(name, trace.value):
            path = (*problem.path, key)
            return problem._replace(path=path, on_key=True, hint=meant_to_be(key, name))
        return problem

    def _misspelt_key(self, name: str | int, mapping: object) -> str | None:
        if not isinstance(mapping, dict):
            return None
        unread = [key for key in mapping.keys() - self._outline.keys if isinstance(key, str)]
        # `model: {...}` is not a typo of a field `mode`.
        candidates = sorted(key for key in unread if type(mapping[key]) is not dict)
        return next(iter(closest(str(name), candidates)), None)

    def _extra(self, error: ErrorDetails, trace: ErrorPlace) -> Problem:
        key, hint = error["loc"][-1], None
        if trace.path and self._secrecy.is_from_a_tag(trace.path[:-1]):
            message = "the tag gives a key that the model does not have"
        else:
            message = f"the model has no field {show(key)} here"
            if type(_refused(error, trace)) is not dict:
                hint = did_you_mean(str(key), self._outline.keys - {key})
        return self._problem(error, trace, message)._replace(on_key=True, hint=hint)

    def _wrong_value(self, error: ErrorDetails, trace: ErrorPlace, text: str) -> Problem:
        problem = self._problem(error, trace, text)
        if _is_a_number_for_a_member(error, problem):
            problem = problem._replace(hint=_USE_NUMBERS)
        if isinstance(problem.value, dict | list):
            return problem
        if not trace.is_sure:
            message = f"{text}, {self._not_in_the_file(error)}"
            return problem._replace(message=message, hint=problem.hint or _FROM_ELSEWHERE)
        if self._secrecy.hides(trace.path):
            return problem
        message = f"{text}, found {show(problem.value)}"
        return problem._replace(
            message=message, hint=problem.hint or placeholder_hint(problem.value)
        )

    def _problem(self, error: ErrorDetails, trace: ErrorPlace, message: str) -> Problem:
        return Problem(
            Code.MODEL_ERROR,
            message,
            path=self._root + trace.path,
            on_key=is_about_a_key(error),
            value=_refused(error, trace),
            error=error,
        )

    def _not_in_the_file(self, error: ErrorDetails) -> str:
        """Name the field, since the problem's path leads only as far as the file goes."""
        names = [str(segment) for segment in error["loc"] if self._outline.is_field(segment)]
        subject = show(".".join(names)) if names else "the model"
        return f"but {subject} gets a value that is not in the file"

    def _text_of(self, error: ErrorDetails, trace: ErrorPlace) -> str:
        """Return what pydantic or a validator says, unless that may quote too much."""
        if self._secrecy.is_anywhere:
            return _without_values(error)
        if not trace.is_sure and (error["type"] in PYDANTICS_OWN or self._quotes_more(error)):
            return _without_values(error)
        return clip(error["msg"], MESSAGE_WIDTH)

    def _quotes_more(self, error: ErrorDetails) -> bool:
        """Tell whether a message has a part of the input that the file does not have."""
        unwritten = _texts_of(error["input"]) - self._written_texts
        return any(text and text in error["msg"] for text in unwritten)

    @cached_property
    def _written_texts(self) -> set[str]:
        return _texts_of(self._data)


def _texts_of(data: Any) -> set[str]:
    return {str(value) for _, value in scalars_in(data) if type(value) is not StandIn}


def _refused(error: ErrorDetails, trace: ErrorPlace) -> Any:
    """Return the value that an error is about, as the file has it if the file has it at all."""
    return trace.value if trace.is_sure else error["input"]


def _at_the_tag(error: ErrorDetails, trace: ErrorPlace) -> ErrorPlace:
    """Move from a mapping to the key by which a discriminated union chooses its member."""
    if trace.is_sure and isinstance(trace.value, dict):
        for key, value in trace.value.items():
            if repr(key) in error["ctx"]["discriminator"]:
                path: KeyPath = (*trace.path, key)
                return trace._replace(path=path, value=value)
    return trace


def _without_values(error: ErrorDetails) -> str:
    """Word an error with only pydantic's fixed text."""
    type: Any = error["type"]
    context = dict(error.get("ctx", {}))
    for key in context.keys() & _QUOTING:
        context[key] = "..."
    if type in PYDANTICS_OWN:
        with suppress(TypeError):  # A validator may use one of pydantic's names, with no context.
            return PydanticKnownError(type, context or None).message()
    return f"a validator refuses the value ({type}); its text is hidden, as it may quote a secret"


def _is_a_number_for_a_member(error: ErrorDetails, problem: Problem) -> bool:
    """Tell whether a `Literal` of an open type's members has refused a number."""
    if type(problem.value) is not int and not problem.on_key:
        return False
    context = error.get("ctx", {})
    choices = str(context.get("expected", context.get("expected_tags")))
    return any(name in choices for name in _OPEN_TYPES)


def _kind_asked_by(error: ErrorDetails) -> str | None:
    """Return what an error asks for, as in `a list`, if it says no more than that."""
    if error["type"] in ("literal_error", "enum"):
        return error.get("ctx", {}).get("expected")
    return ASKS_FOR.get(error["type"])


def _kinds_asked_by(errors: Sequence[ErrorDetails]) -> Iterator[str]:
    return filter(None, map(_kind_asked_by, errors))


def _with_kinds(problem: Problem, rivals: Sequence[ErrorDetails]) -> Problem:
    """Say what a union's other members accept, unless a hint already says what was meant."""
    kinds = dict.fromkeys(_kinds_asked_by(rivals))
    if problem.hint or not kinds:
        return problem
    return problem._replace(message=f"{problem.message}; {either(kinds)} is valid too")
