"""Checks each value in a file against what its class accepts."""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Set
from dataclasses import dataclass
from typing import Any

from ..._explain.hidden_keys import hidden_by_key
from ..._findings.finding import FullPath
from ..._formats.documents import ABSENT, each_item, value_at
from ..._formats.parsed_file import ParsedFile
from ..._types.enums import InterpolateModeDescription
from ..notes import Note, Status, note_of
from .byte_search import has_a_call, has_a_name, is_known_by_its_name, is_template, searchable
from .calls import Argument, calls_in, is_unknown, mappings
from .context import in_context, unless_disabled
from .defaults import default_for
from .labels import blended_labels
from .names import LIKELY_KEYS, by_name
from .notations import Node
from .refusal import refusal
from .tables import monai

_VERSION = re.compile(r"\d+\.\d")


@dataclass(frozen=True)
class Families:
    """Checks files by the families that a run has switched on."""

    names: Collection[str]
    finds_defaults: bool

    def may_want(self, file: str, data: bytes) -> bool:
        if is_known_by_its_name(file, self.names):
            return True
        data = searchable(file, data)
        has_call = has_a_call(file, data, self.names, defaults=self.finds_defaults)
        return has_call or has_a_name(file, data)

    def is_surely_ours(self, file: str, data: bytes) -> bool:
        """Tell whether a broken file names a class and its argument, and is no template."""
        data = searchable(file, data)
        return has_a_call(file, data, self.names, defaults=False) and not is_template(data)

    def apply(self, file: str, config: ParsedFile, claimed: Set[Hashable]) -> Iterator[Note]:
        """Check the values of a file, except those that a rule has `claimed`."""
        nodes = list(mappings(config.steps))
        reached = set(claimed)
        calls = list(calls_in(file, nodes, config))
        arguments = [one for *_, found in calls for one in found if one.table.family in self.names]
        for argument in arguments:
            for note in self._check(argument, config, claimed):
                reached.add(config.origin(note.path))
                yield note
        if keyed := [a for a in arguments if a.table is monai.TRANSFORMS and a.rows[0].lists]:
            yield from blended_labels(((node, call) for node, call, _ in calls), keyed, config)
        yield from (n for n in _by_key(nodes, config) if config.origin(n.path) not in reached)

    def _check(
        self, argument: Argument, config: ParsedFile, claimed: Set[Hashable]
    ) -> Iterator[Note]:
        call, row = argument.call, argument.rows[0]
        path, value = call.path + row.path, value_at(call.arguments, row.path)
        if value is ABSENT:
            yield from list(_hidden_keys(argument)) or self._default(argument, None, config)
        elif config.origin(path) not in claimed:
            for at, item in each_item([(path, value)]) if row.lists else [(path, value)]:
                if config.origin(at) in claimed or (row.text_only and not isinstance(item, str)):
                    continue
                yield (note := self._judge(argument, at, item, config))
                if item is None and note.status is Status.CHECKED and not note.problem:
                    yield from self._default(argument, at, config)

    def _default(
        self, argument: Argument, null_at: FullPath | None, config: ParsedFile
    ) -> Iterator[Note]:
        if self.finds_defaults and (note := default_for(argument, null_at, config)):
            yield note

    def _judge(self, argument: Argument, path: FullPath, value: object, config: ParsedFile) -> Note:
        rows, family = argument.rows, argument.table.family
        note = Note(
            Status.CHECKED,
            path,
            value=value,
            type=rows[0].spelling.type,
            checked_by=rows,
            family=family,
        )
        note = in_context(note, argument, config)
        if is_unknown(value, path, config):
            return note._replace(status=Status.PASSED_OVER)
        meanings = [row.accepts[row.as_read(value)] for row in rows if row.is_accepted(value)]
        if not meanings:
            return note.with_problem(refusal(argument.title(), rows[-1], value))
        if len(set(meanings)) > 1:
            return note._replace(may_mean=meanings, reader=argument.title)
        return note._replace(meaning=meanings[0], reader=argument.title)


def _hidden_keys(argument: Argument) -> Iterator[Note]:
    call, row = argument.call, argument.rows[0]
    if isinstance(name := row.path[0], str) and type(call.arguments) is dict:
        for key, value in call.arguments.items():
            if name in key and (problem := hidden_by_key(key, value, [name], row.spelling)):
                problem = problem._replace(path=(*call.path, key), on_key=True)
                yield note_of(problem, row.spelling.type)


def _by_key(nodes: Iterable[Node], config: ParsedFile) -> Iterator[Note]:
    """Yield a note for each value that its name, or its key, shows to be a mode."""
    is_schema = False
    for node in nodes:
        if not node.above:
            is_schema = _is_a_schema(node.mapping)
        if is_schema:
            continue
        for key, value in node.mapping.items():
            if note := _by_name_or_key(node.path, key, value, config):
                yield unless_disabled(note, node, config)


def _is_a_schema(document: dict[str, Any]) -> bool:
    """Tell whether a document is a JSON Schema or an API's, which names modes but uses none."""
    versions = (str(document.get(key)) for key in ("openapi", "swagger"))
    return "json-schema.org" in str(document.get("$schema")) or any(map(_VERSION.match, versions))


def _by_name_or_key(parent: FullPath, key: str, value: object, config: ParsedFile) -> Note | None:
    note = by_name((*parent, key), value) if type(value) is str else None
    if note and not config.may_differ(note.path):
        return note
    if key.lower() in LIKELY_KEYS:
        return Note(
            Status.UNRECOGNIZED, (*parent, key), value=value, type=InterpolateModeDescription
        )
    return Note(Status.UNSEEN, note.path, value=value, type=note.type) if note else None
