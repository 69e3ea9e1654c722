"""Remembers what `load` and `dump` last saw of a file, so that `dump` can notice another edit.

A model is remembered by its identity, for as long as it lives. A copy, a list or a dict cannot be
recognized that way. For those, the latest loads are also kept by their file and their type.
"""

import os
import weakref
from collections import OrderedDict
from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from .reader import ModelReader
from .tags import TagResults

_MAX_RECENT = 100


class Seen(NamedTuple):
    """Holds what a file had when a value was last loaded from it, or saved to it."""

    data: bytes
    tag_results: TagResults
    classes: Collection[type]
    """The models and dataclasses in the type that the value was read or written as."""
    template: bytes | None = None
    """What `dump` first found in a file that was never loaded. A sweep may copy that back."""


_by_value: dict[int, dict[str, Seen]] = {}
"""By a living value's `id`, and then by real path."""

_recent: OrderedDict[tuple[str, str], Seen] = OrderedDict()
"""By real path and by the `repr` of the type that was loaded, with the latest last."""


class History:
    """Gives access to what is remembered of one value and one file."""

    def __init__(self, value: object, reader: ModelReader, file: str) -> None:
        self._value = value
        self._path = os.path.realpath(file)
        self._type = repr(reader.type)
        self._classes = reader.outline.classes.keys()

    def note_load(self, data: bytes, tag_results: TagResults) -> None:
        seen = Seen(data, tag_results, self._classes)
        self._keep_for_the_value(seen)
        _recent.pop((self._path, self._type), None)
        _recent[self._path, self._type] = seen
        if len(_recent) > _MAX_RECENT:
            _recent.popitem(last=False)

    def note_save(self, old: bytes, new: bytes, tag_results: TagResults) -> None:
        before = self.last_seen()
        template = before.template if before else old
        self._keep_for_the_value(Seen(new, tag_results, self._classes, template))
        # A save adds no recent entry, or the next value of a sweep would be held to this one.
        for key, seen in self._recent_loads_of_the_file().items():
            _recent[key] = seen._replace(data=new)

    def last_seen(self) -> Seen | None:
        """Return what the file had when the value, or else one of its type, last met it."""
        if own := _by_value.get(id(self._value), {}).get(self._path):
            return own
        return next(reversed(self._recent_loads_of_the_file().values()), None)

    def tag_results(self) -> dict[str, str]:
        """Return what tags' functions gave in the files that any part of the value may be from."""
        files = list(_by_value.get(id(self._value), {}).values())
        for (_, type_name), seen in _recent.copy().items():  # Another thread may be loading.
            if type_name == self._type or not self._classes.isdisjoint(seen.classes):
                files.append(seen)
        return {text: tag for seen in files for text, tag in seen.tag_results.items()}

    def _recent_loads_of_the_file(self) -> dict[tuple[str, str], Seen]:
        found = {}
        for (path, type_name), seen in _recent.copy().items():
            # A model may have been loaded as a union, and be saved as its own class.
            if path == self._path and (
                type_name == self._type or type(self._value) in seen.classes
            ):
                found[path, type_name] = seen
        return found

    def _keep_for_the_value(self, seen: Seen) -> None:
        if isinstance(self._value, Enum):  # Every load gives the same object.
            return
        key = id(self._value)
        if key not in _by_value:
            try:
                weakref.finalize(self._value, _by_value.pop, key, None)
            except TypeError:  # Python does not tell when a list or a dict goes.
                return
        _by_value.setdefault(key, {})[self._path] = seen
