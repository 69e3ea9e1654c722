"""Compares the old value's draft with the new one's, and turns each difference into an edit.

An old part has the path that it has in the file. A new part has the one that it will have.
"""

from collections.abc import Iterator
from typing import Any

from ..._formats import TOML
from ..._formats.documents import TIMESTAMP
from ..draft import Target
from ..drafted import DraftedPart, differ, items_of
from ..refusals import not_editable, would_lose
from ..text.edits import Edit, End, Move, Rename, Replace, Resize, WriteOut
from .additions import Additions
from .arrangement import arrange, indices_before_moving
from .borrowing import Borrowing
from .items import ItemMatcher
from .keys import KeyMatcher
from .old_text import OldText
from .unread import unread_in


class Merge:
    """Lists the edits that turn the file of the `old` root into one for the `new` root."""

    def __init__(
        self,
        old: DraftedPart,
        new: DraftedPart,
        text: OldText,
        target: Target,
        additions: Additions,
    ) -> None:
        self._old, self._new = old, new
        self._text, self._config, self._outline = text, text.config, text.outline
        self._target = target
        self._additions = additions
        self._borrowing: Borrowing | None = None
        """It is known once the edits of the file's own values are."""
        self._has_put_off = False

    def edits(self) -> list[Edit]:
        """Return the edits, inner ones first. Raises `Refusal`."""
        edits = list(self._compare(self._old, self._new))
        if not self._config.has_borrowed_values:
            return edits
        # Now that we know which anchors change, we can decide on what borrows from them.
        self._borrowing = Borrowing(self._config, edits)
        if self._has_put_off or self._borrowing.affected:
            return list(self._compare(self._old, self._new))
        return edits

    def whole_document(self) -> Replace:
        """Return the edit that writes the document anew. Raises `Refusal`."""
        return self._replace(self._old, self._new)

    def _compare(self, old: DraftedPart, new: DraftedPart) -> Iterator[Edit]:
        is_affected = self._borrowing is not None and old.path in self._borrowing.affected
        if not (differ(old, new) or is_affected):
            return
        if self._config.is_borrowed(old.path):
            yield from self._compare_borrowed(old, new)
            return

        shape = old.shape()
        if shape is list and type(new.draft) is list:
            yield from self._compare_lists(old, new)
        elif shape is dict and type(new.draft) is dict:
            yield from self._compare_mappings(old, new)
        elif differ(old, new):  # It is a scalar or a set, or it becomes another shape.
            yield self._replace(old, new)

    def _replace(self, old: DraftedPart, new: DraftedPart) -> Replace:
        """Replace a whole value, which for a collection is to write it anew. Raises `Refusal`."""
        self._text.check_has_no_secret_tag(old)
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

    def _compare_borrowed(self, old: DraftedPart, new: DraftedPart) -> Iterator[Edit]:
        """Decide on a place that has its value from an alias or a merge key."""
        if not differ(old, new):
            # Only its anchor changes. If the model ignores a part, that may be all that does.
            if not unread_in(self._outline, old):
                yield WriteOut(old.path)
        elif self._may_follow_its_anchor(old):
            return
        elif type(old.data) in (dict, list) and type(new.draft) is type(old.data):
            self._text.check_is_all_read(old, "would have to differ from what its alias gives")
            yield WriteOut(old.path)  # The next round edits that text.
        else:
            self._text.check_has_no_secret_tag(old)
            data = self._additions.data_for(new, old)
            if self._config.is_from_a_merge_key(old.path):  # A key of its own overrides that.
                yield Resize(old.path[:-1], dict, [], {End.LAST: {old.path[-1]: data}})
            else:
                yield Replace(old.path, data)

    def _may_follow_its_anchor(self, borrowed: DraftedPart) -> bool:
        """Tell whether to leave a value to the next round, since its source may be edited now."""
        if self._borrowing is None:
            self._has_put_off = True
            return True
        return self._borrowing.would_follow(borrowed.path)

    def _compare_lists(self, old: DraftedPart, new: DraftedPart) -> Iterator[Edit]:
        olds, news = items_of(old), items_of(new)
        origins = ItemMatcher(olds, news, self._text).origins()
        for index in sorted(origins):
            yield from self._compare(olds[origins[index]], news[index])

        kept = set(origins.values())
        deleted = [index for index in range(len(olds)) if index not in kept]
        for index in deleted:
            self._text.check_has_no_secret_tag(olds[index])
        plan = arrange(range(len(olds)), range(len(news)), origins)
        if deleted or plan.runs:
            runs = {}
            for anchor, indices in plan.runs.items():
                runs[anchor] = [self._additions.data_for(news[index]) for index in indices]
            yield Resize(old.path, list, deleted, runs)
        if plan.moved:
            order = indices_before_moving(len(olds), origins, plan)
            yield Move(new.path, order, {order[index] for index in plan.moved}, old.path)

    def _compare_mappings(self, old: DraftedPart, new: DraftedPart) -> Iterator[Edit]:
        keys = KeyMatcher(old, new, self._text, self._additions)
        for key, origin in keys.origins.items():
            yield from self._compare(keys.olds[origin], keys.news[key])
            if key != origin:
                yield Rename(keys.olds[origin].path, key)

        deleted = []
        for key in keys.deleted:
            if self._must_be_deleted(keys.olds[key]):
                deleted.append(_key_of(keys.olds[key], old))
        plan = keys.arrangement()
        if deleted or plan.runs:
            runs = {}
            for anchor, added in plan.runs.items():
                place = anchor if isinstance(anchor, End) else _key_of(keys.olds[anchor], old)
                runs[place] = {_key_of(keys.news[key], new): keys.data_for(key) for key in added}
            yield Resize(old.path, dict, deleted, runs)
        if plan.moved and self._target.format is not TOML:  # It has tables last, and no order.
            texts = {key: str(_key_of(keys.news[key], new)) for key in plan.order}
            yield Move(
                new.path, list(texts.values()), set(map(texts.__getitem__, plan.moved)), old.path
            )

    def _must_be_deleted(self, old: DraftedPart) -> bool:
        """Tell whether a lost key is one of the mapping's own. Raises `Refusal`."""
        if not self._config.is_from_a_merge_key(old.path):
            self._text.check_has_no_secret_tag(old)
            return True
        if self._may_follow_its_anchor(old):
            return False
        raise not_editable(old.path, "comes from a merge key, and so cannot be deleted")


def _key_of(entry: DraftedPart, mapping: DraftedPart) -> Any:
    if entry.path[:-1] != mapping.path:
        raise not_editable(entry.path, "is the path of an alias, which cannot be added or deleted")
    return entry.path[-1]


def _fits(tag: str, old: object, new: object) -> bool:
    """Tell whether a tag that fits one value also fits another."""
    if tag == "!!timestamp":
        return isinstance(new, str) and bool(TIMESTAMP.fullmatch(new))
    return type(new) is type(old)
