"""Tells which item of a changed list is which, so that each keeps its text and its comments.

Items are paired in three steps: those that are equal, those that have one name, and those that are
in one place. The rest are deleted and added. A doubt is about one item, and never about its list.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property

from ..drafted import DraftedPart
from ..refusals import TWO_SAVES, not_editable
from ..resemblance import misfits
from ..text.edits import has_a_comment, name_of_mark
from .names import KIND_KEYS, name_key_of, name_of, sole_key_of
from .old_text import OldText


class ItemMatcher:
    """Pairs the old items of one list with the new ones. Each goes by its index."""

    def __init__(
        self, olds: Sequence[DraftedPart], news: Sequence[DraftedPart], text: OldText
    ) -> None:
        self._olds, self._news, self._text = olds, news, text
        self._old_drafts = [repr(item.draft) for item in olds]
        self._new_drafts = [repr(item.draft) for item in news]
        self._origins: dict[int, int] = {}
        self._middle = range(len(olds))
        """The old items between the list's common start and its common end."""

    def origins(self) -> dict[int, int]:
        """Return the old item of each new one that has one. Raises `Refusal`."""
        self._pair_equal_items()
        deleted, added = self._unpaired()
        if deleted and added:
            self._pair_by_name()
            self._pair_by_place()
        deleted, added = self._unpaired()
        self._check_equal_items(deleted, added)
        if added:
            self._check_deleted_items(deleted, added)
        self._check_moved_numbers()
        return self._origins

    def _unpaired(self) -> tuple[list[int], list[int]]:
        kept = set(self._origins.values())
        olds = [old for old in range(len(self._olds)) if old not in kept]
        return olds, [new for new in range(len(self._news)) if new not in self._origins]

    # The three steps.

    def _pair_equal_items(self) -> None:
        olds, news = self._old_drafts, self._new_drafts
        start, old_end, new_end = 0, len(olds), len(news)
        while start < min(old_end, new_end) and olds[start] == news[start]:
            self._origins[start] = start
            start += 1
        while start < min(old_end, new_end) and olds[old_end - 1] == news[new_end - 1]:
            old_end, new_end = old_end - 1, new_end - 1
            self._origins[new_end] = old_end
        self._middle = range(start, old_end)

        if len(olds) == len(news):  # An item that has not changed need not move.
            self._origins |= {index: index for index in self._middle if olds[index] == news[index]}
        unpaired_olds, unpaired_news = self._unpaired()
        waiting = _grouped(unpaired_olds, olds.__getitem__)
        for new in unpaired_news:
            if equals := waiting.get(news[new]):
                self._origins[new] = equals.popleft()

    def _pair_by_name(self) -> None:
        unpaired_olds, unpaired_news = self._unpaired()
        olds = _grouped(unpaired_olds, lambda old: self._name_of(self._olds[old]))
        news = _grouped(unpaired_news, lambda new: self._name_of(self._news[new]))
        for name in olds:
            if name is not None and len(olds[name]) == len(news[name]) == 1:
                [old], [new] = olds[name], news[name]
                # A conv that takes the name of a pool has none of the pool's reasons.
                if _class_of(self._olds[old]) is _class_of(self._news[new]):
                    self._pair(old, new)

    def _pair_by_place(self) -> None:
        kept = {old: old for old in self._origins.values()}
        old_gaps, new_gaps = _gaps(len(self._olds), kept), _gaps(len(self._news), self._origins)
        pairs: list[tuple[int, int]] = []
        for neighbours in old_gaps:
            olds = _grouped(old_gaps[neighbours], lambda old: _kind_of(self._olds[old]))
            news = _grouped(new_gaps.get(neighbours, ()), lambda new: _kind_of(self._news[new]))
            for kind in olds:
                if len(olds[kind]) == len(news[kind]):
                    pairs += zip(olds[kind], news[kind], strict=True)

        moved = self._that_seem_moved(pairs)
        for number, (old, new) in enumerate(pairs):
            sole_keys = {sole_key_of(self._olds[old]), sole_key_of(self._news[new])} - {None}
            if number not in moved and len(sole_keys) < 2:
                self._pair(old, new)

    def _that_seem_moved(self, pairs: list[tuple[int, int]]) -> set[int]:
        """Return the number of each pair that has an item which is more like some other."""
        deleted, added = map(set, self._unpaired())
        olds = [self._olds[old].draft for old, _ in pairs]
        news = [self._news[new].draft for _, new in pairs]
        other_olds = [self._olds[old].draft for old in deleted - {old for old, _ in pairs}]
        other_news = [self._news[new].draft for new in added - {new for _, new in pairs}]
        return misfits(olds, news, other_news) | misfits(news, olds, other_olds)

    def _pair(self, old: int, new: int) -> None:
        """Pair two items that differ. Raises `Refusal` if the new one may be another item."""
        before, after = self._olds[old], self._news[new]
        if self._name_of(before) != self._name_of(after) or _kind_of(before) != _kind_of(after):
            self._text.check_is_all_read(before, "may now be another item", TWO_SAVES)
        self._origins[new] = old

    def _name_of(self, item: DraftedPart) -> Hashable:
        return name_of(item, self._name_key)

    @cached_property
    def _name_key(self) -> Hashable:
        return name_key_of(self._text.outline, self._text.config, self._olds, self._news)

    # The doubts.

    def _check_equal_items(self, deleted: list[int], added: list[int]) -> None:
        """Refuse if one of several equal items comes or goes, and it matters which."""
        drafts = self._old_drafts
        changed = {drafts[old] for old in deleted} | {self._new_drafts[new] for new in added}
        # The common start and end may have taken some of them, in place of others.
        start, end = self._middle.start, self._middle.stop
        while start > 0 and drafts[start - 1] in changed:
            start -= 1
        while end < len(drafts) and drafts[end] in changed:
            end += 1

        suspects = [old for old in range(start, end) if drafts[old] in changed]
        gone = set(deleted)
        for first, *others in _grouped(suspects, drafts.__getitem__).values():
            if not others or gone.issuperset([first, *others]):
                continue
            own = self._text.extras_of(self._olds[first])
            if any(self._text.extras_of(self._olds[other]) != own for other in others):
                raise not_editable(
                    self._olds[first].path,
                    "equals another item but for a comment or the like, "
                    "so we cannot tell which of them comes or goes",
                )

    def _check_deleted_items(self, deleted: list[int], added: list[int]) -> None:
        """Refuse to delete what a person wrote about an item that may have become a new one."""
        new_classes = {_class_of(self._news[new]) for new in added}
        change = "may have become one of the new items"
        for old in deleted:
            item = self._olds[old]
            self._text.check_is_all_read(item, change, TWO_SAVES)
            if _class_of(item) in new_classes and (marks := self._text.editor.marks_of(item.path)):
                cause = f"{change}, but has {name_of_mark(marks[0])}"
                raise not_editable(item.path, cause, TWO_SAVES)

    def _check_moved_numbers(self) -> None:
        """Refuse to move a number whose comment may be about its place, as `# height` is."""
        in_new_order = [self._origins[new] for new in sorted(self._origins)]
        for old, in_its_place in zip(sorted(in_new_order), in_new_order, strict=True):
            item = self._olds[old]
            if old == in_its_place or isinstance(item.data, str | dict | list):
                continue
            if has_a_comment(self._text.editor.marks_of(item.path)):
                cause = "would move, but has a comment, which may be about its place"
                raise not_editable(item.path, cause)


def _grouped(indices: Iterable[int], key: Callable[[int], Hashable]) -> dict[Hashable, deque[int]]:
    groups: dict[Hashable, deque[int]] = defaultdict(deque)
    for index in indices:
        groups[key(index)].append(index)
    return groups


def _gaps(length: int, paired: dict[int, int]) -> dict[Hashable, list[int]]:
    """Return each run of unpaired items, under the old indices of its two neighbours."""
    gaps: dict[Hashable, list[int]] = {}
    previous: int | None = None
    run: list[int] = []
    for index in range(length + 1):
        if index < length and index not in paired:
            run.append(index)
            continue
        if run:
            gaps[previous, paired.get(index)] = run
        previous, run = paired.get(index), []
    return gaps


def _class_of(item: DraftedPart) -> type | None:
    """Return an item's class. Any scalar may be an edit of any other, so they all have `None`."""
    if type(item.draft) in (dict, list):
        return type(item.value)
    return None


def _kind_of(item: DraftedPart) -> Hashable:
    if type(item.draft) is not dict:
        return _class_of(item)
    return _class_of(item), *(repr(item.draft.get(key)) for key in KIND_KEYS)
