"""Finds what a value would lose if its draft were saved and loaded again."""

from collections import OrderedDict
from collections.abc import Set
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel

from .._findings.display import show_path, with_path
from .._findings.finding import Code, FullPath, Problem, with_hint
from .._formats import JSON, TOML
from .._formats.documents import ABSENT
from .._formats.parsed_file import ParsedFile
from .._load.error_types import MISSING
from .._load.parts import SEQUENCES, parts_of, unwrapped
from .._load.secrets import SECRETS
from .._load.sources import parts_in, sources
from .._types.enum_bases import Mode
from .._types.values import is_value
from .draft import Loss, Target, draft_of, is_not_finite

_PLAIN = (str, int, float, bool, list, tuple, dict)

_NOT_WRITTEN = "it is excluded, or is written under an alias that the model does not read"
_DROPPED = "its key or item is not read back; declare it, or the type of the keys"
_CHANGED = "a validator or a serializer changes it"


class Version(NamedTuple):
    """Holds a file's bytes, and what they parse and load as."""

    data: bytes
    config: ParsedFile
    value: object


class RoundTrip:
    """Checks that a text loads as the value of a draft."""

    def __init__(self, value: object, target: Target) -> None:
        self.draft = draft_of(value, target)
        self.target = target
        self.model, self.format = target.model, target.format

    def load(self, data: bytes, config: ParsedFile) -> Version:
        """Read a text back, and raise `Loss` if the model refuses it."""
        copy, problems, *_ = self.model.read_file(config, self.format, self.target.tags)
        if problems:
            raise Loss(f"it would not load again: {self._explain(problems[0])}")
        return Version(data, config, copy)

    def loss_in(self, version: Version) -> Loss | None:
        """Say what a text has lost of the value, if anything."""
        try:
            if self.draft.refused_modes:
                self._check_modes(version.value)
            self._compare(self.draft.value, version.value, self.draft.data, (0,))
        except Loss as loss:
            return loss
        return None

    def checked(self, version: Version) -> bytes:
        if loss := self.loss_in(version):
            raise loss
        return version.data

    def _explain(self, problem: Problem) -> str:
        """Explain why the model refuses the text. Only a mode's own message is safe to show."""
        path, error = problem.path, problem.error
        if problem.code != Code.MODEL_ERROR:
            return with_path(show_path(path), with_hint(problem))
        kind = error["type"] if error else "an exception in a validator"
        cause = f"the model refuses it ({kind}); validate the value to see why"
        if error and kind in MISSING:
            path, cause = (*(path[:-1] if problem.on_key else path), error["loc"][-1]), _NOT_WRITTEN
        parts = sources(self.model.outline, self.draft.value, self.draft.data, (0,))
        given = next((part for at, _, part in parts if at == path), ABSENT)
        return with_path(show_path(path), self._known_cause(given) or cause)

    def _check_modes(self, copy: object) -> None:
        """Refuse a member that a union has saved as an `int` or a `str`. The two are equal."""
        read = sources(self.model.outline, copy, self.draft.data, (0,))
        kept = {(path, part) for path, _, part in read if isinstance(part, Mode)}
        for path, _, part in sources(self.model.outline, self.draft.value, self.draft.data, (0,)):
            reason = self.draft.refused_modes.get(part) if isinstance(part, Mode) else None
            if reason and (path, part) not in kept:
                raise Loss(f"{show_path(path)} would load again as a plain value: {reason}")

    def _compare(
        self, given: Any, copy: Any, data: Any, path: FullPath, is_any: bool = False
    ) -> None:
        """Raise `Loss` at the first part of `given` that `copy` does not have."""
        given, copy = unwrapped(given), unwrapped(copy)
        with suppress(Exception):  # An array has no truth value.
            if given == copy or (given != given and copy != copy):  # NaN is NaN.
                return
        if not _kind(given) or _kind(given) is not _kind(copy):
            is_text = not is_any and _is_its_text(given, copy, data)
            if not (is_text or _is_converted(given, copy, data)):
                cause = self._known_cause(given) or _cause(given, copy, data)
                raise Loss(f"{show_path(path)} would load again as {_show(given, copy)}: {cause}")
            return
        others = _by_given_keys(given, copy) if isinstance(given, dict) else dict(parts_of(copy))
        for name, part, segments, written, field in parts_in(self.model.outline, given, data):
            if name not in others:
                cause = (part is None and self._known_cause(part)) or _DROPPED
                raise Loss(f"{show_path(path + segments)} would be lost: {cause}")
            in_any = field.is_any if field else is_any
            self._compare(part, others.pop(name), written, path + segments, in_any)
        if isinstance(given, OrderedDict) and list(given) != list(_by_given_keys(given, copy)):
            cause = (
                "TOML writes tables last; save YAML or JSON" if self.format is TOML else _CHANGED
            )
            raise Loss(f"{show_path(path)} would load again in another order: {cause}")
        if others:
            raise Loss(f"{show_path(path)} would load again with more in it: {_CHANGED}")

    def _known_cause(self, given: object) -> str | None:
        """Explain the loss of a value that the format cannot hold as it is."""
        if isinstance(given, SECRETS):
            return "pydantic writes a secret as stars; to save it, give the field a serializer"
        if given is None and self.format is TOML:
            return "TOML has no null; save YAML or JSON, or make None the default"
        if is_not_finite(given) and self.format is JSON:
            return (
                "JSON has no infinity or NaN; "
                'set ser_json_inf_nan="constants" in the model\'s config, or save YAML or TOML'
            )
        return None


def _kind(value: object) -> type | None:
    """Return what two values must share to be compared part by part, or `None` if it has none."""
    if isinstance(value, BaseModel) or is_dataclass(value):
        return type(value)
    return list if isinstance(value, SEQUENCES) else dict if isinstance(value, dict) else None


def _is_its_text(given: Any, copy: Any, data: Any) -> bool:
    """Tell whether an object loads again as the text written for it, as in `Path | str`."""
    if isinstance(given, Set) and isinstance(copy, Set) and type(data) is list:
        are_objects = len(given) == len(copy) and all(map(_is_an_object, given - copy))
        return are_objects and copy - given <= {item for item in data if isinstance(item, str)}
    return _is_an_object(given) and type(copy) is str and copy == data


def _is_an_object(value: object) -> bool:
    return type(value) not in _PLAIN and not isinstance(value, SECRETS)


def _is_converted(given: Any, copy: Any, data: Any) -> bool:
    """Tell whether a plain value was written, and its field converted it, as text to a `Path`."""
    if data is ABSENT:
        return False
    if isinstance(given, Set) and isinstance(copy, Set) and type(data) is list:
        written = {item for item in data if type(item) not in (list, dict)}
        is_written = all(type(item) in _PLAIN and item in written for item in given)
        return is_written and set(map(type, given)) != set(map(type, copy))
    if type(given) not in _PLAIN or type(given) is type(copy):
        return False
    # Of a mode's spellings, the first is written in place of the others.
    return isinstance(copy, Mode) or (list(given) if type(given) is tuple else given) == data


def _by_given_keys(given: dict[Any, Any], copy: dict[Any, Any]) -> dict[Any, Any]:
    """Return the copy with the given keys in place of those that were only converted."""
    by_text = {str(key): key for key in given if not isinstance(key, float | tuple | None)}
    texts = set(map(str, copy))
    spelt_otherwise = (key for text, key in by_text.items() if text not in texts)

    def original(key: Any) -> Any:
        if key in given:
            return key
        if str(key) in by_text:
            return by_text[str(key)]
        return key if is_value(key) else next(spelt_otherwise, key)

    return {original(key): item for key, item in copy.items()}


def _show(given: object, copy: object) -> str:
    if copy is None or isinstance(copy, Mode):
        return repr(copy)
    name = type(copy).__name__
    article = "another" if type(given) is type(copy) else "an" if name[0] in "aeiouAEIOU" else "a"
    return f"{article} {name}"


def _cause(given: object, copy: object, data: Any) -> str:
    if data is ABSENT:
        return _NOT_WRITTEN
    if type(given) is type(copy):
        return _CHANGED
    return f"its field does not read the type {type(given).__name__} back; declare that type"
