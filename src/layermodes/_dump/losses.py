"""Compares a value with the copy that its file loads as, and finds what the copy has lost."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel

from .._findings.display import show_path
from .._findings.finding import FullPath
from .._formats import TOML
from .._formats.documents import ABSENT, ROOT
from .._outline.outline import Field
from .._outline.parts import SEQUENCES, parts_of, unwrapped
from .._outline.secrets import SECRETS
from .._outline.sources import member_for, parts_in, sources
from .._types.enum_bases import Mode, OpenMode
from .._types.spelling import Spelling
from .._types.values import is_value
from .causes import CHANGED, NOT_READ, TABLES_LAST, cause_in_the_format, cause_of_change, show_copy
from .draft import Draft, Loss, Target

_PLAIN = (str, int, float, bool, list, tuple, dict)


class _Part(NamedTuple):
    """Holds one part of a value at each stage of its way to the file and back."""

    path: FullPath
    given: Any
    drafted: Any
    written: Any
    """What the file has there, or `ABSENT`."""
    copy: Any
    field: Field | None = None
    """The field that holds it, directly or as an item."""


class Comparison:
    """Compares copies with the value of one draft."""

    def __init__(self, draft: Draft, target: Target) -> None:
        self._draft = draft
        self._outline = target.model.outline
        self._format = target.format

    def first_loss(self, copy: object, written: Any) -> Loss | None:
        """Return the first thing that `copy`, which was loaded from `written`, has lost."""
        if loss := self._lost_member(copy):
            return loss
        given = unwrapped(self._draft.value)
        root = _Part(ROOT, given, self._draft.data, written, unwrapped(copy))
        return next(self._losses(root), None)

    def _lost_member(self, copy: object) -> Loss | None:
        """Find a member that its dialect refused, and that a union then wrote as a plain value.

        The comparison would miss that for a closed type, whose member equals its name.
        """
        refused, data = self._draft.refused_modes, self._draft.data
        if not refused:
            return None
        loaded = sources(self._outline, copy, data)
        kept = {(path, value) for path, _, value, *_ in loaded if isinstance(value, Mode)}
        for path, _, value, *_ in sources(self._outline, self._draft.value, data):
            if isinstance(value, Mode) and value in refused and (path, value) not in kept:
                return _loss(ROOT + path, f"would load again as a plain value: {refused[value]}")
        return None

    def _losses(self, part: _Part) -> Iterator[Loss]:
        given, copy = part.given, part.copy
        if _are_equal(given, copy):
            return
        if _shape(given) is not None and _shape(given) is _shape(copy):
            yield from self._losses_inside(part)
        elif not _is_a_harmless_conversion(part):
            cause = cause_of_change(given, copy, part.drafted, self._format)
            yield _loss(part.path, f"would load again as {show_copy(given, copy)}: {cause}")

    def _losses_inside(self, part: _Part) -> Iterator[Loss]:
        copies = dict(parts_of(part.copy))
        if isinstance(part.given, dict):
            copies = _by_given_keys(part.given, copies)
        order = list(copies)

        in_draft = parts_in(self._outline, part.given, part.drafted)
        in_file = parts_in(self._outline, part.given, part.written)
        for drafted, written in zip(in_draft, in_file, strict=True):
            path, given = part.path + drafted.path, unwrapped(drafted.value)
            if drafted.name in copies:
                copy, field = unwrapped(copies.pop(drafted.name)), drafted.field or part.field
                yield from self._losses(_Part(path, given, drafted.data, written.data, copy, field))
            elif given is None and self._format is TOML:
                yield _loss(path, f"would be lost: {cause_in_the_format(given, TOML)}")
            else:
                yield _loss(path, f"would be lost: {NOT_READ}")

        if copies:
            yield _loss(part.path, f"would load again with more in it: {CHANGED}")
        if isinstance(part.given, OrderedDict) and list(part.given) != order:
            cause = TABLES_LAST if self._format is TOML else CHANGED
            yield _loss(part.path, f"would load again in another order: {cause}")


def _loss(path: FullPath, what: str) -> Loss:
    return Loss(f"{show_path(path)} {what}", [path])


def _are_equal(given: Any, copy: Any) -> bool:
    with suppress(Exception):  # An array has no truth value.
        return bool(given == copy or (given != given and copy != copy))  # NaN is NaN.
    return False


def _shape(value: object) -> type | None:
    """Return what two values must share to be compared part by part, or `None` if it has none."""
    if isinstance(value, BaseModel) or is_dataclass(value):
        return type(value)
    if isinstance(value, SEQUENCES):
        return list
    if isinstance(value, dict):
        return dict
    return None


def _is_a_harmless_conversion(part: _Part) -> bool:
    """Tell whether the copy is the same value as another type, as a `Path` is for its text."""
    given, copy = part.given, part.copy
    if given is None or copy is None:
        return False
    if isinstance(copy, Mode) and not isinstance(given, Mode):
        # A spelling was assigned, which pydantic does not validate. The file may have another.
        return member_for(given, _spellings_of(part)) == copy or _has_very_value(part)
    if isinstance(given, Mode) and part.written is ABSENT:
        # The file leaves the field out, and its default is a spelling.
        return bool(member_for(copy, _spellings_of(part)) == given)
    if isinstance(given, Set) and isinstance(copy, Set):
        return _is_a_converted_set(part)
    if type(given) in _PLAIN:
        # The field has converted it, as it does text to a `Path`.
        return type(given) is not type(copy) and _has_very_value(part)
    # In a union with `str`, an object loads again as the text that was written for it.
    return _may_become_text(given, part) and type(copy) is str and copy == part.drafted


def _spellings_of(part: _Part) -> Sequence[Spelling[Any]]:
    if part.field is None:
        return ()
    return part.field.spellings + part.field.item_spellings


def _has_very_value(part: _Part) -> bool:
    return bool(_as_data(part.given) == _as_data(part.written))


def _as_data(value: Any) -> Any:
    """Copy plain data as a document has it, with lists for tuples and with text for keys."""
    if type(value) in (list, tuple):
        return list(map(_as_data, value))
    if type(value) is dict:
        return {str(key): _as_data(item) for key, item in value.items()}
    return value


def _may_become_text(value: object, part: _Part) -> bool:
    if part.field and part.field.is_any:  # Nothing says that the program accepts text there.
        return False
    return type(value) not in _PLAIN and not isinstance(value, SECRETS)


def _is_a_converted_set(part: _Part) -> bool:
    """Tell the same of a set, whose items cannot be paired with the file's."""
    given, copy = part.given, part.copy
    if type(part.written) is not list or type(part.drafted) is not list:
        return False
    if None in copy - given or len(given) != len(copy):
        return False
    lost, gained = given - copy, copy - given
    if all(type(item) in _PLAIN for item in lost):
        written = {item for item in part.written if type(item) not in (list, dict)}
        return lost <= written and set(map(type, lost)).isdisjoint(map(type, gained))
    texts = {item for item in part.drafted if isinstance(item, str)}
    return all(_may_become_text(item, part) for item in lost) and gained <= texts


def _by_given_keys(given: dict[Any, Any], copy: dict[Any, Any]) -> dict[Any, Any]:
    """Return the copy with the given keys in place of those that were only converted."""
    # A float, a tuple or a member is not the text or the number that it may load again as.
    by_text = {
        str(key): key for key in given if not isinstance(key, float | tuple | OpenMode | None)
    }
    texts = set(map(str, copy))
    spelt_otherwise = (key for text, key in by_text.items() if text not in texts)

    renamed = {}
    for key, item in copy.items():
        if key not in given and str(key) in by_text:  # As when JSON makes text of 1.
            key = by_text[str(key)]
        elif key not in given and not is_value(key):  # As when a dialect makes a member of 3.
            key = next(spelt_otherwise, key)
        renamed[key] = item
    return renamed
