"""Finds where TOML values are written, with tree-sitter.

It parses the outline of a file: the text with strings and comments blanked. That is ASCII,
so its offsets in bytes are the file's in characters.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Set

import tree_sitter_toml
from tree_sitter import Language, Node, Parser

from .._findings.finding import FullPath
from .parsed_file import Offsets

# Python 3.15 reads TOML 1.1, and the grammar is 1.0's. So blank what is new: times without
# seconds, and line breaks and a last comma in an inline table.
_TIME = re.compile(r"(?:\d{4}-\d\d-\d\d[Tt ])?\d\d:\d\d[\d:.Zz+-]*")
_LOOSE = re.compile(r",\s*+(?=})|(?<=[{,])\s+|(?<!\s)\s++(?=[,}])")

_KEYED = ("pair", "table", "table_array_element")

_MAX_PARTS = 1_000_000
"""A tree takes some 300 bytes for each value or key. Past this many, we do without positions."""


def locate(text: str, outline: str, wanted: Set[FullPath]) -> dict[FullPath, Offsets]:
    offsets: dict[FullPath, Offsets] = {(0,): Offsets(0, 0)}
    lengths: Counter[FullPath] = Counter()  # Of each array of tables, so far.

    def visit(node: Node, path: FullPath) -> None:
        children = node.named_children
        if node.type in _KEYED:
            key, *children = children
            for part in _segments(key):
                if path in lengths:
                    path += (lengths[path] - 1,)
                path += (_name(text[part.start_byte : part.end_byte]),)
                if path in wanted:
                    offsets.setdefault(path, Offsets(part.start_byte, part.start_byte))
            if node.type == "table_array_element":
                lengths[path] += 1
                path += (lengths[path] - 1,)
            if path not in wanted:
                return
            value = children[0] if node.type == "pair" else node
            offsets[path] = Offsets(part.start_byte, value.start_byte)
        for index, child in enumerate(children):
            if node.type != "array":
                visit(child, path)
            elif (item := (*path, index)) in wanted:
                offsets[item] = Offsets(child.start_byte, child.start_byte)
                visit(child, item)

    if root := _parse(outline):
        visit(root, (0,))
    return offsets


def key_before(outline: str, offset: int) -> slice | None:
    """Find the key of the pair or the table header that ends at `offset`."""
    root = _parse(outline)
    node = root and root.descendant_for_byte_range(offset - 1, offset)
    while node and node.type not in _KEYED:
        node = node.parent
    return slice(*node.named_children[0].byte_range) if node else None


def _parse(outline: str) -> Node | None:
    if sum(map(outline.count, ",.=[{")) > _MAX_PARTS:
        return None
    outline = _TIME.sub(lambda match: "1" * len(match[0]), outline)
    outline = _LOOSE.sub(lambda match: " " * len(match[0]), outline)
    parser = Parser(Language(tree_sitter_toml.language()))
    return parser.parse(outline.encode("ascii", "replace")).root_node


def _segments(key: Node) -> list[Node]:
    parts = []
    while key.type == "dotted_key":
        key, last = key.named_children
        parts.append(last)
    return [key, *reversed(parts)]


def _name(written: str) -> str:
    return next(iter(tomllib.loads(f"{written} = 0"))) if written[0] in "\"'" else written
