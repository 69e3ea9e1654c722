"""Parses Python configs, and never runs them. The document is the top-level assignments."""

import ast
import threading
import tokenize
import warnings
from collections.abc import Iterable, Iterator, Set
from functools import partial
from io import StringIO
from typing import Any

from .._findings.display import Inside, clip
from .._findings.finding import FullPath, Problem
from . import limits
from .documents import COMPUTED, UNKNOWN_KEYS, Key, TwinKey
from .parsed_file import Offsets, ParsedFile, Unreadable, repeated_key, syntax_error
from .python_changes import Changes
from .python_steps import loops_in, mappings_in, own_statements, variables_changed, variables_set

_SCALARS = (str, int, float, bool, type(None))

_PARSING = threading.Lock()  # The filters of warnings belong to the whole process.
_FILE_NAME = "<layermodes>"


class PythonFile(ParsedFile):
    has_computed_values = True

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.repeats: list[Problem] = []
        self._nodes: dict[FullPath, tuple[Any, Any]] = {}
        self._wide_lines: dict[int, list[int]] = {}
        module = self._parse()
        self._changes = Changes(module)
        self.imported = self._changes.imported
        variables = {
            name: self._value(value or where, (0, name), where, as_steps=False)
            for name, (where, value) in self._changes.variables.items()
        }
        if star := self._changes.star_import:
            self.star_import = self._offset(star)
        self.documents = [variables] if variables or star else []
        self._changed_later: set[FullPath] = set()
        self.steps = [self._find_steps(module)]
        limits.enforce(self.steps)

    def may_differ(self, path: FullPath) -> bool:
        return path[:2] in self._changed_later

    def locate(self, wanted: Set[FullPath]) -> dict[FullPath, Offsets]:
        nodes = {path: self._nodes[path] for path in wanted if path in self._nodes}
        return {path: Offsets(*map(self._offset, pair)) for path, pair in nodes.items()}

    def origin(self, path: FullPath) -> object:
        return self._nodes[path][1] if path in self._nodes else path  # As in `a = b = "x"`.

    def strings(self) -> Iterator[tuple[int, int]]:
        """Yield the spans between comments. `tokenize` knows which `#` starts one."""
        start = 0
        for token in tokenize.generate_tokens(StringIO(self.text).readline):
            if token.type == tokenize.COMMENT:
                comment = self.line_starts[token.start[0] - 1] + token.start[1]
                yield start, comment
                start = comment + len(token.string)
        yield start, len(self.text)

    def _parse(self) -> ast.Module:
        try:
            with _PARSING, warnings.catch_warnings():  # They would be about the user's escapes.
                warnings.filterwarnings("ignore", module=_FILE_NAME)
                return ast.parse(self.text, _FILE_NAME)
        except MemoryError:  # The parser's word for a stack that is too deep.
            raise Unreadable(limits.TOO_DEEP) from None
        except SyntaxError as error:
            line = min(error.lineno or 1, len(self.line_starts))
            offset = self.line_starts[line - 1] + max(error.offset or 1, 1) - 1
            for words, limit in (("nested", limits.TOO_DEEP), ("digits)", limits.TOO_LONG)):
                if words in error.msg:
                    raise Unreadable(limit, self.text, offset) from None
            reason = f"invalid Python: {clip(error.msg)}"
            raise syntax_error(reason, self.text, offset, discreet="invalid Python") from None

    def _find_steps(self, module: ast.Module) -> dict[str, object]:
        """Read each variable as it is written, and then the mappings that are anywhere else."""
        steps: dict[str, object] = {}
        changed_later: set[str] = set()
        for statement in reversed(list(own_statements(module))):
            names = variables_set(statement)
            found: dict[str, object] = {}
            for name in names:
                where, last_value = self._changes.variables.get(name, (None, None))
                if last_value and last_value in ast.iter_child_nodes(statement):
                    found[name] = self._value(last_value, (0, name), where, as_steps=True)
            if not found:  # Its key stands for no key of the document.
                inside, name = Inside(len(steps)), next(filter(None, names), Inside(0))
                found[inside] = {name: self._mappings_in(statement, (0, inside, name))}
                self._nodes[0, inside] = self._nodes[0, inside, name] = statement, statement
            if changed_later.intersection(names):
                self._changed_later.update((0, key) for key in found)
            changed_later.update(filter(None, variables_changed(statement)))
            for items, lists in loops_in(statement) if changed_later else ():
                if changed_later & items:  # To change a loop's item is to change its list.
                    changed_later = changed_later - items | lists
            steps |= found
        return dict(reversed(steps.items()))

    def _mappings_in(self, node: ast.AST, path: FullPath) -> object:
        found = {Inside(index): mapping for index, mapping in enumerate(mappings_in(node))}
        steps = {
            key: self._value(one, (*path, key), one, as_steps=True) for key, one in found.items()
        }
        return steps or COMPUTED

    def _value(
        self, node: ast.AST, path: FullPath, key: ast.AST | None, *, as_steps: bool
    ) -> object:
        """Read an expression as data.

        For the document, a list or a dict that may change gets a computed item. With `as_steps`
        it is read as written, and a computed expression gives the mappings that are inside it.
        """
        self._nodes[path] = key, node
        changed_by = None if as_steps else self._changes.changed.get(node)
        match node:
            case ast.Constant(value) if isinstance(value, _SCALARS):
                return value
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return -number
            case ast.List(items) | ast.Tuple(items):
                read = partial(self._value, as_steps=as_steps)
                found = [read(item, (*path, index), item) for index, item in enumerate(items)]
                if changed_by:
                    self._nodes[*path, len(found)] = changed_by, changed_by
                return [*found, COMPUTED] if changed_by else found
            case ast.Name(name) if path[-1] == "type" and self._is_a_class(name):
                return name  # As in OpenMMLab's `type=Resize`.
            case ast.Dict(keys, values):
                entries: list[tuple[str, Any, Any]]
                entries = [(self._key(k), k or v, v) for k, v in zip(keys, values, strict=True)]
            case ast.Call(ast.Name("dict"), others, keywords):
                entries = [(UNKNOWN_KEYS, other, other) for other in others]
                entries += [(k.arg or UNKNOWN_KEYS, k, k.value) for k in keywords]
            case _:
                return self._mappings_in(node, path) if as_steps else COMPUTED
        entries += [(UNKNOWN_KEYS, changed_by, changed_by)] if changed_by else []
        return self._mapping(entries, path, as_steps)

    def _mapping(
        self, entries: Iterable[tuple[str, Any, Any]], path: FullPath, as_steps: bool
    ) -> object:
        mapping: dict[str, object] = {}
        first_types: dict[str, type] = {}
        for name, key, value in entries:
            if name == UNKNOWN_KEYS:
                mapping[UNKNOWN_KEYS], self._nodes[*path, UNKNOWN_KEYS] = COMPUTED, (key, value)
                if as_steps and any(mappings_in(value)):
                    inside = Inside(len(mapping))
                    mapping[inside] = self._value(value, (*path, inside), key, as_steps=True)
                continue
            if first_types.setdefault(name, type(name)) is not type(name):
                name = TwinKey.of(name)
            if name in mapping and not as_steps:
                self.repeats.append(repeated_key(name, (*path, name), self._offset(key)))
            mapping[name] = self._value(value, (*path, name), key, as_steps=as_steps)
        return mapping

    def _key(self, node: ast.expr | None) -> str:
        match node:
            case ast.Constant(str() as text):
                return text
            case ast.Constant(scalar) if isinstance(scalar, _SCALARS):
                return Key.of(scalar)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return Key.of(-number)
        return UNKNOWN_KEYS

    def _is_a_class(self, name: str) -> bool:
        return name in self.imported or name not in self._changes.variables

    def _offset(self, node: ast.expr | ast.alias) -> int:
        """Return a node's offset in characters. `ast` counts columns in bytes of UTF-8."""
        start = self.line_starts[node.lineno - 1]
        if self.text.isascii():
            return start + node.col_offset
        if start not in self._wide_lines:
            end = self.text.find("\n", start) + 1 or len(self.text)
            self._wide_lines[start] = [
                offset for offset in range(start, end) for _ in self.text[offset].encode()
            ]
        return self._wide_lines[start][node.col_offset]
