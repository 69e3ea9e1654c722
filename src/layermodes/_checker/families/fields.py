"""One walk of a file's documents, which finds every field that some family's table has."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..._findings import Path
from ..._formats.config import value_at
from . import FAMILIES
from .table import ITS_KEY, Notation, Row

LOOSE_KEYS = ("interpolation", "interp")
"""Keys that most likely hold a mode, whoever reads them."""


class Field(NamedTuple):
    """An owner's argument, which the file may or may not give."""

    family: str
    owner: str
    """As the file writes it."""
    path: Path
    """That of the owner's arguments."""
    arguments: Any
    rows: Sequence[Row]


class _Entry(NamedTuple):
    family: str
    notation: Notation
    way: Path


class Finder:
    def __init__(self, families: Sequence[str]) -> None:
        # The rows, by the key at which the walk should stop, and then by the name at that key.
        self._index: dict[str | int, dict[str, dict[_Entry, list[Row]]]] = {}
        for family in families:
            for row in FAMILIES[family].rows:
                for notation in row.notations:
                    for key, name in _stops(notation, row):
                        entries = self._index.setdefault(key, {}).setdefault(
                            name, defaultdict(list)
                        )
                        entries[_Entry(family, notation, row.way)].append(row)

    def walk(self, file: str, documents: Sequence[Any]) -> tuple[list[Field], list[Path]]:
        """The fields, and the paths of all the `LOOSE_KEYS`, in the order of the file."""
        fields: list[Field] = []
        loose: list[Path] = []
        index, file = self._index, file.lower()

        def visit(node: Any, path: Path) -> None:
            for key, value in node.items() if type(node) is dict else enumerate(node):
                if key in index:
                    fields.extend(self._fields(file, node, path, key))
                if key in LOOSE_KEYS:
                    loose.append((*path, key))
                if type(value) is dict or type(value) is list:
                    visit(value, (*path, key))

        for number, document in enumerate(documents):
            if type(document) in (dict, list):
                visit(document, (number,))
        return fields, loose

    def _fields(self, file: str, node: Any, path: Path, key: str | int) -> Iterator[Field]:
        written = node[key] if isinstance(node[key], str) else ""
        for name in dict.fromkeys(["", written.rpartition(".")[2]]):
            for (family, notation, _), rows in self._index[key].get(name, {}).items():
                is_own_key = notation.tag == ITS_KEY
                owner = str(key) if is_own_key else written if name else ""
                way = (key,) if is_own_key else notation.arguments
                arguments = value_at(node, way)
                if (
                    type(arguments) in (dict, list)
                    and (len(node) == 1 or not is_own_key)
                    and _fits(notation, file, node, path, owner)
                    and not any(sibling in arguments for sibling in notation.without)
                ):
                    yield Field(family, owner, path + way, arguments, rows)


def _stops(notation: Notation, row: Row) -> list[tuple[str | int, str]]:
    """The name is empty where any value will do."""
    if notation.tag is None:
        return [((*notation.arguments, *row.way)[0], "")]
    if notation.tag == ITS_KEY:
        return [(owner, "") for owner in row.owners.split()]
    return [(notation.tag, owner) for owner in row.owners.split()]


def _fits(notation: Notation, file: str, node: Any, path: Path, owner: str) -> bool:
    module = owner.rpartition(".")[0] or (notation.module_tag and node.get(notation.module_tag))
    return bool(
        file.endswith(notation.file)
        and re.fullmatch(notation.module, str(module or ""))
        and re.fullmatch(notation.place, "/".join(map(str, path[1:])), re.DOTALL)
        and (not notation.under or any(step in notation.under for step in path[-2:-1]))
        and all(key in node for key in notation.beside)
    )
