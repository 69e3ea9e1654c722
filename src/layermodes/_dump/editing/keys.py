"""Tells which key of a changed mapping is which, so that each keeps its text and its comments."""

from collections.abc import Iterable
from typing import Any

from ..._formats.documents import ABSENT
from ..._outline.sources import is_typed_dict
from ..drafted import DraftedPart, entries_of
from ..text.edits import End
from .additions import Additions
from .arrangement import Arrangement, arrange
from .old_text import OldText
from .renames import renamed_keys


class KeyMatcher:
    """Pairs the old entries of one mapping with the new ones. Each goes by its key in the draft."""

    def __init__(
        self, old: DraftedPart, new: DraftedPart, text: OldText, additions: Additions
    ) -> None:
        self._old, self._new = old, new
        self._config, self._outline, self._additions = text.config, text.outline, additions
        if self._has_another_class():
            text.check_is_all_read(old, "becomes another class")
        self.olds = entries_of(text.outline, old, new.draft)
        self.news = entries_of(text.outline, new)

        self.origins: dict[Any, Any] = {}
        """The old key of each new one that the file has."""
        gained = []
        for key in new.draft:
            before, after = self.olds[key], self.news[key]
            if before.data is not ABSENT:
                # The file may have a field under another of its aliases.
                self.news[key] = after._replace(path=new.path + before.path[len(old.path) :])
                self.origins[key] = key
            elif additions.is_needed(new, before, after):
                gained.append(key)
        # No draft has an excluded field, so only a key of the old draft can be lost.
        lost = [key for key in old.draft if key not in new.draft and self._is_written(key)]

        renamed = renamed_keys(
            old,
            new,
            self._renamable(old, self.olds, lost),
            self._renamable(new, self.news, gained),
            text,
        )
        self.origins |= renamed
        self.added = [key for key in gained if key not in renamed]
        former_keys = set(renamed.values())
        self.deleted = [key for key in lost if key not in former_keys]

    def data_for(self, key: Any) -> Any:
        """Return what to write for an added key."""
        before = self.olds[key]
        is_an_item = before.draft is ABSENT and isinstance(self._new.value, dict)
        return self._additions.data_for(self.news[key], None if is_an_item else before)

    def arrangement(self) -> Arrangement:
        """Put a dict's keys where the value has them, and any other new key after the rest."""
        own = [key for key in self._old.draft if self._has_its_own_place(key)]
        if not self._order_matters(own):
            return Arrangement({End.LAST: self.added} if self.added else {}, [], set())
        placed, added = set(own), set(self.added)
        origins = {key: origin for key, origin in self.origins.items() if origin in placed}
        return arrange(
            own, [key for key in self._new.draft if key in origins or key in added], origins
        )

    def _is_written(self, key: Any) -> bool:
        return self.olds[key].data is not ABSENT

    def _has_its_own_place(self, key: Any) -> bool:
        """Tell whether a key loads where it is written. A key that `<<` also has comes first."""
        path = self.olds[key].path
        if self._config.is_from_a_merge_key(path) or self._config.overrides_a_merge_key(path):
            return False
        return self._is_written(key)

    def _order_matters(self, own: list[Any]) -> bool:
        values = self._old.value, self._new.value
        if not all(isinstance(value, dict) for value in values):
            return False  # A model loads in the order of its fields.
        if all(is_typed_dict(self._outline, value) for value in values):
            return False
        # These two differ if a validator sorts the dict.
        loaded = dict.fromkeys(self.olds[key].path[-1] for key in own)
        return list(loaded) == [key for key in self._old.data if key in loaded]

    def _renamable(
        self, mapping: DraftedPart, entries: dict[Any, DraftedPart], keys: Iterable[Any]
    ) -> dict[Any, DraftedPart]:
        """Return the entries that may be renamed, which a field or a merged key cannot be."""
        computed = self._outline.computed_keys.get(type(mapping.value), ())
        free = {}
        for key in keys:
            is_merged = self._config.is_from_a_merge_key(self.olds[key].path)
            if not (entries[key].field or key in computed or is_merged):
                free[key] = entries[key]
        return free

    def _has_another_class(self) -> bool:
        old, new = type(self._old.value), type(self._new.value)
        return old is not new and old in self._outline.classes and new in self._outline.classes
