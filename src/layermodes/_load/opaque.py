"""Tells whether a model has read a value that the file does not show.

Such a value is *opaque*: it is computed, or it has a tag that we could not read.
"""

from collections.abc import Iterable, Iterator, Set
from typing import Any

from .._findings.finding import FullPath
from .._formats.documents import COMPUTED, UNKNOWN_KEYS, entries
from .outline import Outline
from .parts import parts_of
from .sources import sources
from .tags import StandIn
from .validate import Attempt


def is_opaque(data: object) -> bool:
    has_more_keys = type(data) is dict and data.get(UNKNOWN_KEYS) is COMPUTED
    return data is COMPUTED or type(data) is StandIn or has_more_keys


def opaque_sources(outline: Outline, instance: object, data: Any) -> dict[FullPath, object]:
    """Return the opaque values of a valid document that are where the model reads."""
    found = {}
    for at, written, value in sources(outline, instance, data, ()):
        if is_opaque(written):
            found[at] = written
        elif type(written) in (dict, list):
            below = _not_walked(outline, value, written)
            found |= {at + path: part for path, part in below if is_opaque(part)}
    return found


def _not_walked(outline: Outline, value: object, written: Any) -> Iterator[tuple[FullPath, object]]:
    """Yield the data that a value may depend on, though no part of the value stands for it."""
    if type(value) in outline.classes and type(written) is dict:
        # An alias may lead into such a key. Or it made a union pass over the member that reads it.
        keys = outline.keys_of(type(value)) | outline.rival_keys.get(type(value), set())
        yield from (((key,), part) for key, part in written.items() if key in keys)
        return
    parts = list(parts_of(value))
    if not parts or (type(written) is list and len(parts) != len(written)):
        yield from (((*parent, key), part) for parent, key, part in entries(written))


def stand_ins_read(
    stand_ins: list[StandIn], attempt: Attempt, at_fields: Iterable[object]
) -> list[StandIn]:
    """Return the stand-ins that a field, an error or the result has, or that a validator used."""
    if not stand_ins or StandIn.__name__ in str(attempt.raised):  # As in "got 'StandIn'".
        return stand_ins
    named = (error["input"] for error in attempt.errors)
    read = set(map(id, [*at_fields, *named, *_held_by(attempt.instance)]))
    return [stand_in for stand_in in stand_ins if stand_in.is_used or id(stand_in) in read]


def _held_by(instance: object) -> Iterator[StandIn]:
    """Yield the stand-ins in a value, wherever a validator may have put them."""
    values, seen = [instance], set()
    for value in values:
        if type(value) is StandIn:
            yield value
        elif id(value) not in seen:
            seen.add(id(value))
            values += value if isinstance(value, Set) else (part for _, part in parts_of(value))
            values += (getattr(value, "__pydantic_private__", None) or {}).values()
