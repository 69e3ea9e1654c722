"""Decides which fields of a new section, item or file are written.

A person's file should not fill up with defaults, and a default may be a password from the
environment. If too little is written, the next round of edits adds the rest.
"""

from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import BaseModel

from ..._findings.display import show_path
from ..._findings.finding import FullPath, KeyPath
from ..._formats.documents import ABSENT
from ..draft import Target
from ..drafted import DraftedPart, differ, entries_of, is_unwritable, items_of, unwritable_in, walk
from ..equality import are_equal
from ..guard import Guard
from ..refusals import Reason, Refusal

_NO_TEXTS = (date, time, timedelta, Decimal, Enum)
"""These are written as text, but are no passwords."""


class Detail(Enum):
    EVERY_FIELD = auto()
    SET_FIELDS = auto()
    """Those, and any others that the file or an error calls for."""


class _Habits(NamedTuple):
    """Says which fields a file writes."""

    has_every_field: bool
    keys_by_class: dict[type, set[Any]]
    """The keys that all of the file's mappings of a class have."""


class Additions:
    """Makes the data that is added to one file."""

    def __init__(
        self,
        target: Target,
        guard: Guard,
        detail: Detail,
        file: DraftedPart | None = None,
        troubles: Iterable[FullPath] = (),
    ) -> None:
        """`file` is the root of the old file. `troubles` are where a short form did not load."""
        self._outline = target.model.outline
        self._guard = guard
        self._detail = detail
        self._file = file
        self._troubled: set[KeyPath] = set()
        for path in map(_without_indices, troubles):
            self._troubled.update(path[:end] for end in range(len(path) + 1))

    def data_for(self, new: DraftedPart, old: DraftedPart | None = None) -> Any:
        """Return what to write for `new`. `old` is what was in its place. Raises `Refusal`."""
        if is_unwritable(new.draft) and (refusal := unwritable_in(self._outline, new)):
            raise refusal
        if type(new.draft) is list:
            return [self.data_for(item) for item in items_of(new)]
        if type(new.draft) is not dict:
            return new.draft

        news = entries_of(self._outline, new)
        olds = {}
        if old and type(old.draft) is dict and type(old.value) is type(new.value):
            olds = entries_of(self._outline, old, new.draft)
            needed = [key for key in new.draft if self.is_needed(new, olds[key], news[key])]
        else:
            needed = [key for key in new.draft if self._is_set(new, key, news[key])]
            if old and not needed:  # The section is new, and `{}` would tell a reader nothing.
                needed = [key for key in new.draft if self._is_harmless(new, news[key])]

        keys = self._with_usual_keys(new, news, set(needed), is_an_item=not olds)
        if old and olds and type(old.data) is dict and not isinstance(new.value, dict):
            # The order of fields means nothing to a model, so keep the file's.
            places = {key: place for place, key in enumerate(old.data)}
            keys.sort(key=lambda key: places.get(key, len(places)))
        data: dict[Any, Any] = {}
        for key in keys:
            # If the value needs what is left out here, reading it back says so.
            if not is_unwritable(news[key].draft):
                path = news[key].path[len(new.path) :]
                _put(data, path, self.data_for(news[key], olds.get(key)))
        return data

    def is_needed(self, owner: DraftedPart, old: DraftedPart, new: DraftedPart) -> bool:
        """Tell whether the file has a key, or would give another value without it."""
        if old.data is not ABSENT:
            return True
        if not differ(old, new):
            return False
        self._check_default(owner, new)
        return new.path[-1] not in self._outline.computed_keys.get(type(owner.value), ())

    def _check_default(self, owner: DraftedPart, part: DraftedPart) -> None:
        """Refuse to write out a text that a factory gave, and that it now gives no more.

        It was most likely read from the environment. A factory such as `uuid4` is no such case.
        """
        if not (isinstance(owner.value, BaseModel) and _is_a_factorys_text(owner.value, part)):
            return  # A dataclass does not record whether the program has set the text.
        factory = part.field.factory if part.field else None
        if factory and are_equal(factory(), factory()):
            raise Refusal(
                Reason.SECRET,
                f"{show_path(part.path)} has a text that its default_factory gives no more, "
                "which may be a secret",
                part.path,
                remedy="to write it, assign it to the field",
            )

    def _is_set(self, owner: DraftedPart, key: Any, part: DraftedPart) -> bool:
        if part.field:
            return not _is_unset(owner.value, part)
        return key not in self._outline.computed_keys.get(type(owner.value), ())

    def _with_usual_keys(
        self, new: DraftedPart, parts: dict[Any, DraftedPart], needed: set[Any], *, is_an_item: bool
    ) -> list[Any]:
        """Return the needed keys, and those that the file's habits or an error call for."""
        if self._detail is Detail.EVERY_FIELD or len(needed) == len(new.draft):
            return list(new.draft)
        usual = set()
        if self._habits.has_every_field:
            usual.update(new.draft)
        elif is_an_item:
            usual.update(self._habits.keys_by_class.get(type(new.value), ()))
        if _without_indices(new.path) in self._troubled:
            usual.update(
                key for key, part in parts.items() if part.field and part.field.is_essential
            )

        keys = []
        for key in new.draft:
            if key in needed or (key in usual and self._is_harmless(new, parts[key])):
                keys.append(key)
        return keys

    def _is_harmless(self, owner: DraftedPart, part: DraftedPart) -> bool:
        """Tell whether a field may be written though the value may not need it."""
        if _is_a_factorys_text(owner.value, part):
            return False
        # A model's own fields are judged one by one, when it is written.
        return type(part.value) in self._outline.classes or not self._guard.objects_to(part.draft)

    @cached_property
    def _habits(self) -> _Habits:
        if self._file is None:
            return _Habits(False, {})
        has_every_field = True
        keys_by_class: dict[type, set[Any]] = {}
        for owner, children in walk(self._outline, self._file):
            if children is None or type(owner.draft) is not dict:
                continue
            written = set()
            computed = self._outline.computed_keys.get(type(owner.value), ())
            for child in children:
                key = child.field.key if child.field else child.path[-1]
                if child.data is not ABSENT:
                    written.add(key)
                elif not (child.draft is ABSENT or is_unwritable(child.draft) or key in computed):
                    has_every_field = False
            if type(owner.value) in self._outline.classes:
                keys_by_class.setdefault(type(owner.value), written).intersection_update(written)
        return _Habits(has_every_field, keys_by_class)


def _is_unset(owner: object, part: DraftedPart) -> bool:
    if isinstance(owner, BaseModel):
        return part.name not in owner.model_fields_set
    assert part.field, "only a field has a default"
    # A dataclass does not record what was set.
    return part.field.factory is not None or part.value is part.field.default


def _is_a_factorys_text(owner: object, part: DraftedPart) -> bool:
    """Tell whether a field has a text from its `default_factory`, which may be a password."""
    if not (part.field and part.field.factory and isinstance(part.draft, str)):
        return False
    return not isinstance(part.value, _NO_TEXTS) and _is_unset(owner, part)


def _put(data: dict[Any, Any], path: KeyPath, value: object) -> None:
    """Put a value under its key, or at the end of an `AliasPath` that has only keys."""
    *parents, last = path
    if parents and not all(isinstance(key, str) for key in path):
        return
    for key in parents:
        data = data.setdefault(key, {})
    data[last] = value


def _without_indices(path: FullPath) -> tuple[str, ...]:
    """Return the keys of a path. Its indices may differ from one round to the next."""
    return tuple(key for key in path if isinstance(key, str))
