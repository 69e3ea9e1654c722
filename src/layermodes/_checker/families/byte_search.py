"""Tells from a file's bytes, before it is parsed, whether it may hold a mode.

Few files of a repository do, so this is what makes a whole run fast. The search must never rule
out a file that has a finding. It therefore asks which words a file has, and not how they are
joined. Only text that is written with escapes, or as adjacent Python strings, can get past it.
"""

import re
from collections.abc import Container, Iterable
from functools import cache

from ..._formats import PYTHON, YAML, format_of
from .names import KEYS, LIKELY_KEYS, MODE_WORDS, UNDER_ANY_KEY
from .notations import AS_KEY, NOTATIONS, Notation
from .tables.row import ANY_CLASS, Row, Table

_TEMPLATE = re.compile(rb'\{\{|\{%|<%|":\s*\$')
_DEFINITION = re.compile(rb"\n(?:def|class) .*(?:\n(?:[ \t)#].*)?(?=\n))*+")

# What is next to a whole string. YAML needs no quotes. In TOML, a line break may follow them.
_BARE_EDGE, _QUOTED_EDGE = r"\W", r"""["'\n]"""


def searchable(file: str, data: bytes) -> bytes:
    """Drop the functions and classes of a Python file, which are no config.

    Drop NUL bytes too, so that the search also finds keys in a UTF-16 file. The parser then reports
    its encoding.
    """
    data = data.replace(b"\0", b"").replace(b"\r", b"\n")
    if format_of(file) is not PYTHON:
        return data
    between = _DEFINITION.split(data)
    # After an unclosed long string, what looks like a definition may be text with code after it.
    is_in_doubt = any(text.count(b'"""') % 2 or text.count(b"'''") % 2 for text in between)
    return data if is_in_doubt else b"".join(between)


def is_template(data: bytes) -> bool:
    return bool(_TEMPLATE.search(data))


def has_a_name(file: str, data: bytes) -> bool:
    """Tell whether the bytes may have a likely key, a mode that is known by name, or a typo."""
    data = b"\n%b\n" % data.lower()
    edge = _BARE_EDGE if format_of(file) is YAML else _QUOTED_EDGE
    present = [keys for keys in KEYS if any(word.encode() in data for word in keys.words)]
    names = {*UNDER_ANY_KEY, *(name for keys in present for name in keys.names)}
    return (
        any(_has(data, key, AS_KEY) for key in LIKELY_KEYS)
        or any(_has(data, name, f"(?<={edge}{name}){edge}") for name in names)
        or any(_has_typo(data, keys.names_with_typos) for keys in present if keys.names_with_typos)
        or (any(_has(data, word, AS_KEY) for word in MODE_WORDS) and _has_typo(data, UNDER_ANY_KEY))
    )


def _has(data: bytes, word: str, then: str) -> bool:
    return word.encode() in data and bool(re.search(f"{word}{then}".encode(), data))


def _has_typo(data: bytes, names: Iterable[str]) -> bool:
    """Search for one of the names with one wrong letter.

    A pattern is much faster if it starts with plain text. A typo leaves one half of the name as it
    is, so a typo in the first half is searched for backwards.
    """
    backwards = data[::-1]
    return any(
        _late_typo(name).search(data) or _late_typo(name[::-1]).search(backwards) for name in names
    )


@cache
def _late_typo(name: str) -> re.Pattern[bytes]:
    middle = (len(name) - 1) // 2
    endings = []
    for at in range(middle, len(name)):
        before, rest = name[middle:at], name[at:]
        endings.append(f"{before}.{{0,4}}{rest[0]}?{rest[1:]}")  # A character has up to four bytes.
        endings.append(f"{before}{rest[1::-1]}{rest[2:]}")
    return re.compile(f"{name[:middle]}(?:{'|'.join(endings)})".encode(), re.DOTALL)


def is_known_by_its_name(file: str, families: Container[str]) -> bool:
    """Tell whether a file's name alone makes it a family's. It may have lost its content."""
    for notation in NOTATIONS:
        if not notation.words and notation.file and file.lower().endswith(notation.file):
            return any(table.family in families for table in notation.tables)
    return False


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
    return [rf"{segment}\b" for segment in path if isinstance(segment, str)]


def _class(notation: Notation, table: Table, row: Row) -> list[str]:
    if row.classes == ANY_CLASS:
        return []
    name = f"(?:{'|'.join(row.classes.split())}){notation.after_name}"
    if not notation.imports:
        return [name, rf"\b{name}"]
    is_optional = "?" if table in notation.bare else ""
    return [name, rf"(?<![\w.])(?:(?:{table.module})\.){is_optional}{name}"]
