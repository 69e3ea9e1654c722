"""Keeps the spelling of YAML scalars that are written again in another place.

Our own spelling of `no` or `1e-3` would be another value to a parser of YAML 1.1.
"""

import re
from collections.abc import Iterable
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.documents import rebuilt, value_at, with_scalars
from ..._formats.parsed_file import ParsedFile
from ..._formats.yaml_scalars import reads_otherwise_in_1_1, resolve_plain
from ..refusals import not_editable
from .lines import Lines
from .spans import Span
from .yaml_spans import PlainScalar

_NOT_IN_BRACKETS = re.compile(r"[,?\[\]{}]")
_SYNTAX = re.compile("[*&!|>]")


class Verbatim(str):
    """A text that is already YAML, and is valid both inside and outside brackets."""


class Copier:
    """Copies the values that aliases give, with the text that their anchors have for each part."""

    def __init__(self, config: ParsedFile, lines: Lines, root: Span) -> None:
        self._config, self._lines = config, lines
        self._by_start = {span.start: span for span in root.with_all_below() if not span.is_block}

    def value(self, path: FullPath) -> Any:
        """Return the value at a path. Raises `Refusal`."""
        return rebuilt(value_at(self._config.documents, path), self._copy, path)

    def key(self, path: FullPath) -> str:
        """Return the last key of a path, so that it gets no quotes if the file has none."""
        key = str(path[-1])
        is_plain = self._lines.text.startswith(key, self._config.locate({path})[path].key)
        if key and is_plain and not _NOT_IN_BRACKETS.search(key):
            return Verbatim(key)
        return key

    def _copy(self, path: FullPath, data: Any) -> object:
        if tag := self._config.tag_at(path):
            raise not_editable(path, f"would have to be written out, but has the tag {tag.name}")
        span = self._by_start.get(self._config.locate({path})[path].value)
        if span and not self._config.written_tag(path) and self._fits_anywhere(span):
            return Verbatim(self._lines.text[span.start : span.end])
        if type(data) is dict:
            return {self.key((*path, key)): item for key, item in data.items()}
        return data

    def _fits_anywhere(self, span: Span) -> bool:
        written = self._lines.text[span.start : span.end]
        if (
            not written
            or "\n" in written
            or _SYNTAX.search(self._lines.blanked, span.start, span.end)
        ):
            return False
        is_plain = written[0] not in "[{\"'"
        return not (is_plain and _NOT_IN_BRACKETS.search(written))


def spelt_like(data: Any, removed: Iterable[PlainScalar]) -> Any:
    """Copy new data, and give it the spellings of removed scalars that YAML 1.1 reads otherwise."""
    spellings = {}
    for scalar in removed:
        if not scalar.is_key and reads_otherwise_in_1_1(scalar.text, is_key=False):
            spellings[repr(resolve_plain(scalar.text))] = Verbatim(scalar.text)
    return with_scalars(data, lambda value: spellings.get(repr(value), value))
