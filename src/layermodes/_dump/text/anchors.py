"""Refuses the edits of a YAML text that would part an alias from its anchor."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..._findings.finding import FullPath
from ..refusals import not_editable

_ANCHOR = re.compile(r"#.*|&([\w-]+)")
_ALIAS = re.compile(r"#.*|\*([\w-]+)")


def _names(pattern: re.Pattern[str], blanked: str) -> list[str]:
    if "&" not in blanked and "*" not in blanked:  # Most texts have neither.
        return []
    return [name for name in pattern.findall(blanked) if name]  # A comment gives no name.


class Anchors:
    """Holds the anchors and the aliases of one blanked text."""

    def __init__(self, blanked: str) -> None:
        self._blanked = blanked

    @cached_property
    def _anchors(self) -> Counter[str]:
        return Counter(_names(_ANCHOR, self._blanked))

    def check_removals(self, removals: Iterable[tuple[FullPath, str]]) -> None:
        """Check the texts that edits remove. An anchor may go only with its last alias."""
        aliases, anchors = Counter(_names(_ALIAS, self._blanked)), []
        for path, removed in removals:
            aliases.subtract(_names(_ALIAS, removed))
            anchors += [(path, name) for name in _names(_ANCHOR, removed)]
        # The parser would miss this if an earlier anchor has the same name.
        for path, name in anchors:
            if aliases[name] > 0:
                raise not_editable(path, f"would leave no anchor &{name} for its alias")

    def check_order(self, entries: Sequence[tuple[FullPath, str]]) -> None:
        """Check the texts of a collection's entries, in the order that they would get."""
        later: set[str] = set()
        for path, text in reversed(entries):
            anchors, aliases = _names(_ANCHOR, text), _names(_ALIAS, text)
            for name in anchors + aliases:
                if self._anchors[name] > 1:
                    raise not_editable(path, f"cannot move, since two anchors are named &{name}")
            for name in aliases:
                if name in later:
                    raise not_editable(path, f"would have an alias above its anchor &{name}")
            later.update(anchors)
