"""Compares a value with the copy that its file loads as, and finds what the copy has lost."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence, Set
from typing import Any

from pydantic import TypeAdapter

from .._formats import TOML
from .._formats.documents import ABSENT, ROOT, as_python_key
from .._json.adapters import PerType
from .._outline.parts import parts_of, unwrapped
from .._outline.secrets import SECRETS
from .._outline.sources import member_for, sources
from .._types.enum_bases import Mode, OpenMode
from .._types.spelling import Spelling
from .._types.values import is_value
from .causes import CHANGED, NOT_READ, TABLES_LAST, cause_in_the_format, cause_of_change, show_copy
from .draft import Draft, Target
from .drafted import DraftedPart, parts_with_keys, root_of, unwritable_in
from .equality import are_equal, shape_of
from .refusals import Refusal, lossy

_PLAIN = (str, int, float, bool, list, tuple, dict)

_bare_adapter = PerType(TypeAdapter).get


class Comparison:
    """Compares copies with the value of one draft."""

    def __init__(self, draft: Draft, target: Target) -> None:
        self._draft = draft
        self._outline = target.model.outline
        self._format = target.format

    def first_loss(self, copy: object, written: Any) -> Refusal | None:
        """Return the first thing that `copy`, which was loaded from `written`, has lost."""
        if loss := self._lost_member(copy):
            return loss
        return next(self._losses(root_of(self._draft, written), unwrapped(copy)), None)

    def _lost_member(self, copy: object) -> Refusal | None:
        """Find a member that its dialect refused, and that a union then wrote as a plain value.

        The comparison would miss that for a closed type, whose member equals its name.
        """
        refused, data = self._draft.refused_modes, self._draft.data
        if not refused:
            return None
        loaded = sources(self._outline, copy, data)
        kept = {(part.path, part.value) for part in loaded if isinstance(part.value, Mode)}
        for path, _, value, *_ in sources(self._outline, self._draft.value, data):
            if isinstance(value, Mode) and value in refused and (path, value) not in kept:
                return lossy(ROOT + path, f"would load again as a plain value: {refused[value]}")
        return None

    def _losses(self, part: DraftedPart, copy: Any) -> Iterator[Refusal]:
        given = part.value
        if are_equal(given, copy):
            return
        if shape_of(given) is not None and shape_of(given) is shape_of(copy):
            yield from self._losses_inside(part, copy)
        elif (converted := _converted(given, type(copy))) is not ABSENT:
            yield from self._losses(part._replace(value=converted), copy)
        elif not _is_another_form(part, copy):
            cause = cause_of_change(given, copy, part.draft, self._format)
            yield self._loss(part, f"would load again as {show_copy(given, copy)}: {cause}")

    def _losses_inside(self, parent: DraftedPart, copy: object) -> Iterator[Refusal]:
        copies = dict(parts_of(copy))
        if isinstance(parent.value, dict):
            copies = _by_given_keys(parent.value, copies)
        order = list(copies)

        for _, part in parts_with_keys(self._outline, parent):
            if part.name in copies:
                in_field = part._replace(field=part.field or parent.field)
                yield from self._losses(in_field, unwrapped(copies.pop(part.name)))
            elif part.value is None and self._format is TOML:
                yield self._loss(part, f"would be lost: {cause_in_the_format(None, TOML)}")
            else:
                yield self._loss(part, f"would be lost: {NOT_READ}")

        if copies:
            yield lossy(parent.path, f"would load again with more in it: {CHANGED}")
        if isinstance(parent.value, OrderedDict) and list(parent.value) != order:
            cause = TABLES_LAST if self._format is TOML else CHANGED
            yield lossy(parent.path, f"would load again in another order: {cause}")

    def _loss(self, part: DraftedPart, what: str) -> Refusal:
        path = tuple(map(as_python_key, part.path))
        return unwritable_in(self._outline, part) or lossy(path, what)


def _converted(given: object, kind: type) -> Any:
    """Return what a bare field of a type makes of plain data, as a `Path` of text, or `ABSENT`.

    The real field's validators may do more than convert, as when they clamp a number.
    """
    # What a mode's spelling means depends on its field.
    if type(given) not in _PLAIN or type(given) is kind or issubclass(kind, Mode):
        return ABSENT
    try:
        converted = _bare_adapter(kind).validate_python(given)
    except Exception:  # pydantic does not know the type, or the type refuses the data.
        return ABSENT
    return converted if type(converted) is kind else ABSENT


def _is_another_form(part: DraftedPart, copy: Any) -> bool:
    """Tell whether a copy is the same value in another form, as a member is for its spelling."""
    given = part.value
    if given is None or copy is None:
        return False
    if isinstance(copy, Mode) and not isinstance(given, Mode):
        # A spelling was assigned, which pydantic does not validate. The file may have another.
        return bool(member_for(given, _spellings_of(part)) == copy or given == part.data)
    if isinstance(given, Mode) and part.data is ABSENT:
        # The file leaves the field out, and its default is a spelling.
        return bool(member_for(copy, _spellings_of(part)) == given)
    if isinstance(given, Set) and isinstance(copy, Set):
        return _is_a_converted_set(part, copy)
    # In a union with `str`, an object loads again as the text that was written for it.
    return _may_become_text(given, part) and type(copy) is str and copy == part.draft


def _spellings_of(part: DraftedPart) -> Sequence[Spelling[Any]]:
    if part.field is None:
        return ()
    return part.field.spellings + part.field.item_spellings


def _may_become_text(value: object, part: DraftedPart) -> bool:
    if part.field and part.field.is_any:  # Nothing says that the program accepts text there.
        return False
    return type(value) not in _PLAIN and not isinstance(value, SECRETS)


def _is_a_converted_set(part: DraftedPart, copy: Set[Any]) -> bool:
    """Tell the same of a set, whose items cannot be paired with the file's."""
    given: Set[Any] = part.value
    if type(part.draft) is not list or len(given) != len(copy):
        return False
    lost, gained = given - copy, copy - given
    if not are_equal(given - lost, copy - gained):
        return False
    if all(_may_become_text(item, part) for item in lost):
        return gained <= {item for item in part.draft if isinstance(item, str)}
    forms, kinds = set(), set(map(type, gained))
    for item in lost:
        forms.add(member_for(item, _spellings_of(part)))
        forms.update(_converted(item, kind) for kind in kinds)
    return gained <= forms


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
