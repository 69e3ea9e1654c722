"""Finds the calls in a file, and the rows of the tables that apply to each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..._explain.hints import is_placeholder
from ..._findings.display import show
from ..._findings.finding import FullPath
from ..._formats.documents import ABSENT, COMPUTED, UNKNOWN_KEYS, value_at
from ..._formats.parsed_file import ParsedFile
from .notations import NOTATIONS, Call, Node, Notation
from .tables.row import ANY_CLASS, Row, Table


class Argument(NamedTuple):
    """Stands for a class's argument that holds a mode. The call may or may not give it."""

    node: Node
    call: Call
    table: Table
    rows: tuple[Row, ...]
    """One row, or several if the choice depends on something that the file does not show."""

    def get(self, key: str) -> Any:
        """Return what the call gives for another argument, or `ABSENT`."""
        return value_at(self.call.arguments, (key,))

    def title(self) -> str:
        """Name the class for a message, with the arguments that chose its row."""
        name, arguments = self.call.name, self.call.arguments
        title = name if "." in name else f"{self.table.title} {name}".strip()
        given = (key for key in self.rows[-1].when if key in arguments)
        return title + "".join(f" with {key} {show(arguments[key])}" for key in given)


def mappings(data: Any, path: FullPath = (), above: tuple[Node, ...] = ()) -> Iterator[Node]:
    """Yield each mapping in a list or a mapping, in the order of the file."""
    if type(data) is dict:
        yield (node := Node(data, path, above))
        above = (*above, node)
    for key, value in data.items() if type(data) is dict else enumerate(data):
        if type(value) is dict or type(value) is list:
            yield from mappings(value, (*path, key), above)


def calls_in(
    file: str, nodes: Iterable[Node], config: ParsedFile
) -> Iterator[tuple[Node, Call, list[Argument]]]:
    """Yield each call in order, after its node and before those arguments that hold a mode."""
    notations = [n for n in NOTATIONS if n.may_be_in(file, lambda w: re.search(w, config.text))]
    for node in nodes:
        for notation in notations:
            for call in notation.calls(node):
                if isinstance(call.name, str) and type(call.arguments) in (dict, list):
                    arguments = [
                        Argument(node, call, table, tuple(_possible(rows, call, config)))
                        for table, rows in _rows_for(notation, call.name)
                    ]
                    yield node, call, arguments


def is_unknown(value: object, path: FullPath, config: ParsedFile) -> bool:
    """Tell whether a value is decided outside the file, as that of a placeholder is."""
    if value is COMPUTED or type(value) is dict or is_placeholder(value):
        return True
    return value is not ABSENT and config.may_differ(path)


@lru_cache(maxsize=4096)
def _rows_for(notation: Notation, name: str) -> list[tuple[Table, list[Row]]]:
    """Return a table and its rows for each argument of a class that holds a mode."""
    module, _, name = name.rpartition(".")
    found: dict[tuple[Table, FullPath], list[Row]] = {}
    for table in notation.tables if module else notation.bare:
        if module and not (notation.imports and re.fullmatch(table.module or "", module)):
            continue
        for row in table.rows:
            if name in row.classes.split() or (row.classes == ANY_CLASS and not module):
                found.setdefault((table, row.path), []).append(notation.convert(row))
    return [(table, rows) for (table, _), rows in found.items()]


def _possible(rows: Sequence[Row], call: Call, config: ParsedFile) -> Iterator[Row]:
    """Yield the rows whose `when` may hold, up to the first that surely does."""
    for row in rows:
        given = {key: value_at(call.arguments, (key,)) for key in row.when}
        known = {
            key: value.lower() if isinstance(value, str) else value
            for key, value in given.items()
            if not is_unknown(value, (*call.path, key), config)
            and not (value is ABSENT and UNKNOWN_KEYS in call.arguments)
        }
        if all(value in row.when[key] for key, value in known.items()):
            yield row
            if len(known) == len(given):
                return
