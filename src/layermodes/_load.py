"""Reading a config file as an instance of a user's model."""

import json
import os
from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence, Set
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload

from pydantic import BaseModel, RootModel, ValidationError

from ._bases import Mode
from ._display import count, show_error
from ._explain.model_errors import problems_in
from ._explain.model_outline import Outline
from ._explain.model_unions import EXTRA
from ._findings import Code, ConfigError, Path, Problem
from ._formats import ONNX, known_format, parse, read_bytes
from ._formats.config import ABSENT, COMPUTED, MORE, Unreadable, cannot_read, entries, value_at
from ._json import adapter_for

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

NO_CONFIG = "an ONNX graph is no config for a model to read"
_NEVER_RUN = Problem(
    Code.MODEL_ERROR, "the value is computed, and a config is never run", value=COMPUTED
)


@overload
def load(type: type[T], path: str | os.PathLike[str]) -> T: ...
@overload
def load(type: "TypeForm[T]", path: str | os.PathLike[str]) -> T: ...
@overload
def load(type: object, path: str | os.PathLike[str]) -> Any: ...
def load(type: object, path: str | os.PathLike[str]) -> Any:
    """Read a config file as any type that `loads` takes, exactly as `check --model` reads it.

    Raises `ConfigError` if anything in it is wrong, and `OSError` if it cannot be opened.
    """
    return read_config(Model(type), os.fspath(path))


def read_config(model: "Model", file: str, data: bytes | None = None) -> Any:
    """Read a file, or the `data` that is meant for it, as an instance of a model."""
    try:
        if (format := known_format(file)) is ONNX:
            raise cannot_read(NO_CONFIG)
        config = parse(read_bytes(file, format) if data is None else data, format)
    except Unreadable as error:
        raise ConfigError([error.finding(file)]) from None

    problems = list(config.repeats)
    if len(config.documents) > 1:
        message = f"expected one document, found {count(len(config.documents), 'document')}"
        problems.append(Problem(Code.MODEL_ERROR, message, path=(1,)))
    elif not config.documents:
        problems.append(model.empty_file())
    else:
        reading = model.read(config.documents[0], 0, config.imported)
        problems += reading.problems
        problems += (_NEVER_RUN._replace(path=at) for at in reading.computed)
        if not problems:
            return reading.instance
    raise ConfigError(config.findings(file, problems))


class Reading(NamedTuple):
    instance: Any
    """Meaningless if there are problems."""
    problems: list[Problem]
    computed: Sequence[Path] = ()
    """Where the model took, unawares, the text that stands for a computed value."""


class Model:
    """A user's type, ready to read documents."""

    def __init__(self, type: object, name: str | None = None) -> None:
        self.name = name or getattr(type, "__name__", None) or repr(type)
        self._adapter = adapter_for(type)
        self._adapter.rebuild()
        self._outline = Outline(self._adapter.core_schema)

    def read(self, data: Any, index: int, imported: Container[object] = ()) -> Reading:
        """Validate the document that has this `index` in its file."""
        # As JSON, since from Python data pydantic takes no list for a strict tuple, and no
        # quoted number for a key. Only TOML's dates and times need the `default`.
        text = json.dumps(data, default=lambda moment: moment.isoformat())
        try:
            instance = self._adapter.validate_json(text)
        except ValidationError as error:
            errors = error.errors(include_url=False)
            # A name that the file imports, and that is no field, is not meant as a setting.
            extras = (e["loc"][-1] for e in errors if e["type"] in EXTRA and e["input"] == COMPUTED)
            if strays := {name for name in extras if name in imported}:
                return self.read({key: data[key] for key in data if key not in strays}, index)
            found = problems_in(data, errors, self._outline)
        except (Exception, SystemExit) as error:  # From a validator of the user's.
            message = f"{self.name} raised {show_error(error)}"
            found = [Problem(Code.MODEL_ERROR, message, value=data)]
        else:
            sources = self.sources(instance, data, (index,)) if COMPUTED in text else ()
            return Reading(instance, [], [at for at, *pair in sources if _took_computed(*pair)])
        return Reading(None, [_in_document(problem, data, index) for problem in found])

    def empty_file(self) -> Problem:
        return Problem(Code.NO_MATCH, f"nothing to check against {self.name}: the file is empty")

    def sources(self, read: object, data: Any, at: Path) -> Iterator[tuple[Path, Any, object]]:
        """Yield the path, the data and the value of each part of an instance `read` from `data`."""
        while isinstance(read, RootModel):
            read = read.root
        yield at, data, read
        if isinstance(read, Set | dict):  # Members of a set, and keys, have no path of their own.
            yield from ((at, ABSENT, member) for member in read if isinstance(member, Mode))
        if isinstance(read, dict) and type(data) is dict and read.keys().isdisjoint(data):
            read = dict(zip(data, read.values(), strict=False))  # A key may be spelt otherwise.
        for step, part in parts_of(read):
            if found := next(self._outline.follow(data, step), None):
                yield from self.sources(part, found[1], at + found[0])


def _in_document(problem: Problem, data: Any, index: int) -> Problem:
    """Start a problem's path at its document, and see whether a computed value is its cause."""
    written = value_at(data, problem.path)
    # An extra key is wrong whatever its value.
    is_computed = _is_computed(written) or (type(written) is list and written[-1:] == [COMPUTED])
    if is_computed and (not problem.on_key or problem.path[-1:] == (MORE,)):
        problem = _NEVER_RUN._replace(path=problem.path, spelling=problem.spelling)
    return problem._replace(path=(index, *problem.path))


def _is_computed(data: object) -> bool:
    return data is COMPUTED or (isinstance(data, dict) and data.get(MORE) is COMPUTED)


def _took_computed(data: Any, read: object) -> bool:
    """Tell whether a part was read from a computed value. A set or a validator hides which."""
    hidden = () if any(parts_of(read)) else (value for _, _, value in entries(data))
    return _is_computed(data) or any(value is COMPUTED for value in hidden)


def parts_of(value: object) -> Iterable[tuple[str | int, object]]:
    """Return the fields or items of a validated value, each after its name, key or index."""
    if isinstance(value, BaseModel):
        return (vars(value) | (value.model_extra or {})).items()
    if is_dataclass(value):
        return [(field.name, getattr(value, field.name, None)) for field in fields(value)]
    if isinstance(value, dict):
        return [(str(key), item) for key, item in value.items()]
    return enumerate(value) if isinstance(value, list | tuple | deque) else ()
