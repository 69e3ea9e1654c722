"""Gives each tagged value of a YAML document what its tag stands for."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

from .._findings.display import clip
from .._findings.finding import Code, FullPath, KeyPath, Problem
from .._formats.documents import COMPUTED, as_python, rebuilt, scalars_in, with_scalars
from .._formats.parsed_file import QUOTE_IT, ParsedFile, Tag
from .._outline.stand_in import StandIn
from .outside import marked, texts_in

Tags = Mapping[str, Callable[[Any], object]]

_KNOWN = ("!!timestamp", "!!python/tuple")
"""These say no more than the value does, once its field has converted it."""


class TagReader:
    """Reads the tags of one file with the user's functions, and keeps what came of each."""

    def __init__(self, config: ParsedFile, functions: Tags, *, is_secret: bool) -> None:
        self._config = config
        self._functions = functions
        self._is_secret = is_secret
        self._by_origin: dict[Hashable, object] = {}  # An alias shares its anchor's result.
        self.stand_ins: list[StandIn] = []
        self.given: set[KeyPath] = set()
        """The paths of the values that a function gave."""
        self.origins: dict[str, str] = {}
        """The `Origins` of what the functions gave."""

    def read(self, data: Any, path: FullPath) -> Any:
        return _replaced(data, path, self._config, self._result)

    def _result(self, tag: Tag, data: Any, path: FullPath) -> object:
        if tag.name in self._functions:
            self.given.add(path[1:])
        elif tag.name in _KNOWN:
            return data
        origin = self._config.origin(path)
        if origin not in self._by_origin:
            self._by_origin[origin] = self._call(tag, data, path)
        return self._by_origin[origin]

    def _call(self, tag: Tag, data: Any, path: FullPath) -> object:
        if tag.name not in self._functions:
            name = _name_of(tag, self._is_secret)
            message = f"{name} is unknown; to read it, give it a function in tags="
            return self._stand_in(tag, path, message, hint=QUOTE_IT if self._is_secret else None)
        try:
            result = self._functions[tag.name](as_python(data))
        except Exception as error:
            message = f"the tag {clip(tag.name)} has a function that raised {type(error).__name__}"
            result = self._stand_in(tag, path, message)

        for _, inner in scalars_in(data):
            if type(inner) is StandIn and inner.is_used:
                # The function needed that value, but the model may not need the function's result.
                inner.is_used = False
                result = inner
        # What the file itself shows, in the tag's name or after it, is no secret.
        origin = f"the tag {tag.name}"
        texts = {text for text in texts_in(result) if text not in tag.name} - set(texts_in(data))
        self.origins |= dict.fromkeys(texts, origin)
        return with_scalars(
            result, lambda one: marked(one, origin) if type(one) is str and one in texts else one
        )

    def _stand_in(self, tag: Tag, path: FullPath, message: str, hint: str | None = None) -> StandIn:
        problem = Problem(Code.MODEL_ERROR, message, hint, path=path, offset=tag.offset)
        self.stand_ins.append(StandIn(problem))
        return self.stand_ins[-1]


def _name_of(tag: Tag, is_secret: bool) -> str:
    if is_secret:  # It may be a password that starts with `!`, and has no quotes.
        return "the tag here"
    return f"the tag {clip(tag.name)}"


def as_computed(data: Any, path: FullPath, config: ParsedFile) -> Any:
    """Copy a document with a computed value for each tagged scalar or list, as a check needs."""

    def replace(tag: Tag, value: Any, path: FullPath) -> object:
        if type(value) is dict or tag.name in _KNOWN:
            return value
        return COMPUTED

    return _replaced(data, path, config, replace)


def stray_tags(config: ParsedFile, *, is_secret: bool) -> Iterator[Problem]:
    """Refuse the tags that no function can be given: those on a key, and those after `<<`."""
    for path, tag in config.stray_tags:
        if tag.name not in _KNOWN:
            message = f"{_name_of(tag, is_secret)} is on a key or after <<, where it cannot be read"
            yield Problem(Code.MODEL_ERROR, message, path=path, offset=tag.offset)


def _replaced(
    data: Any, path: FullPath, config: ParsedFile, replace: Callable[[Tag, Any, FullPath], object]
) -> Any:
    """Copy a document with another value in place of each tagged one, inner ones first."""
    if not config.has_tags:
        return data

    def change(at: FullPath, value: Any) -> object:
        if tag := config.tag_at(at):
            return replace(tag, value, at)
        return value

    return rebuilt(data, change, path)
