"""Reads a parsed file as an instance of a user's model, or finds its problems."""

from collections.abc import Iterable, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple

from .._findings.display import count, show_error
from .._findings.finding import Code, FullPath, KeyPath, Problem
from .._formats.documents import ABSENT, ROOT, dates_as_text, value_at, with_scalars
from .._formats.parsed_file import ParsedFile
from .._json.adapters import PerType, new_adapter, validator_of
from .._json.ambiguity import call_for
from .._outline.outline import Outline
from .._outline.secrets import Secrecy, holds_a_secret, is_settings
from .._outline.stand_in import StandIn
from .computed import NEVER_RUN, blaming_computed, imported_extras, left_to_import
from .empty_keys import about_an_empty_key
from .misspelt import MisspeltKeys
from .opaque import opaque_sources, stand_ins_read
from .outside import Origins
from .tags import TagReader, Tags, stray_tags
from .validate import Attempt, Validation

NO_CONFIG = "an ONNX graph is no config for a model to read"


class Reading(NamedTuple):
    """Holds what came of reading a document."""

    instance: Any
    """Meaningless if there are problems."""
    problems: list[Problem]
    computed: Sequence[FullPath] = ()
    """The paths where a computed value was accepted. Its marker is text, so `str` accepts it."""
    misspelt: Sequence[Problem] = ()
    """The keys that were meant for a mode field, in a document that is otherwise valid."""
    origins: Origins = MappingProxyType({})
    """The texts that tags gave."""


class ModelReader:
    """Reads documents as a user's type. It keeps nothing of a document, so it can be shared."""

    def __init__(self, type: object, name: str | None = None, *, serde: bool = False) -> None:
        self.type = type
        self.serde = serde
        call_for(type, serde)  # This refuses an ambiguous type before any file is read.
        self.name = name or getattr(type, "__name__", None) or repr(type)
        self._adapter = new_adapter(type)
        self._adapter.rebuild()
        self.outline = outline = Outline(self._adapter.core_schema, serde=serde)
        self.holds_a_secret = holds_a_secret(type, outline.classes)
        self.is_secret = outline.hides_input or self.holds_a_secret
        """Whether messages must show no value but a mode."""
        self.reads_the_environment = any(map(is_settings, outline.classes))
        self.class_names = frozenset(map(repr, outline.classes))
        self._misspelt = MisspeltKeys(outline)
        self._validators = list(map(validator_of, outline.classes))

    def is_stale(self) -> bool:
        """Tell whether one of the type's models has been rebuilt since the reader was made."""
        return self._validators != list(map(validator_of, self.outline.classes))

    def read_file(self, config: ParsedFile, tags: Tags) -> Reading:
        """Validate a whole file. It must have one document, and show each value that is read."""
        documents = config.documents_to_load()
        if not documents:
            return Reading(None, [self.empty_file()])
        if len(documents) > 1:
            message = f"expected one document, found {count(len(documents), 'document')}"
            return Reading(None, [*config.repeats, Problem(Code.MODEL_ERROR, message, path=(1,))])

        tag_reader = TagReader(config, tags, is_secret=self.is_secret)
        reading = self.read(tag_reader.read(documents[0], ROOT), ROOT, config, tag_reader)
        problems = [*config.repeats, *stray_tags(config, is_secret=self.is_secret)]
        problems += reading.problems
        for path in reading.computed:
            problems.append(_placed(NEVER_RUN._replace(path=path), config))
        if not problems:
            problems += reading.misspelt
        return Reading(reading.instance, problems, origins=tag_reader.origins)

    def read(
        self, data: Any, root: FullPath, config: ParsedFile, tags: TagReader | None = None
    ) -> Reading:
        """Validate the document that is at `root` in its file."""
        from_tags = tags.given if tags else set()
        secrecy = Secrecy(self.is_secret, self.reads_the_environment, from_tags)
        data, attempt = self._validate(data, root, config, secrecy)
        problems = list(attempt.problems)
        if attempt.raised:
            problems = [self._crash(attempt.raised, data, root, secrecy)]
        opaque: dict[KeyPath, object] = {}
        if not problems and (config.has_computed_values or config.has_tags):
            opaque = opaque_sources(self.outline, attempt.instance, data)

        stand_ins = tags.stand_ins if tags else []
        unread = stand_ins_read(stand_ins, attempt, opaque.values())
        if stand_ins and not unread and self._crashes_on_a_stand_in(attempt, data, root, secrecy):
            unread = stand_ins  # We cannot tell on which of them.
        if unread:
            # What pydantic or a validator says of a stand-in would help nobody.
            others = [one for one in attempt.problems if type(one.value) is not StandIn]
            if attempt.raised:
                others = []
            return Reading(
                None, self._in_file(others, data, config) + [one.problem for one in unread]
            )
        if problems:
            return Reading(None, self._in_file(problems, data, config))
        misspelt = self._in_file(self._misspelt.find(attempt.instance, data, root), data, config)
        computed = [root + path for path in opaque]
        return Reading(attempt.instance, [], computed=computed, misspelt=misspelt)

    def empty_file(self) -> Problem:
        return Problem(Code.NO_MATCH, f"nothing to check against {self.name}: the file is empty")

    def _validate(
        self, data: Any, root: FullPath, config: ParsedFile, secrecy: Secrecy
    ) -> tuple[Any, Attempt]:
        """Return the data that the model was given, and what came of it."""
        if config.has_dates:
            data = dates_as_text(data)
        unwritten = {}
        if config.star_import is not None:
            unwritten = left_to_import(self.outline, data)
            data = data | unwritten
        attempt = self._attempt(data, root, secrecy)
        if extras := imported_extras(attempt.errors, data, config.imported, unwritten):
            data = {key: value for key, value in data.items() if key not in extras}
            attempt = self._attempt(data, root, secrecy)
        return data, attempt

    def _attempt(self, data: Any, root: FullPath, secrecy: Secrecy) -> Attempt:
        with call_for(self.type, self.serde):
            return Validation(self._adapter, self.outline, data, root, secrecy).run()

    def _in_file(self, problems: Iterable[Problem], data: Any, config: ParsedFile) -> list[Problem]:
        """Restate problems with the data that a model was given as problems with the file."""
        restated = []
        for problem in problems:
            problem = _placed(blaming_computed(problem, data), config)
            restated.append(
                about_an_empty_key(problem, config, self.outline, is_secret=self.is_secret)
            )
        return restated

    def _crashes_on_a_stand_in(
        self, attempt: Attempt, data: Any, root: FullPath, secrecy: Secrecy
    ) -> bool:
        """Tell whether a validator's exception would be another with text for each stand-in.

        A stand-in does not notice a function such as `str.lower`, which refuses it by its class.
        """
        if not attempt.raised:
            return False
        with_text = with_scalars(data, lambda value: "" if type(value) is StandIn else value)
        return repr(self._attempt(with_text, root, secrecy).raised) != repr(attempt.raised)

    def _crash(self, raised: BaseException, data: Any, root: FullPath, secrecy: Secrecy) -> Problem:
        shown = type(raised).__name__ if secrecy.is_anywhere else show_error(raised)
        return Problem(Code.MODEL_ERROR, f"{self.name} raised {shown}", path=root, value=data)


_readers = {serde: PerType(partial(ModelReader, serde=serde)) for serde in (False, True)}


def reader_for(type: object, serde: bool) -> ModelReader:
    """Return the one reader of a type. To make it takes many times as long as to read a file."""
    readers = _readers[bool(serde)]
    reader = readers.get(type)
    if reader.is_stale():
        readers.clear()
        reader = readers.get(type)
    return reader


def _placed(problem: Problem, config: ParsedFile) -> Problem:
    """Move a problem to what the file has, if it is about a value from an import or a tag."""
    if config.star_import is not None and value_at(config.documents, problem.path) is ABSENT:
        return problem._replace(offset=config.star_import)
    while config.has_tags and value_at(config.documents, problem.path) is ABSENT:
        problem = problem._replace(path=problem.path[:-1], on_key=False)
    return problem
