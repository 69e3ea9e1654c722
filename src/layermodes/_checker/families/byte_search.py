"""Telling from a file's bytes, before any parser, whether it may be a family's.

Few files of a repository are, so this is what makes a whole run fast.
"""

import re
from collections.abc import Container
from functools import cache

from .notations import NOTATIONS, Notation
from .tables.row import ANY_CLASS, Row, Table

_TEMPLATE = re.compile(rb'\{\{|\{%|<%|":\s*\$')


def without_nuls(data: bytes) -> bytes:
    """Drop NUL bytes, so that the search also finds keys in a UTF-16 file.

    The reader then reports its encoding.
    """
    return data.replace(b"\0", b"")


def is_template(data: bytes) -> bool:
    return bool(_TEMPLATE.search(data))


def has_a_call(file: str, data: bytes, families: Container[str]) -> bool:
    """Tell whether the bytes have a notation's words, a class that it names, and its argument."""
    has = cache(lambda pattern: re.search(pattern.encode(), data))  # Rows share their patterns.
    return any(
        all(map(has, patterns))
        for notation in NOTATIONS
        if file.lower().endswith(notation.file) and all(map(has, notation.words))
        for table in notation.tables
        if table.family in families
        for patterns in _patterns(notation, table)
    )


@cache
def _patterns(notation: Notation, table: Table) -> list[list[str]]:
    """Return what each row needs, with the quickest searches first."""
    return [[*_argument(row), *_class(notation, table, row)] for row in table.rows]


def _argument(row: Row) -> list[str]:
    return [rf"{step}\b" for step in row.path if isinstance(step, str)]


def _class(notation: Notation, table: Table, row: Row) -> list[str]:
    if row.classes == ANY_CLASS:
        return []
    name = f"(?:{'|'.join(row.classes.split())}){notation.after_name}"
    if not notation.imports:
        return [name, rf"\b{name}"]
    is_optional = "?" if table in notation.bare else ""
    return [name, rf"(?<![\w.])(?:(?:{table.module})\.){is_optional}{name}"]
