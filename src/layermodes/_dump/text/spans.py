"""Says where a value is in a text, and replaces parts of a text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(eq=False)
class Span:
    """Holds the offsets of one value, and the spans of its items or entries."""

    entry: int
    """Where its key or its dash starts."""
    head: int
    """Where its colon or its dash ends, with any anchor and tag."""
    start: int
    end: int
    children: dict[Any, "Span"] = field(default_factory=dict)
    """By index, or else by the text of the key."""
    is_block: bool = False
    """Whether it is a collection that has no brackets."""
    text: str = ""
    """What it reads as, if it is a YAML scalar."""
    key: range = range(0)
    """Where its key is, without any anchor or tag."""

    def with_all_below(self) -> list["Span"]:
        spans = [self]
        for span in spans:  # The list grows as we go.
            spans += span.children.values()
        return spans


class Splice(NamedTuple):
    """Puts a text in the place of a range of characters."""

    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Apply splices. Insertions at one place keep their order, and deletions may overlap."""
    pieces: list[str] = []
    done = 0
    for start, end, new in sorted(splices, key=lambda splice: (splice.start, splice.end)):
        pieces += text[done:start], new
        done = max(done, end)
    return "".join(pieces) + text[done:]
