"""Telling from a file's bytes, before any parser, whether it may be a family's.

Few files of a repository are, so this is what makes a whole run fast.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from . import FAMILIES
from .fields import LOOSE_KEYS
from .table import ITS_KEY, Notation, Row

_AS_KEY = r"""["']?\s*[:=]"""
_LOOSE_KEY = re.compile(rf"(?:{'|'.join(LOOSE_KEYS)}){_AS_KEY}".encode())
_TEMPLATE = re.compile(rb'\{\{|\{%|<%|":\s*\$')


class _Signal(NamedTuple):
    """What a file with one row's field must have."""

    file: str
    words: frozenset[bytes]
    patterns: tuple[bytes, ...]
    """These are slower, so they are tried only if the words are there."""


class Signals:
    def __init__(self, families: Sequence[str]) -> None:
        rows = [row for family in families for row in FAMILIES[family].rows]
        self._signals = {_signal(notation, row) for row in rows for notation in row.notations}
        self._words = {word for signal in self._signals for word in signal.words}

    def may_hold_modes(self, file: str, data: bytes) -> bool:
        data = _narrow(data)
        return bool(_LOOSE_KEY.search(data)) or self._has_field(file, data)

    def is_plainly_ours(self, file: str, data: bytes) -> bool:
        """Whether a text that does not parse has an owner and its key, and is no template."""
        data = _narrow(data)
        return self._has_field(file, data) and not _TEMPLATE.search(data)

    def _has_field(self, file: str, data: bytes) -> bool:
        present = {word for word in self._words if word in data}
        return any(
            signal.words <= present
            and file.lower().endswith(signal.file)
            and all(re.search(pattern, data) for pattern in signal.patterns)
            for signal in self._signals
        )


def _narrow(data: bytes) -> bytes:
    """A file in UTF-16 must be seen, to be refused. Without its zeros, it has the same words."""
    return data.replace(b"\0", b"")


def _signal(notation: Notation, row: Row) -> _Signal:
    steps = (notation.tag, *notation.arguments, *notation.beside, *row.way)
    words = [step for step in steps if isinstance(step, str) and step != ITS_KEY]
    patterns = [rf"{step}\b" for step in row.way if isinstance(step, str)]
    patterns += ["|".join(notation.under)]
    if row.owners:
        module = rf"(?:{notation.module})\.?"
        after = _AS_KEY if notation.tag == ITS_KEY else r"\b"
        names = f"(?:{'|'.join(row.owners.split())}){after}"
        patterns += [names, rf"(?<![\w.]){module}{names}"]
    return _Signal(
        notation.file, frozenset(map(str.encode, words)), tuple(map(str.encode, patterns))
    )
