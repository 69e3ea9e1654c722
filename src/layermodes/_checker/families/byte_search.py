"""Telling from a file's bytes, before any parser, whether it may be a family's.

Few files of a repository are, so this is what makes a whole run fast. The search must never rule
out a file that has a finding. It therefore asks which words a file has, and not how they are
joined. Only text that is written with escapes, or as adjacent Python strings, can get past it.
"""

import re
from collections.abc import Container, Iterator
from functools import cache

from ..._formats import PYTHON, YAML, format_of
from .names import KEYS, LIKELY_KEYS, UNDER_ANY_KEY, Keys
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
    return _DEFINITION.sub(_unless_in_a_string, data) if format_of(file) is PYTHON else data


def _unless_in_a_string(definition: re.Match[bytes]) -> bytes:
    """Keep what only looks like a definition: a long string ends in it, and code may follow."""
    text = definition[0]
    return text if text.count(b'"""') % 2 or text.count(b"'''") % 2 else b""


def is_template(data: bytes) -> bool:
    return bool(_TEMPLATE.search(data))


def has_a_name(file: str, data: bytes) -> bool:
    """Tell whether the bytes may have a likely key, a mode that is known by name, or a typo."""
    data = b"\n%b\n" % data.lower()
    searches = _searches(_BARE_EDGE if format_of(file) is YAML else _QUOTED_EDGE)
    return any(
        any(word in data for word in words) and text.search(data) for words, text in searches
    )


@cache
def _searches(edge: str) -> list[tuple[list[bytes], re.Pattern[bytes]]]:
    """List the ways to have a name. Each needs one of some words, and a match for a pattern."""
    ways = [([key], key + AS_KEY) for key in LIKELY_KEYS]
    ways += (([name], _whole(name, edge)) for name in UNDER_ANY_KEY)
    ways += ((list(keys.words), "|".join(_texts_under(keys, edge))) for keys in KEYS)
    return [([word.encode() for word in words], re.compile(text.encode())) for words, text in ways]


def _texts_under(keys: Keys, edge: str) -> Iterator[str]:
    """Yield patterns for the names that are modes under some keys, and for their typos."""
    yield from (_whole(name, edge) for name in keys.names)
    for name in keys.names_with_typos:
        yield name[1:]
        for at in range(1, len(name) + 1):
            start, end = name[:at], name[at:]
            yield rf"{start}[\s\S]{{0,4}}{end[1:]}"  # A character takes up to four bytes.
            yield rf"{start}[\s\S]{{1,4}}{end}"
            yield f"{start[:-1]}{end[:1]}{start[-1]}{end[1:]}"


def _whole(name: str, edge: str) -> str:
    """Match a name between two edges. A pattern that starts with plain text is much faster."""
    return f"{name}(?<={edge}{name}){edge}"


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
