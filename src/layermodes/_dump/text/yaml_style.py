"""Writes new values for a YAML text, in the style that the text already has."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ..._formats import yaml
from ..._formats.documents import TIMESTAMP
from ..._formats.yaml_scalars import NULLS, resolve_plain
from .floats import float_like
from .verbatim import Verbatim
from .yaml_spans import YamlSpans

# A key with nothing after it, and the start of the next line that is no comment.
_NESTING = re.compile(r"^([ -]*)_+: *(?:[&#].*)?\n(?: *(?:#.*)?\n)*+( *)(-|_)", re.MULTILINE)

_FEW = 2
"""So many quoted texts show no habit, since each may need its quotes."""

_BOOLEANS = {
    case(word): case for case in (str.lower, str.title, str.upper) for word in ("true", "false")
}
"""The letter case of each spelling."""

_BARE = "text"
"""An example of a text with no quotes."""

_BLOCK_HEADER = re.compile(r"[|>][-+1-9]*")
_NEEDS_AN_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_FIRST_MARGIN = re.compile(r"^ *(?=\S)", re.MULTILINE)


def is_filled(value: object) -> bool:
    """Tell whether a value is a collection that is not empty."""
    return type(value) in (dict, list) and bool(value)


def is_flat(value: object) -> bool:
    """Tell whether a value is a list that holds no filled collection."""
    return type(value) is list and not any(map(is_filled, value))


class YamlStyle:
    """Writes values with the indentation and the spellings of one text."""

    def __init__(self, spans: YamlSpans) -> None:
        self._spans = spans

    def flow(self, value: Any, margin: str | None = None, like: str = "") -> str:
        """Write a value as it may be inside brackets, in place of the text `like`."""
        if type(value) is list:
            return f"[{', '.join(map(self.flow, value))}]"
        if type(value) is dict:
            pairs = (f"{self.key(key)}: {self.flow(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if text := self._spelt_like(value, like):
            return text
        return yaml.write([value], default_flow_style=True).removeprefix("[").removesuffix("]\n")

    def key(self, key: object, like: str = "") -> str:
        """Write a key as it may be inside brackets. A new one gets quotes only if it needs them."""
        return self.flow(key, like=like or _BARE)

    def inline(self, value: object, like: str = "") -> str:
        """Write a value on one line, outside any brackets."""
        if type(value) in (dict, list):
            return self.flow(value)
        if text := self._spelt_like(value, like):
            return text
        return yaml.write([value]).removeprefix("- ").removesuffix("\n")

    def after_key(self, value: object) -> str:
        """Write what follows the colon of a key in a block. For null, that may be nothing."""
        if value is None and not self._usual(NULLS):
            return ""
        return f" {self.inline(value)}"

    def _spelt_like(self, value: object, like: str) -> str | None:
        """Write a scalar like the one that it replaces, or else as the file usually does."""
        if type(value) is Verbatim:
            return value
        if value is None:
            return self._usual(NULLS) or "null"
        if type(value) is bool:
            if like not in _BOOLEANS:
                like = self._usual(_BOOLEANS)
            return _BOOLEANS[like](str(value))
        if type(value) is int:
            return str(value)
        if isinstance(value, str) and like in NULLS:  # The text is new.
            like = self._usual_quote
        return float_like(value, like) or _quoted_like(value, like)

    def _usual(self, spellings: Iterable[str]) -> str:
        """Return the spelling that the file has most often, or else the first."""
        return max(spellings, key=self._counts.__getitem__)

    @cached_property
    def _usual_quote(self) -> str:
        """Return the quote that most of the file's texts have, or `""`."""
        quotes = self._spans.quotes
        plain = sum(type(resolve_plain(text)) is str for text in self._counts.elements())
        if quotes.total() > max(plain, _FEW):
            return quotes.most_common(1)[0][0]
        return ""

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(scalar.text for scalar in self._spans.plain_scalars if not scalar.is_key)

    @cached_property
    def _indents(self) -> dict[type, int]:
        indents: dict[str, int] = {}
        for key, child, kind in _NESTING.findall(self._spans.blanked):
            if len(child) > len(key) or (kind == "-" and len(child) == len(key)):
                indents.setdefault(kind, len(child) - len(key))
        return {dict: indents.get("_", 2), list: indents.get("-", 0)}

    def is_block(self, value: object) -> bool:
        """Tell whether a new value gets lines of its own. A flat list follows the file's others."""
        if is_flat(value) and self._has_flat_lists_in_brackets:
            return False
        return is_filled(value)

    @cached_property
    def _has_flat_lists_in_brackets(self) -> bool:
        votes = 0
        for span in self._spans.root.with_all_below():
            is_a_list = 0 in span.children
            if is_a_list and not any(item.children for item in span.children.values()):
                votes += -1 if span.is_block else 1
        return votes > 0

    def block(self, collection: Any, column: int) -> str:
        """Write a collection on several lines, with a margin before all but the first."""
        return f"\n{' ' * column}".join(self._lines(collection))

    def indent_of(self, collection: object) -> int:
        """Return how much further in than its key a collection is."""
        return self._indents[type(collection)]

    def _lines(self, collection: Any) -> Iterator[str]:
        if type(collection) is list:
            for item in collection:
                first, *others = self._lines(item) if self.is_block(item) else [self.inline(item)]
                yield f"- {first}"
                yield from (f"  {line}" for line in others)
            return
        for key, value in collection.items():
            if self.is_block(value):
                yield f"{self.inline(key, like=_BARE)}:"
                yield from (" " * self.indent_of(value) + line for line in self._lines(value))
            else:
                yield f"{self.inline(key, like=_BARE)}:{self.after_key(value)}"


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
        # A single line break would read as a space.
        content = re.sub(r"(?<=[^\n])\n", "\n\n", content)

    indent = margin[0].removesuffix(own_margin[0])
    # An empty line may be indented or not, so keep the ones that are there.
    empty_lines = (line for line in body.split("\n") if indent.startswith(line))
    lines = [indent + line if line else next(empty_lines, "") for line in content.split("\n")]
    return "\n".join([indicators + header_comment(written), *lines])
