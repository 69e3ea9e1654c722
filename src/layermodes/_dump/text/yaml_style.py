"""Writes new values for a YAML text, in the style that the text already has."""

import re
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from typing import Any

from ..._formats import yaml
from ..._formats.documents import TIMESTAMP

# A key with nothing after it, and the start of the next line that is no comment.
_NESTING = re.compile(r"^([ -]*)_+: *(?:[&#].*)?\n(?: *(?:#.*)?\n)*+( *)(-|_)", re.MULTILINE)

_BLOCK_HEADER = re.compile(r"[|>][-+1-9]*")
_NEEDS_AN_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_FIRST_MARGIN = re.compile(r"^ *(?=\S)", re.MULTILINE)


def is_filled(value: object) -> bool:
    """Tell whether a value is a collection that is not empty."""
    return type(value) in (dict, list) and bool(value)


class YamlStyle:
    """Writes values with the indentation of one text."""

    def __init__(self, blanked: str) -> None:
        indents: dict[str, int] = {}
        for key, child, kind in _NESTING.findall(blanked):
            if len(child) > len(key) or (kind == "-" and len(child) == len(key)):
                indents.setdefault(kind, len(child) - len(key))
        self._indents: dict[type, int] = {dict: indents.get("_", 2), list: indents.get("-", 0)}

    def flow(self, value: object, margin: str | None = None, like: str = "") -> str:
        """Write a value as it may be inside brackets. Text gets the quotes that `like` has."""
        if text := _quoted_like(value, like):
            return text
        return yaml.write([value], default_flow_style=True).removeprefix("[").removesuffix("]\n")

    def inline(self, value: object, like: str = "") -> str:
        """Write a value on one line, outside any brackets."""
        if type(value) in (dict, list):
            return self.flow(value)
        if text := _quoted_like(value, like):
            return text
        return yaml.write([value]).removeprefix("- ").removesuffix("\n")

    def block(self, collection: Any, column: int) -> str:
        """Write a collection on several lines, with a margin before all but the first."""
        return f"\n{' ' * column}".join(self._lines(collection))

    def indent_of(self, collection: object) -> int:
        """Return how much further in than its key a collection is."""
        return self._indents[type(collection)]

    def _lines(self, collection: Any) -> Iterator[str]:
        if type(collection) is list:
            for item in collection:
                first, *others = self._lines(item) if is_filled(item) else [self.inline(item)]
                yield f"- {first}"
                yield from (f"  {line}" for line in others)
            return
        for key, value in collection.items():
            if is_filled(value):
                yield f"{self.inline(key)}:"
                yield from (" " * self.indent_of(value) + line for line in self._lines(value))
            else:
                yield f"{self.inline(key)}: {self.inline(value)}"


def _quoted_like(value: object, like: str) -> str | None:
    if not isinstance(value, str):
        return None
    if TIMESTAMP.fullmatch(like) and TIMESTAMP.fullmatch(value):
        return value  # Other programs read a date only without quotes.
    if like.startswith("'") and value.isprintable():
        return "'{}'".format(value.replace("'", "''"))
    if like.startswith(("'", '"')):
        return yaml.write(value, default_style='"').removesuffix("\n")
    return None


def header_comment(written: str) -> str:
    """Return the comment after the `|` or `>` that starts a scalar, if it has one."""
    first_line = written.partition("\n")[0]
    header = _BLOCK_HEADER.match(first_line)
    return first_line[header.end() :] if header else ""


def as_block_scalar(value: object, written: str, old_value: str) -> str | None:
    """Write a text in the style of the `|` or `>` scalar `written`, if both allow that."""
    header, body = _BLOCK_HEADER.match(written), written.partition("\n")[2]
    margin, own_margin = _FIRST_MARGIN.search(body), _FIRST_MARGIN.search(old_value)
    if not (header and margin and own_margin and isinstance(value, str)):
        return None
    content, indicators = value.rstrip("\n"), header[0]
    if _NEEDS_AN_ESCAPE.search(content) or not content.rpartition("\n")[2].strip():
        return None
    states_its_indent = any(map(str.isdigit, indicators))
    if content.lstrip("\n")[0] in " \t" and not states_its_indent:
        return None

    breaks = len(value) - len(content)
    if breaks != len(old_value) - len(old_value.rstrip("\n")):
        if breaks > 1:  # Those are blank lines after the scalar, which are not ours to change.
            return None
        indicators = re.sub("[-+]", "", indicators) + ("" if breaks else "-")
    if indicators.startswith(">"):
        if re.search(r"^[ \t]", content, re.MULTILINE):  # Such a line is not folded.
            return None
        content = _folded_like(content, body)

    indent = margin[0].removesuffix(own_margin[0])
    # An empty line may be indented or not, so keep the ones that are there.
    empty_lines = (line for line in body.split("\n") if indent.startswith(line))
    lines = [indent + line if line else next(empty_lines, "") for line in content.split("\n")]
    return "\n".join([indicators + header_comment(written), *lines])


def _folded_like(content: str, body: str) -> str:
    """Break a folded text's lines after the same words as `body` does."""
    old_words: list[str] = []
    line_ends = set()
    for line in body.split("\n"):
        old_words += line.split()
        line_ends.add(len(old_words))
    words = content.split()
    unchanged = len(list(takewhile(bool, map(eq, old_words, words))))
    count = 0

    def with_its_gap(found: re.Match[str]) -> str:
        nonlocal count
        word, gap = found.groups()
        count += 1
        # Past the first change, count the words from the end.
        place = count if count <= unchanged else count + len(old_words) - len(words)
        if gap == " " and place in line_ends and (count <= unchanged or place > unchanged):
            return f"{word}\n"
        return word + gap.replace("\n", "\n\n", 1)  # A single line break would read as a space.

    return re.sub(r"(\S+)(\s*)", with_its_gap, content)
