"""Checks that each document is a valid instance of a user's model."""

from collections.abc import Callable, Container, Iterator, Mapping, Set
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..._explain.messages import not_a_mode
from ..._findings.display import show
from ..._findings.finding import Code, FullPath, KeyPath, Problem
from ..._formats import ONNX, format_of
from ..._formats.documents import ABSENT, COMPUTED
from ..._formats.parsed_file import ParsedFile
from ..._load.reader import NO_CONFIG, ModelReader, Reading
from ..._load.tags import as_computed, stray_tags
from ..._outline.sources import Part, modes_in, parts_in, sources
from ..._types.enum_bases import Mode, OpenMode, serde_spelling
from ..._types.serde_spellings import NO_MODES
from ..._types.spelling import Spelling
from ..notes import Note, Status, context_of, note_of
from .rule import Rule, skipped

_ROUNDS = 10
"""How often a document is read again. Each time may bring new values to pass over."""


@dataclass(eq=False, kw_only=True)
class ModelRule(Rule):
    model: ModelReader
    ignore: Container[str] = ()
    """The codes that the run ignores."""
    lists_modes: bool = False
    """Whether the run needs each mode in a valid document. Finding them is slow."""

    has_model = True

    @property
    def is_secret(self) -> bool:
        return self.model.is_secret

    def apply(self, file: str, config: ParsedFile) -> Iterator[Note]:
        if format_of(file) is ONNX:
            yield note_of(Problem(Code.UNREADABLE_FILE, NO_CONFIG))
            return
        if not (config.documents or self.optional):
            yield note_of(self.model.empty_file())
        for index, data in enumerate(config.documents):
            root = (index,)
            yield Note(Status.DOCUMENT, root, checked_by=self)
            yield from self._check(as_computed(data, root, config), root, config)
        yield from map(note_of, stray_tags(config, is_secret=self.is_secret))

    def _check(self, data: Any, root: FullPath, config: ParsedFile) -> Iterator[Note]:
        """Validate one document.

        pydantic skips a model's own validators after any error, even one that we pass over. So the
        document is read again, with a valid mode in place of each such value.
        """
        excused: list[Problem] = []
        no_modes: set[Mode] = set()
        read = partial(self._read, root=root, config=config, no_modes=no_modes)
        reading = read(data)
        substituted: dict[FullPath, Spelling[Any]] = {}
        for _ in range(_ROUNDS):
            left = [p for p in reading.problems if p.on_key or p.path not in substituted]
            wrong, more = [], {}
            for problem, is_exempt in zip(left, config.are_exempt(left, self.ignore), strict=True):
                if not (is_exempt or self._allows(problem)):
                    wrong.append(problem)
                    continue
                excused.append(problem)
                if problem.spelling and not problem.on_key:
                    more[problem.path] = problem.spelling
            if not more:
                break
            substituted |= more
            reading = _with_substitutes(read, data, substituted)

        yield from map(self._note, [*excused, *wrong])
        yield from (Note(Status.PASSED_OVER, path, value=COMPUTED) for path in reading.computed)
        yield from map(note_of, reading.misspelt)
        if reading.problems and not wrong:
            yield Note(Status.PARTLY_CHECKED, root)
        if reading.problems:
            return
        if no_modes:
            yield from map(self._note, self._not_modes(reading.instance, data, root, no_modes))
        if self.lists_modes:
            for note in self._modes(reading.instance, data, root):
                if note.path not in substituted and note.meaning not in no_modes:
                    yield note._replace(reader=lambda: self.model.name)

    def _read(self, data: Any, root: FullPath, config: ParsedFile, no_modes: set[Mode]) -> Reading:
        token = NO_MODES.set(no_modes)
        try:
            return self.model.read(data, root, config)
        finally:
            NO_MODES.reset(token)

    def _not_modes(
        self, instance: object, data: Any, root: FullPath, no_modes: set[Mode]
    ) -> Iterator[Problem]:
        """Report each number that a field with no dialect has read, and that names no mode."""
        for part in sources(self.model.outline, instance, data):
            for member, path, on_key in _members_at(part):
                if member in no_modes:
                    spelling = serde_spelling(type(member))
                    problem = not_a_mode(spelling, member, spelling.table)
                    yield problem._replace(
                        path=root + path, on_key=on_key, value=member.value, spelling=spelling
                    )

    def _modes(self, instance: object, data: Any, root: FullPath) -> Iterator[Note]:
        """Yield a note for each mode that a valid document has. Only `only` needs implied ones."""
        outline = self.model.outline
        for keys, written, read, _, field in sources(outline, instance, data):
            path = root + keys
            if isinstance(read, Mode) and (self.allowed or written is not ABSENT):
                status = Status.IMPLIED if written is ABSENT else Status.FIELD
                note = Note(
                    status, path, value=written, type=type(read), meaning=read, checked_by=read
                )
                # The last of them is the declared one, also under `serde`.
                if spellings := field and field.spellings + field.item_spellings:
                    note = note._replace(context=context_of(spellings[-1]))
                yield note
            elif self.allowed and type(written) is dict:
                for part in parts_in(outline, read, written):
                    defaults = modes_in(outline, part) if part.data is ABSENT else ()
                    yield from (_default(read, *default, path) for default in defaults)

    def _note(self, problem: Problem) -> Note:
        type = problem.spelling.type if problem.spelling else None
        if self._allows(problem):
            return Note(
                skipped(problem.value),
                problem.path,
                value=problem.value,
                type=type,
                checked_by=problem.path,
            )
        return note_of(problem, type)

    def _allows(self, problem: Problem) -> bool:
        at_a_mode = problem.spelling is not None
        return not problem.on_key and self.allows(problem.value, at_a_mode=at_a_mode)


def _members_at(part: Part) -> Iterator[tuple[Mode, KeyPath, bool]]:
    """Yield each open member that a part is or holds, with its path and whether it is a key."""
    if isinstance(part.value, OpenMode) and part.data is not ABSENT:
        yield part.value, part.path, False
    elif isinstance(part.value, dict | Set) and type(part.data) in (dict, list):
        members = {str(one): one for one in part.value if isinstance(one, OpenMode)}
        is_a_dict = type(part.data) is dict
        for index, written in enumerate(part.data):
            if member := members.get(str(written)):
                yield member, (*part.path, written if is_a_dict else index), is_a_dict


def _with_substitutes(
    read: Callable[[Any], Reading], data: Any, fields: dict[FullPath, Spelling[Any]]
) -> Reading:
    """Read the document with a valid mode at `fields`. A validator may refuse some modes."""
    choices = {
        path[1:]: [values[0] for values in spelling.table.values()]
        for path, spelling in fields.items()
    }
    readings = []
    for turn in range(max(map(len, choices.values()))):
        changes = {path: values[turn % len(values)] for path, values in choices.items()}
        readings.append(read(_changed(data, changes)))
        if not readings[-1].problems:
            break
    return min(readings, key=lambda reading: len(reading.problems))


def _default(owner: object, names: KeyPath, mode: Mode, path: FullPath) -> Note:
    name = f"{show('.'.join(map(str, names)))} of {type(owner).__name__}"
    return Note(
        Status.IMPLIED,
        path,
        type=type(mode),
        meaning=mode,
        checked_by=(name, mode),
        default_of=name,
    )


def _changed(data: Any, changes: Mapping[KeyPath, object]) -> Any:
    """Return a copy with other values at some paths. An alias to such a path keeps its value."""
    root = [data]
    copied: set[KeyPath] = set()
    for path, value in changes.items():
        parent: Any = root
        segments = (0, *path)
        for depth, segment in enumerate(segments[:-1], start=1):
            if segments[:depth] not in copied:
                copied.add(segments[:depth])
                parent[segment] = copy(parent[segment])
            parent = parent[segment]
        parent[segments[-1]] = value
    return root[0]
