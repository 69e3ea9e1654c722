"""Telling from a file's bytes, before any parser, whether it may be a family's.

Few files of a repository are, so this is what makes a whole run fast.
"""

import re
from collections.abc import Container
from functools import cache

from .names import KEYS, LIKELY_KEYS, UNDER_ANY_KEY
from .notations import AS_KEY, NOTATIONS, Notation
from .tables.row import ANY_CLASS, Row, Table

_TEMPLATE = re.compile(rb'\{\{|\{%|<%|":\s*\$')
_DEFINITION = re.compile(rb"\n(?:def|class) .*(?:\n(?:[ \t\r)#].*)?(?=\n))*+")

# A search that starts with plain text is many times faster, so each word has its own.
_ANNOTATION = r"(?:[\w\[\]., |]{1,80}+=\s*+)?"
_VALUE = rf"""[\w.-]{{0,80}}+{AS_KEY}(?=\s*+{_ANNOTATION}["']*+([^\s"',;)}}\]]{{0,30}}))"""
_KEYS = [
    (keys, re.compile(f"{word}{_VALUE}".encode()))
    for keys in KEYS
    for word in keys.words
    if not any(word.startswith(other) for other in keys.words if other != word)
]
_SURE_SIGNS = [f"{key}{AS_KEY}".encode() for key in LIKELY_KEYS]
_SURE_SIGNS += (rf"""{n}(?<=[\s"':=]{n})(?![^\s"',}}\]])""".encode() for n in UNDER_ANY_KEY)
_BEFORE_A_VALUE = tuple("*&!|>#(")
"""The value may come after these, or be elsewhere: an alias, an anchor, a tag, a comment."""


def searchable(file: str, data: bytes) -> bytes:
    """Drop the functions and classes of a Python file, which are no config.

    Drop NUL bytes too, so that the search also finds keys in a UTF-16 file. The reader then reports
    its encoding.
    """
    data = data.replace(b"\0", b"")
    return _DEFINITION.sub(b"", data) if file.lower().endswith(".py") else data


def is_template(data: bytes) -> bool:
    return bool(_TEMPLATE.search(data))


def has_a_name(data: bytes) -> bool:
    """Tell whether the bytes may have a mode that is known by name, or a likely key."""
    data = data.lower()
    for keys, pattern in _KEYS:
        for text in {found.decode(errors="replace") for found in pattern.findall(data)}:
            if text in keys.names or text.startswith(_BEFORE_A_VALUE) or keys.slip_from(text):
                return True
    return any(re.search(sign, data) for sign in _SURE_SIGNS)


def has_a_call(file: str, data: bytes, families: Container[str], *, defaults: bool) -> bool:
    """Tell whether the bytes have a notation's words, a class that it names, and its argument.

    With `defaults`, a class that has a default needs no argument.
    """
    has = cache(lambda pattern: re.search(pattern.encode(), data))  # Rows share their patterns.
    return any(
        all(map(has, patterns))
        for notation in NOTATIONS
        if notation.may_be_in(file, has)
        for table in notation.tables
        if table.family in families
        for patterns in _patterns(notation, table, defaults)
    )


@cache
def _patterns(notation: Notation, table: Table, defaults: bool) -> list[list[str]]:
    """Return what each row needs, with the quickest searches first."""
    return [[*_argument(row, defaults), *_class(notation, table, row)] for row in table.rows]


def _argument(row: Row, defaults: bool) -> list[str]:
    path = () if defaults and row.default else row.path
    return [rf"{step}\b" for step in path if isinstance(step, str)]


def _class(notation: Notation, table: Table, row: Row) -> list[str]:
    if row.classes == ANY_CLASS:
        return []
    name = f"(?:{'|'.join(row.classes.split())}){notation.after_name}"
    if not notation.imports:
        return [name, rf"\b{name}"]
    is_optional = "?" if table in notation.bare else ""
    return [name, rf"(?<![\w.])(?:(?:{table.module})\.){is_optional}{name}"]
