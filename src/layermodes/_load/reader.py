"""Reads a parsed file as an instance of a user's model, or finds its problems."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .._findings.display import count, show_error
from .._findings.finding import Code, FullPath, Problem
from .._formats import TOML, Format
from .._formats.documents import ABSENT, COMPUTED, UNKNOWN_KEYS, dates_as_text, value_at
from .._formats.parsed_file import ParsedFile
from .._json.codec import adapter_for
from .misspelt import MisspeltKeys
from .opaque import is_opaque, opaque_sources, stand_ins_read
from .outline import Outline
from .secrets import holds_a_secret, redacted
from .tags import StandIn, TagReader, Tags, stray_tags
from .unions import EXTRA
from .validate import Attempt, Validator

NO_CONFIG = "an ONNX graph is no config for a model to read"
_NEVER_RUN = Problem(
    Code.MODEL_ERROR, "the value is computed, and a config is never run", value=COMPUTED
)


class Reading(NamedTuple):
    instance: Any
    """Meaningless if there are problems."""
    problems: list[Problem]
    computed: Sequence[FullPath] = ()
    """The paths where a computed value was accepted. Its marker is text, so `str` accepts it."""
    misspelt: Sequence[Problem] = ()
    """The keys that were meant for a mode field, in a document that is otherwise valid."""


class ModelReader:
    """Reads documents as a user's type."""

    def __init__(self, type: object, name: str | None = None) -> None:
        self.name = name or getattr(type, "__name__", None) or repr(type)
        adapter = adapter_for(type)
        adapter.rebuild()
        self.outline = outline = Outline(adapter.core_schema)
        self.is_secret = outline.hides_input or holds_a_secret(type, outline.classes)
        """Whether messages must show no value but a mode."""
        self._validator = Validator(adapter, outline)
        self._misspelt = MisspeltKeys(outline)

    def read_file(self, config: ParsedFile, format: Format, tags: Tags) -> Reading:
        """Validate a whole file. It must have one document, and show each value that is read."""
        documents = config.documents or ([{}] if format is TOML else [])
        if len(documents) > 1:
            message = f"expected one document, found {count(len(documents), 'document')}"
            return Reading(None, [*config.repeats, Problem(Code.MODEL_ERROR, message, path=(1,))])
        if not documents:
            return Reading(None, [self.empty_file()])
        tagged = TagReader(config, tags)
        reading = self.read(tagged.read(documents[0], (0,)), 0, config, tagged)
        computed = [_placed(_NEVER_RUN._replace(path=at), config) for at in reading.computed]
        problems = [*config.repeats, *stray_tags(config), *reading.problems, *computed]
        return Reading(reading.instance, problems or list(reading.misspelt))

    def read(
        self, data: Any, index: int, config: ParsedFile, tags: TagReader | None = None
    ) -> Reading:
        """Validate the document that has this `index` in its file."""
        data, attempt = self._validate(data, config)
        given = tags.given if tags else set()
        problems = list(attempt.problems)
        if secrets := {()} if self.is_secret else given:
            problems = list(redacted(problems, data, secrets, keys_too=bool(given)))
        opaque: dict[FullPath, object] = {}
        misspelt: list[Problem] = []
        if raised := attempt.raised:
            shown = type(raised).__name__ if secrets else show_error(raised)
            problems = [Problem(Code.MODEL_ERROR, f"{self.name} raised {shown}", value=data)]
        elif not problems:
            misspelt += self._misspelt.find(attempt.instance, data)
            if config.has_computed_values or config.has_tags:
                opaque = opaque_sources(self.outline, attempt.instance, data)

        def in_file(problems: Iterable[Problem]) -> list[Problem]:
            blamed = (_blaming_computed(problem, data) for problem in problems)
            return [_placed(one._replace(path=(index, *one.path)), config) for one in blamed]

        if tags and (read := stand_ins_read(tags.stand_ins, attempt, opaque.values())):
            # What pydantic or a validator says of a stand-in would help nobody.
            others = (p for p in problems if not (raised or type(p.value) is StandIn))
            return Reading(None, in_file(others) + [stand_in.problem for stand_in in read])
        computed = [(index, *path) for path in opaque]
        return Reading(attempt.instance, in_file(problems), computed, in_file(misspelt))

    def empty_file(self) -> Problem:
        return Problem(Code.NO_MATCH, f"nothing to check against {self.name}: the file is empty")

    def _validate(self, data: Any, config: ParsedFile) -> tuple[Any, Attempt]:
        """Return the data that the model was given, and what came of it."""
        if config.has_dates:
            data = dates_as_text(data)
        unwritten = {} if config.star_import is None else self._left_to_import(data)
        data = data | unwritten if unwritten else data
        attempt = self._validator.validate(data)
        # A name that the file imports, and that is no field, is not meant as a setting.
        extras = (e["loc"][-1] for e in attempt.errors if e["type"] in EXTRA)
        imported = (name for name in extras if name in config.imported or name in unwritten)
        if strays := {name for name in imported if data.get(name) is COMPUTED}:
            data = {key: value for key, value in data.items() if key not in strays}
            attempt = self._validator.validate(data)
        return data, attempt

    def _left_to_import(self, data: dict[Any, Any]) -> dict[Any, Any]:
        """Give a computed value to each field that `from base import *` may set."""
        fields = self.outline.root_fields()
        absent = (f for f in fields if not any(path[0] in data for path in f.paths))
        keys = [field.paths[0][0] for field in absent] if fields else [UNKNOWN_KEYS]
        return dict.fromkeys(keys, COMPUTED)


def _blaming_computed(problem: Problem, data: Any) -> Problem:
    """If a computed value caused a problem, say so. An extra key is wrong whatever its value."""
    written = value_at(data, problem.path)
    is_computed = is_opaque(written) or (type(written) is list and written[-1:] == [COMPUTED])
    if is_computed and (not problem.on_key or problem.path[-1:] == (UNKNOWN_KEYS,)):
        return _NEVER_RUN._replace(path=problem.path, spelling=problem.spelling)
    return problem


def _placed(problem: Problem, config: ParsedFile) -> Problem:
    """Move a problem to what the file has, if it is about a value from an import or a tag."""
    if config.star_import is not None and value_at(config.documents, problem.path) is ABSENT:
        return problem._replace(offset=config.star_import)
    while config.has_tags and value_at(config.documents, problem.path) is ABSENT:
        problem = problem._replace(path=problem.path[:-1], on_key=False)
    return problem
