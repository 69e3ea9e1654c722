"""Gives each tagged value of a YAML document what its tag stands for."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NoReturn, Self

from .._findings.display import clip
from .._findings.finding import Code, FullPath, Problem
from .._formats.documents import COMPUTED, entries
from .._formats.parsed_file import ParsedFile, Tag
from .validate import as_python

Tags = Mapping[str, Callable[[Any], object]]

_KNOWN = ("!!timestamp", "!!python/tuple")
"""These say no more than the value does, once its field has converted it."""


class StandIn:
    """Takes the place of a value that we cannot give, and notes whether anything uses it."""

    def __init__(self, message: str, path: FullPath, tag: Tag) -> None:
        self.problem = Problem(Code.MODEL_ERROR, message, path=path, offset=tag.offset)
        self.is_used = False

    def __getattr__(self, *_: object) -> NoReturn:
        self.is_used = True
        raise AttributeError("a tagged value was not read")

    __len__ = __iter__ = __getitem__ = __bool__ = __int__ = __float__ = __fspath__ = __getattr__

    def __repr__(self) -> str:
        self.is_used = True
        return "<tagged>"

    def __eq__(self, other: object) -> bool:
        self.is_used = True
        return self is other

    def __hash__(self) -> int:
        self.is_used = True
        return id(self)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class TagReader:
    """Reads the tags of one file with the user's functions, and keeps what came of each."""

    def __init__(self, config: ParsedFile, functions: Tags) -> None:
        self._config = config
        self._functions = functions
        self._results: dict[Hashable, object] = {}  # An alias shares its anchor's.
        self.stand_ins: list[StandIn] = []
        self.given: set[FullPath] = set()
        """The paths of the values that a function gave, from the root of the document."""

    def read(self, data: Any, path: FullPath) -> Any:
        return _replaced(data, path, self._config, self._result)

    def _result(self, tag: Tag, data: Any, path: FullPath) -> object:
        if tag.name in self._functions:
            self.given.add(path[1:])
        elif tag.name in _KNOWN:
            return data
        if (origin := self._config.origin(path)) not in self._results:
            self._results[origin] = self._call(tag, data, path)
        return self._results[origin]

    def _call(self, tag: Tag, data: Any, path: FullPath) -> object:
        if tag.name not in self._functions:
            return self._stand_in(tag, path, "is unknown; to read it, give it a function in tags=")
        inner = [value for _, _, value in entries(data) if type(value) is StandIn]
        try:
            result = self._functions[tag.name](as_python(data))
        except Exception as error:
            result = self._stand_in(tag, path, f"has a function that raised {type(error).__name__}")
        for stand_in in inner:
            if stand_in.is_used:  # The function needed it, but the model may not need the result.
                stand_in.is_used, result = False, stand_in
        return result

    def _stand_in(self, tag: Tag, path: FullPath, reason: str) -> StandIn:
        self.stand_ins.append(StandIn(f"the tag {clip(tag.name)} {reason}", path, tag))
        return self.stand_ins[-1]


def as_computed(data: Any, path: FullPath, config: ParsedFile) -> Any:
    """Copy a document with a computed value for each tagged scalar or list, as a check needs."""

    def replace(tag: Tag, value: Any, path: FullPath) -> object:
        return value if type(value) is dict or tag.name in _KNOWN else COMPUTED

    return _replaced(data, path, config, replace)


def stray_tags(config: ParsedFile) -> list[Problem]:
    """Refuse the tags that no function can be given: those on a key, and those after `<<`."""
    message = "the tag {} is on a key or after <<, where it cannot be read"
    return [
        Problem(Code.MODEL_ERROR, message.format(clip(tag.name)), path=path, offset=tag.offset)
        for path, tag in config.stray_tags
        if tag.name not in _KNOWN
    ]


def _replaced(
    data: Any, path: FullPath, config: ParsedFile, replace: Callable[[Tag, Any, FullPath], object]
) -> Any:
    """Copy a document with another value in place of each tagged one, inner ones first."""
    if not config.has_tags:
        return data
    if type(data) is dict:
        data = {key: _replaced(one, (*path, key), config, replace) for key, one in data.items()}
    elif type(data) is list:
        data = [_replaced(one, (*path, index), config, replace) for index, one in enumerate(data)]
    tag = config.tag_at(path)
    return replace(tag, data, path) if tag else data
