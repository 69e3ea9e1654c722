"""Reads a parsed file as an instance of a user's model, or finds its problems."""

from collections.abc import Iterator, Sequence, Set
from typing import Any, NamedTuple

from .._bases import Mode
from .._display import count, show_error
from .._findings import Code, Path, Problem
from .._formats import TOML, Format
from .._formats.config import (
    ABSENT,
    COMPUTED,
    MORE,
    Config,
    entries,
    value_at,
)
from .._json import adapter_for
from .errors import problems_in
from .outline import Outline
from .parts import as_segment, parts_of, unwrapped
from .unions import EXTRA
from .validate import Validator, as_json

NO_CONFIG = "an ONNX graph is no config for a model to read"
_NEVER_RUN = Problem(
    Code.MODEL_ERROR, "the value is computed, and a config is never run", value=COMPUTED
)


class Reading(NamedTuple):
    instance: Any
    """Meaningless if there are problems."""
    problems: list[Problem]
    computed: Sequence[Path] = ()
    """The paths where a computed value was accepted by mistake.

    Its marker is a string, so a `str` field accepts it.
    """


class ModelReader:
    """Reads documents as a user's type."""

    def __init__(self, type: object, name: str | None = None) -> None:
        self.name = name or getattr(type, "__name__", None) or repr(type)
        adapter = adapter_for(type)
        adapter.rebuild()
        self._outline = Outline(adapter.core_schema)
        self._validator = Validator(adapter, self._outline)

    def read_file(self, config: Config, format: Format) -> Reading:
        """Validate a whole file. It must have one document, and no computed value in a field."""
        documents = config.documents or ([{}] if format is TOML else [])
        if len(documents) > 1:
            message = f"expected one document, found {count(len(documents), 'document')}"
            return Reading(None, [*config.repeats, Problem(Code.MODEL_ERROR, message, path=(1,))])
        if not documents:
            return Reading(None, [self.empty_file()])
        instance, problems, computed = self.read(documents[0], 0, config)
        problems += (_NEVER_RUN._replace(path=at) for at in computed)
        return Reading(instance, [*config.repeats, *problems])

    def read(self, data: Any, index: int, config: Config) -> Reading:
        """Validate the document that has this `index` in its file."""
        text = as_json(data)
        if config.has_integer_keys:
            instance, errors, raised = self._validator.validate_with_integer_keys(data, text)
        else:
            instance, errors, raised = self._validator.validate(text)
        if raised:
            message = f"{self.name} raised {show_error(raised)}"
            found = [Problem(Code.MODEL_ERROR, message, value=data)]
        elif errors:
            # A name that the file imports, and that is no field, is not meant as a setting.
            extras = (e["loc"][-1] for e in errors if e["type"] in EXTRA and e["input"] == COMPUTED)
            if strays := {name for name in extras if name in config.imported and name in data}:
                return self.read({k: v for k, v in data.items() if k not in strays}, index, config)
            found = problems_in(data, errors, self._outline)
        else:
            sources = self.sources(instance, data, (index,)) if COMPUTED in text else ()
            return Reading(instance, [], [at for at, *pair in sources if _took_computed(*pair)])
        return Reading(None, [_in_document(problem, data, index) for problem in found])

    def empty_file(self) -> Problem:
        return Problem(Code.NO_MATCH, f"nothing to check against {self.name}: the file is empty")

    def sources(self, value: object, data: Any, at: Path) -> Iterator[tuple[Path, Any, object]]:
        """Walk a value beside its document, and yield each part's path, data and value."""
        value = unwrapped(value)
        yield at, data, value
        if isinstance(value, Set | dict):  # Members of a set, and keys, have no path of their own.
            yield from ((at, ABSENT, member) for member in value if isinstance(member, Mode))
        for _, part, path, written in self.parts(value, data):
            if written is not ABSENT:
                yield from self.sources(part, written, at + path)

    def parts(self, value: object, data: Any) -> Iterator[tuple[Any, object, Path, Any]]:
        """Yield each field or item of a value: its name, itself, its path and its data."""
        keys: dict[Any, str] = {}
        if (
            isinstance(value, dict)
            and type(data) is dict
            and data.keys().isdisjoint(map(str, value))
        ):
            keys = dict(zip(value, data, strict=False))  # A dialect spells the keys otherwise.
        for name, part in parts_of(value):
            found = next(self._outline.follow(data, keys.get(name, name)), None)
            path, written = found or ((as_segment(name),), ABSENT)
            yield name, part, path, written


def _in_document(problem: Problem, data: Any, index: int) -> Problem:
    """Prefix a problem's path with its document. If a computed value caused it, say so."""
    written = value_at(data, problem.path)
    # An extra key is wrong whatever its value.
    is_computed = _is_computed(written) or (type(written) is list and written[-1:] == [COMPUTED])
    if is_computed and (not problem.on_key or problem.path[-1:] == (MORE,)):
        problem = _NEVER_RUN._replace(path=problem.path, spelling=problem.spelling)
    return problem._replace(path=(index, *problem.path))


def _is_computed(data: object) -> bool:
    return data is COMPUTED or (isinstance(data, dict) and data.get(MORE) is COMPUTED)


def _took_computed(data: Any, read: object) -> bool:
    """Tell whether a value was read from a computed one, or from a container that holds one."""
    hidden = () if any(parts_of(read)) else (value for _, _, value in entries(data))
    return _is_computed(data) or any(value is COMPUTED for value in hidden)
