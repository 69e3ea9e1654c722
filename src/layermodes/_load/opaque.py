"""Tells whether a model has read a value that the file does not show.

Such a value is *opaque*: it is computed, or it has a tag that we could not read.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from .._findings.finding import KeyPath
from .._formats.documents import COMPUTED, UNKNOWN_KEYS, entries
from .._outline.outline import Outline
from .._outline.parts import all_parts, parts_of
from .._outline.sources import Place, sources
from .._outline.stand_in import StandIn
from .validate import Attempt


def is_opaque(data: object) -> bool:
    if type(data) is dict:
        return data.get(UNKNOWN_KEYS) is COMPUTED
    return data is COMPUTED or type(data) is StandIn


def opaque_sources(outline: Outline, instance: object, data: Any) -> dict[KeyPath, object]:
    """Return the opaque values of a valid document that are where the model reads."""
    found = {}
    for path, written, value, *_ in sources(outline, instance, data):
        if is_opaque(written):
            found[path] = written
            continue
        for inner in _read_without_a_trace(outline, value, written):
            if is_opaque(inner.data):
                found[path + inner.path] = inner.data
    return found


def _read_without_a_trace(outline: Outline, value: object, written: Any) -> Iterator[Place]:
    """Yield the data that a value may depend on, though no part of the value stands for it."""
    if type(written) not in (dict, list):
        return
    if type(value) in outline.classes and type(written) is dict:
        # An alias may lead into such a key. Or it made a union pass over the member that reads it.
        keys = outline.keys_of(type(value)) | outline.rival_keys.get(type(value), set())
        for key in written:
            if key in keys:
                yield Place((key,), written[key])
        return
    parts = list(parts_of(value))
    # A validator has made one value of the collection, or has dropped or added items.
    if not parts or (type(written) is list and len(parts) != len(written)):
        for parent, key, part in entries(written):
            yield Place((*parent, key), part)


def stand_ins_read(
    stand_ins: list[StandIn], attempt: Attempt, at_fields: Iterable[object]
) -> list[StandIn]:
    """Return the stand-ins that a field, an error or the result has, or that a validator used."""
    if not stand_ins:
        return []
    refused = [error["input"] for error in attempt.errors]
    read = set(map(id, [*at_fields, *refused, *all_parts(attempt.instance)]))
    return [stand_in for stand_in in stand_ins if stand_in.is_used or id(stand_in) in read]
