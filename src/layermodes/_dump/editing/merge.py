"""Compares the old value's draft with the new one's, and turns each difference into an edit."""

from collections.abc import Hashable, Iterator
from typing import Any

from ..._findings.finding import FullPath
from ..._formats import TOML
from ..._formats.documents import ABSENT, TIMESTAMP, entries
from ..._formats.parsed_file import ParsedFile
from ..._outline.secrets import SECRETS
from ..._outline.sources import is_typed_dict
from ..._types.enum_bases import Mode
from ..draft import Target
from ..drafted import DraftedPart, differ, entries_of, items_of
from ..refusals import not_editable, would_lose
from ..text.edits import Edit, Replace, Resize
from .additions import Additions
from .old_lists import has_a_moved_item, name_of, start_of_run
from .unread import unread_in


class Merge:
    """Lists the edits that turn the file of the `old` root into one for the `new` root."""

    def __init__(
        self,
        old: DraftedPart,
        new: DraftedPart,
        config: ParsedFile,
        target: Target,
        additions: Additions,
    ) -> None:
        self._outline = target.model.outline
        self._old = old
        self._new = new
        self._config = config
        self._target = target
        self._additions = additions
        self._edited_origins: set[Hashable] | None = None
        """What the edits of the file's own values change, once that is known."""

    def edits(self) -> list[Edit]:
        """Return the edits, inner ones first. Raises `Refusal`."""
        edits = list(self._compare(self._old, self._new))
        if not self._config.has_borrowed_values:
            return edits
        # Now that we know which anchors change, we can decide on what borrows from them.
        self._edited_origins = set(self._origins_of(edits))
        return list(self._compare(self._old, self._new))

    def whole_document(self) -> Replace:
        """Return the edit that writes the document anew. Raises `Refusal`."""
        return self._replace(self._old, self._new)

    def _compare(self, old: DraftedPart, new: DraftedPart) -> Iterator[Edit]:
        if not differ(old, new):
            return
        if self._config.is_borrowed(old.path):
            if not self._may_follow_its_anchor(old):
                yield self._replace_borrowed(old, new)
            return

        shape = old.shape()
        if shape is not type(new.draft):  # It is a scalar or a set, or it becomes another shape.
            yield self._replace(old, new)
        elif shape is list:
            yield from self._compare_lists(old, new)
        elif self._may_be_renamed(old, new) or self._is_reordered(old, new):
            yield self._replace(old, new)
        else:
            yield from self._compare_mappings(old, new)

    def _compare_mappings(self, old: DraftedPart, new: DraftedPart) -> Iterator[Edit]:
        if self._has_another_class(old, new):
            self._check_is_all_read(old, "becomes another class")
        olds, news = entries_of(self._outline, old, new.draft), entries_of(self._outline, new)
        deleted = []
        for key, child in olds.items():
            if key not in new.draft and self._must_be_deleted(child):
                deleted.append(self._key_of(child, old))

        added = {}
        computed = self._outline.computed_keys.get(type(new.value), ())
        for key in new.draft:
            before, after = olds[key], news[key]._replace(path=olds[key].path)
            if before.data is not ABSENT and self._config.is_from_a_merge_key(before.path):
                # A key of the mapping's own overrides what `<<` gives.
                if differ(before, after) and not self._may_follow_its_anchor(before):
                    added[key] = self._replace_borrowed(before, after).value
            elif before.data is not ABSENT:
                yield from self._compare(before, after)
            elif differ(before, after) and key not in computed:
                self._additions.check_default(new, after)
                is_an_item = before.draft is ABSENT and isinstance(new.value, dict)
                data = self._additions.data_for(after, None if is_an_item else before)
                added[self._key_of(before, old)] = data
        if deleted or added:
            yield Resize(old.path, deleted, added)

    def _must_be_deleted(self, old: DraftedPart) -> bool:
        """Tell whether to delete a key that the new draft lacks. Raises `Refusal`."""
        if old.data is ABSENT:
            return False
        if old.draft is ABSENT:  # No draft has an excluded field.
            return False
        if self._config.is_from_a_merge_key(old.path):
            if self._may_follow_its_anchor(old):
                return False
            raise not_editable(old.path, "comes from a merge key, and so cannot be deleted")
        self._check_has_no_secret_tag(old)
        return True

    def _may_be_renamed(self, old: DraftedPart, new: DraftedPart) -> bool:
        """Tell whether a mapping loses one key and gains another. A field is never renamed."""
        fields: set[str] = set()
        for owner in (type(old.value), type(new.value)):
            fields.update(field.key for field in self._outline.classes.get(owner, {}).values())
            fields.update(self._outline.computed_keys.get(owner, ()))
        lost = old.draft.keys() - new.draft.keys() - fields
        gained = new.draft.keys() - old.draft.keys() - fields
        return bool(lost and gained)

    def _is_reordered(self, old: DraftedPart, new: DraftedPart) -> bool:
        """Tell whether a dict has another order than deleting and appending keys would give."""
        if self._target.format is TOML:  # It writes tables last, and so keeps no order.
            return False
        if not isinstance(old.value, dict) or is_typed_dict(self._outline, old.value):
            return False  # It loads in the order of its fields.
        wanted = list(map(str, new.draft))
        # These two differ if a validator sorts the dict.
        for order in (old.draft, old.data):
            appended = dict.fromkeys([*map(str, order), *wanted])
            if wanted == list(filter(set(wanted).__contains__, appended)):
                return False
        return True

    def _has_another_class(self, old: DraftedPart, new: DraftedPart) -> bool:
        classes = type(old.value), type(new.value)
        return classes[0] is not classes[1] and all(one in self._outline.classes for one in classes)

    def _compare_lists(self, old: DraftedPart, new: DraftedPart) -> Iterator[Edit]:
        olds, news = items_of(old), items_of(new)
        name_key, growth = self._name_key(olds), len(news) - len(olds)
        if growth:
            start = start_of_run(old.draft, new.draft, name_key)
        elif has_a_moved_item(list(zip(old.draft, new.draft, strict=True)), name_key):
            start = None
        else:
            start = 0
        if start is None:  # We cannot tell which item is which.
            yield self._replace(old, new)
            return

        deleted, added = range(start, start - growth), range(start, start + growth)
        kept_olds = (item for index, item in enumerate(olds) if index not in deleted)
        kept_news = (item for index, item in enumerate(news) if index not in added)
        for before, after in zip(kept_olds, kept_news, strict=True):
            if name_of(before.draft, name_key) != name_of(after.draft, name_key):
                self._check_is_all_read(before, "gets another name, and so may be another item")
            yield from self._compare(before, after._replace(path=before.path))

        for index in deleted:
            self._check_has_no_secret_tag(olds[index])
        if growth:
            items = [self._additions.data_for(news[index]) for index in added]
            yield Resize(old.path, deleted, items, at=start)

    def _name_key(self, items: list[DraftedPart]) -> Hashable:
        """Return a list's first key that holds plain text and that the model reads, or `ABSENT`."""
        for item in items:
            if item.shape() is not dict:
                continue
            by_path: dict[FullPath, Hashable] = {}
            for key, child in entries_of(self._outline, item).items():
                is_text = isinstance(child.data, str) and isinstance(child.draft, str)
                if is_text and not isinstance(child.value, (Mode, *SECRETS)):
                    by_path[child.path] = key
            for written in item.data:
                if (*item.path, written) in by_path:
                    return by_path[(*item.path, written)]
        return ABSENT

    def _replace(self, old: DraftedPart, new: DraftedPart) -> Replace:
        """Replace a whole value, which for a collection is to write it anew. Raises `Refusal`."""
        self._check_has_no_secret_tag(old)
        tag = self._config.written_tag(old.path)
        if tag and not _fits(tag.name, old.data, new.draft):
            raise not_editable(
                old.path, f"has the tag {tag.name}, which does not fit the new value"
            )
        # A section that becomes null is deleted, and so takes all that is in it along.
        is_anew = type(old.data) in (dict, list) and new.draft is not None
        if is_anew and (unread := unread_in(self._outline, old)):
            raise would_lose(old.path, unread)
        return Replace(old.path, self._additions.data_for(new, old), is_anew)

    def _replace_borrowed(self, old: DraftedPart, new: DraftedPart) -> Replace:
        """Give a value of its own to a place that has one from an alias or a merge key."""
        if type(old.data) in (dict, list) and type(new.draft) is type(old.data):
            raise not_editable(old.path, "is shared through an alias, but would have to differ")
        self._check_has_no_secret_tag(old)
        return Replace(old.path, self._additions.data_for(new, old))

    def _may_follow_its_anchor(self, borrowed: DraftedPart) -> bool:
        """Tell whether to leave a value to the next round, since its source may be edited now."""
        if self._edited_origins is None:
            return True
        return self._config.origin(borrowed.path) in self._edited_origins

    def _origins_of(self, edits: list[Edit]) -> Iterator[Hashable]:
        """Yield the origin of each value that the edits change, or change a part of."""
        for edit in edits:
            for end in range(1, len(edit.path) + 1):
                yield self._config.origin(edit.path[:end])
            for key in edit.deleted if isinstance(edit, Resize) else ():
                if not self._config.is_borrowed(path := (*edit.path, key)):
                    yield self._config.origin(path)

    def _key_of(self, child: DraftedPart, parent: DraftedPart) -> Any:
        if child.path[:-1] != parent.path:
            raise not_editable(
                child.path, "is the path of an alias, which cannot be added or deleted"
            )
        return child.path[-1]

    def _check_is_all_read(self, old: DraftedPart, change: str) -> None:
        """Refuse to hand what the model does not read on to something else."""
        if unread := unread_in(self._outline, old):
            raise not_editable(old.path, f"{change}, but has {unread}")

    def _check_has_no_secret_tag(self, old: DraftedPart) -> None:
        """Refuse to replace or delete what a tag's function reads. Its result may be a secret."""
        if not (self._target.tags and self._config.has_tags):
            return
        inner = [(*old.path, *parent, key) for parent, key, _ in entries(old.data)]
        for path in (old.path, *inner):
            tag = self._config.tag_at(path)
            if tag and tag.name in self._target.tags:
                raise not_editable(path, f"has the tag {tag.name}, whose value may be a secret")


def _fits(tag: str, old: object, new: object) -> bool:
    """Tell whether a tag that fits one value also fits another."""
    if tag == "!!timestamp":
        return isinstance(new, str) and bool(TIMESTAMP.fullmatch(new))
    return type(new) is type(old)
