"""Remembers what `load` and `dump` last saw of a file, so that `dump` can notice another edit.

A model or a dataclass has a memory of its own. Any other value cannot be traced to its load, so it
is held to what the latest value of its type saw. For that we keep only digests, and keep them all.
"""

import os
from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

from pydantic_core import PydanticSerializationError, to_json

from .._formats.documents import entries
from .._formats.parsed_file import ParsedFile
from .memory import give_a_memory, memory_of
from .reader import ModelReader


class Seen(NamedTuple):
    """Says what a file had when a value was last loaded from it, or saved to it."""

    real_path: str
    text_digest: int
    data_digest: int
    """It stays the same if only comments or spacing change."""
    data: bytes | None
    """The file's bytes. Only the memory of a living value has them."""
    config: ParsedFile | None
    """What those bytes parse as, if they are few. A save then need not parse them again."""
    is_source: bool
    """Whether the value came from the file. Otherwise the file is only an output."""
    template_digest: int | None
    """The text that `dump` first found in an output. A sweep may copy that back."""

    def digests(self) -> "Seen":
        """Return this without the file's content."""
        return self._replace(data=None, config=None)


_SMALL = 50_000
"""The most characters of a file whose parsed form is kept, which takes many times as much."""

_by_path: dict[str, dict[frozenset[str], Seen]] = {}
"""By a file's path, and then by the names of a type's classes. The latest type is last."""


class History:
    """Gives access to what is remembered of one value and one file."""

    def __init__(self, value: object, reader: ModelReader, file: str) -> None:
        self._value = value
        self._classes = reader.class_names
        self.real_path = os.path.realpath(file)
        # A link may lead to another file by the time of the save.
        self._named_path = os.path.abspath(file)

    def last_seen(self) -> Seen | None:
        """Return what the file had when the value, or else one of its type, last met it."""
        memory = memory_of(self._value)
        if memory is None:
            return self._seen_by_the_type()
        if own := self._choose(memory.get(self._named_path), memory.get(self.real_path)):
            return own
        if seen := self._seen_by_the_type():  # It was another value that loaded the file.
            return seen._replace(is_source=False)
        return None

    def is_a_known_copy(self, data: bytes, seen: Seen) -> bool:
        """Tell whether an output is now a copy of its template, or of another file that we know."""
        if seen.is_source:
            return False
        digest = hash(data)
        if digest == seen.template_digest:
            return True
        # These are copied, since another thread may be loading.
        known: list[Mapping[Any, Seen]] = [memory_of(self._value) or {}, *_by_path.copy().values()]
        for records in known:
            for other in list(records.values()):
                if other.text_digest == digest and other.real_path != self.real_path:
                    return True
        return False

    def note_load(self, data: bytes, config: ParsedFile) -> None:
        seen = self._seen_now(data, config, is_source=True)
        give_a_memory(self._value).update({self._named_path: seen, self.real_path: seen})
        self._note_for_the_type(seen)

    def note_save(self, old: bytes | None, new: bytes, config: ParsedFile) -> None:
        seen = self._seen_now(new, config, is_source=False)._replace(template_digest=hash(old))
        if before := self.last_seen():
            seen = _continuing(before, seen)

        memory = memory_of(self._value)
        if memory is None:
            memory = give_a_memory(self._value)
        # A sweep saves one value to many files, so keep the bytes of only the latest output.
        for path in list(islice(reversed(memory), 2)):  # It has up to two paths.
            if not memory[path].is_source:
                memory[path] = memory[path].digests()
        for path in (self._named_path, self.real_path):
            memory.pop(path, None)
            memory[path] = seen

        # Another class that shares the file has not missed anything that it would undo.
        by_type = _by_path.get(self.real_path, {})
        for classes, other in list(by_type.items()):
            if classes and other.text_digest == hash(old):
                by_type[classes] = _continuing(other, seen.digests())
        self._note_for_the_type(seen)

    def _seen_now(self, data: bytes, config: ParsedFile, *, is_source: bool) -> Seen:
        kept = config if len(config.text) <= _SMALL else None
        return Seen(self.real_path, hash(data), digest_of(config), data, kept, is_source, None)

    def _note_for_the_type(self, seen: Seen) -> None:
        before = self._seen_by_the_type() or seen
        digests = _continuing(before, seen.digests())
        for path in {self._named_path, self.real_path}:
            by_type = _by_path.setdefault(path, {})
            by_type.pop(self._classes, None)
            by_type[self._classes] = digests

    def _seen_by_the_type(self) -> Seen | None:
        return self._choose(self._latest(self._named_path), self._latest(self.real_path))

    def _latest(self, path: str) -> Seen | None:
        """Return what the type saw at a path, or else what the latest other type did."""
        by_type = _by_path.get(path, {}).copy()
        return by_type.get(self._classes) or next(reversed(by_type.values()), None)

    def _choose(self, by_name: Seen | None, by_real_path: Seen | None) -> Seen | None:
        if by_name and by_name.real_path != self.real_path:  # The link has changed.
            return by_name
        return by_real_path


def _continuing(before: Seen, now: Seen) -> Seen:
    """Carry over what the first meeting with a file has settled."""
    return now._replace(is_source=before.is_source, template_digest=before.template_digest)


def digest_of(config: ParsedFile) -> int:
    """Return a digest of a file's data and of its tags."""
    tags = []
    if config.has_tags:
        for parent, key, _ in entries(config.documents):
            if tag := config.tag_at((*parent, key)):
                tags.append((parent, key, tag.name))
    try:
        text = to_json(config.documents, inf_nan_mode="constants")
    except PydanticSerializationError:  # As for half of a surrogate pair. `repr` is much slower.
        text = ascii(config.documents).encode()
    return hash((text, *tags))
