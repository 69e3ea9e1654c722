"""Python configs, read with `ast` and never run. The document is the top-level assignments."""

import ast
import json
import tokenize
import warnings
from collections.abc import Iterable, Iterator, Set
from io import StringIO

from .._display import clip
from .._findings import Path, Problem
from . import limits
from .config import COMPUTED, MORE, Config, Offsets, Unreadable, repeated_key, syntax_error

_SCALARS = (str, int, float, bool, type(None))
_OWN_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


class Reader(Config):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.repeats: list[Problem] = []
        self._nodes: dict[Path, tuple[ast.expr | ast.keyword, ast.expr]] = {}
        self._variables: dict[str, object] = {}
        self._wide_lines: dict[int, list[int]] = {}
        for statement in self._parse().body:
            self._read(statement)
        self.documents = [self._variables] if self._variables else []
        limits.enforce(self.documents)

    def locate(self, wanted: Set[Path]) -> dict[Path, Offsets]:
        nodes = {path: self._nodes[path] for path in wanted if path in self._nodes}
        return {path: Offsets(*map(self._offset, pair)) for path, pair in nodes.items()}

    def origin(self, path: Path) -> object:
        return self._nodes[path][1] if path in self._nodes else path  # As in `a = b = "x"`.

    def strings(self) -> Iterator[tuple[int, int]]:
        """All that is no comment."""
        start = 0
        for token in tokenize.generate_tokens(StringIO(self.text).readline):
            if token.type == tokenize.COMMENT:
                comment = self.line_starts[token.start[0] - 1] + token.start[1]
                yield start, comment
                start = comment + len(token.string)
        yield start, len(self.text)

    def _parse(self) -> ast.Module:
        try:
            with warnings.catch_warnings(action="ignore"):  # About the user's escapes.
                return ast.parse(self.text)
        except MemoryError:  # The parser's word for a stack that is too deep.
            raise Unreadable(limits.TOO_DEEP) from None
        except SyntaxError as error:
            line = min(error.lineno or 1, len(self.line_starts))
            offset = self.line_starts[line - 1] + max(error.offset or 1, 1) - 1
            for words, limit in (("nested", limits.TOO_DEEP), ("digits)", limits.TOO_LONG)):
                if words in error.msg:
                    raise Unreadable(limit, self.text, offset) from None
            raise syntax_error(f"invalid Python: {clip(error.msg)}", self.text, offset) from None

    def _read(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(annotated, value=ast.expr() as value):
                self._assign(annotated, value)
            case _:
                self._note_changes(statement)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self._variables[target.id] = self._value(value, (0, target.id), target)
        else:
            self._note_changes(target)

    def _note_changes(self, node: ast.AST) -> None:
        """A variable that other code may change holds more than is written, or something else."""
        for name in _changed_names(node):
            written = self._variables.get(name.id)
            if isinstance(written, dict):
                written[MORE] = COMPUTED
                self._nodes[0, name.id, MORE] = name, name
            elif isinstance(written, list):
                self._nodes[0, name.id, len(written)] = name, name
                written.append(COMPUTED)
            elif not isinstance(name.ctx, ast.Load):
                self._variables[name.id] = COMPUTED
                self._nodes[0, name.id] = name, name

    def _value(self, node: ast.expr, path: Path, key: ast.expr | ast.keyword) -> object:
        self._nodes[path] = key, node
        match node:
            case ast.Constant(value) if isinstance(value, _SCALARS):
                return value
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return -number
            case ast.List(items) | ast.Tuple(items):
                return [self._value(item, (*path, i), item) for i, item in enumerate(items)]
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                return self._mapping([(_key_text(k), k or v, v) for k, v in pairs], path)
            case ast.Call(ast.Name("dict"), others, keywords):
                entries = [(k.arg or MORE, k, k.value) for k in keywords]
                return self._mapping([*((MORE, node, node) for node in others), *entries], path)
            case ast.Name(name) if path[-1] == "type" and name not in self._variables:
                return name  # An imported class, as in OpenMMLab's `type=Resize`.
        return COMPUTED

    def _mapping(
        self, entries: Iterable[tuple[str, ast.expr | ast.keyword, ast.expr]], path: Path
    ) -> dict[str, object]:
        mapping: dict[str, object] = {}
        for name, key, value in entries:
            if name == MORE:
                mapping[MORE], self._nodes[*path, MORE] = COMPUTED, (key, value)
                continue
            if name in mapping:
                self.repeats.append(repeated_key(name, (*path, name), self._offset(key)))
            mapping[name] = self._value(value, (*path, name), key)
        return mapping

    def _offset(self, node: ast.expr | ast.keyword) -> int:
        """`ast` counts columns in bytes of UTF-8."""
        start = self.line_starts[node.lineno - 1]
        if self.text.isascii():
            return start + node.col_offset
        if start not in self._wide_lines:
            end = self.text.find("\n", start) + 1 or len(self.text)
            self._wide_lines[start] = [
                offset for offset in range(start, end) for _ in self.text[offset].encode()
            ]
        return self._wide_lines[start][node.col_offset]


def _key_text(key: ast.expr | None) -> str:
    if isinstance(key, ast.Constant) and isinstance(key.value, _SCALARS):
        return key.value if isinstance(key.value, str) else json.dumps(key.value)
    return MORE


def _changed_names(root: ast.AST) -> Iterator[ast.Name]:
    """The `a` of `a += b`, `a[0] = b`, `del a` and `a.update(b)`, also under an `if` or a `for`."""
    stack = [root]
    while stack:
        node = stack.pop()
        if isinstance(node, _OWN_SCOPES):
            continue
        stack += ast.iter_child_nodes(node)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            node = node.value.func
        elif not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            continue
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            yield node
