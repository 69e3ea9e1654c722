"""Tells, without running a Python config, which of its values its own code may change.

There is one rule: code that does more than assign data may change every list and dict that it can
reach through the names that it mentions.
"""

import ast
from typing import Any, TypeGuard

OWN_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_LOOPS = (ast.For, ast.While, ast.Match, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

# These builtins only read. The result of the second kind may hold the items of an argument.
_MEASURING = ("len", "print", "str", "repr", "format", "bool", "any", "all", "isinstance", "type")
_COPYING = ("list", "tuple", "set", "sorted", "reversed", "enumerate", "zip", "min", "max", "sum")

# Through these builtins, code can set any variable. In a function, only through the first two.
_GLOBAL_ACCESS = ("globals", "exec")
_NAMESPACES = ("globals", "locals", "vars")

_Reach = list[Any]
"""The literals that a value may be or hold, in nested lists. A literal's own is `[it, items]`."""


class Changes:
    def __init__(self, module: ast.Module) -> None:
        self.variables: dict[str, tuple[ast.AST, ast.expr | None]] = {}
        """Where each variable is last set, and its value there, unless that is computed."""
        self.imported: set[str] = set()
        """The variables that only an import sets."""
        self.changed: dict[ast.AST, ast.AST] = {}
        """The literals that may change, each with the first code that may change it."""
        self.star_import: ast.alias | None = None
        self._reaches: dict[str, _Reach] = {}
        self._in_functions: dict[str, ast.AST] = {}  # A function may be called at any later time.
        self._set_later: dict[str, ast.AST] = {}  # So may these be set. `*` stands for all.
        for statement in module.body:
            self._visit(statement, is_sure=True)
        for name, where in self._set_later.items():
            self._rebind(name, where)

    def _visit(self, node: Any, *, is_sure: bool = False) -> _Reach:
        """Note what a node may set or change, and return what its value may be or hold."""
        match node:
            case ast.Constant():
                return []
            case ast.BinOp(ast.Constant(), ast.Mod(), right) if self._is_namespace(right):
                return []  # `"%(name)s" % locals()` only reads.
            case ast.Name(name, ast.Load()):
                return self._reaches.get(name, [])
            case ast.keyword(name, value):
                return self._visit(value) if name else _items(self._read(value))
            case ast.Subscript(whole, key, ast.Load()):
                self._visit(key)
                return _items(self._visit(whole))
            case ast.Call():
                return self._call(node)
            case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
                return self._assign(node, is_sure) if node.value else []
        self._note_names(node)
        if isinstance(node, OWN_SCOPES):
            return []
        inside = list(map(self._visit, ast.iter_child_nodes(node)))
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        if is_stored or isinstance(node, (ast.AugAssign, *_LOOPS)):
            self._change([inside, self._reaches.get(getattr(node, "id", ""), [])], node)
        return [node, inside] if isinstance(node, ast.List | ast.Dict) else inside

    def _assign(self, node: Any, is_sure: bool) -> _Reach:
        """Note an assignment. Only one at the top level is sure to happen."""
        reach = self._visit(node.value)
        for target in getattr(node, "targets", None) or [node.target]:
            if not isinstance(target, ast.Name):
                self._change([self._visit(target), reach], target)
            elif is_sure:
                self.variables[target.id], self._reaches[target.id] = (target, node.value), reach
                self.imported.discard(target.id)
            else:
                self._rebind(target.id, target)
                self._reaches[target.id] = [self._reaches[target.id], reach]
            if use := self._in_functions.get(getattr(target, "id", "")):
                self._change(reach, use)
        return reach

    def _call(self, call: ast.Call) -> _Reach:
        name = _called(call)
        if name == "exec" or self._is_namespace(call):
            self._set_later.setdefault("*", call)
        if not (name == "dict" or (name in _MEASURING + _COPYING and name not in self._reaches)):
            # `"{name}".format(**locals())` is given every variable, but only reads them.
            keywords = (
                one for one in call.keywords if one.arg or not self._is_namespace(one.value)
            )
            self._change(list(map(self._visit, [call.func, *call.args, *keywords])), call)
            return []
        given = list(map(self._read, call.args))
        # A lone argument gives its items, as in `max(sizes)`. Of several, any may be the result.
        inside = [_items(*given) if len(given) == 1 else given, *map(self._visit, call.keywords)]
        return [call, inside] if name == "dict" else [] if name in _MEASURING else inside

    def _read(self, node: ast.AST) -> _Reach:
        return list(self._reaches.values()) if self._is_namespace(node) else self._visit(node)

    def _note_names(self, node: Any) -> None:
        """Note the names that a node may set, other than by an assignment."""
        if isinstance(node, ast.Name):
            self._rebind(node.id, node)
        for alias in node.names if isinstance(node, ast.ImportFrom) else ():
            if (name := alias.asname or alias.name) == "*":
                self.star_import = alias
            elif name not in self.variables:
                self.imported.add(name)
            self._rebind(name, alias)
        if isinstance(own := getattr(node, "asname", None) or getattr(node, "name", None), str):
            self._reaches.setdefault(name := own.partition(".")[0], [])  # As of a `def`.
            if name in self.variables:
                self._rebind(name, node)
        for inner in ast.walk(node) if isinstance(node, OWN_SCOPES) else ():
            if isinstance(inner, ast.Name):
                self._in_functions.setdefault(inner.id, inner)
                self._change(self._reaches.get(inner.id, []), inner)
                if inner.id in _GLOBAL_ACCESS:
                    self._set_later.setdefault("*", inner)
            elif isinstance(inner, ast.Global):
                self._set_later |= dict.fromkeys(inner.names, inner)

    def _is_namespace(self, node: ast.AST) -> bool:
        """Tell whether a node is a call that returns the module's variables, as `locals()` does."""
        name = _called(node)
        return name in _NAMESPACES and name not in self._reaches and not getattr(node, "args", ())

    def _rebind(self, name: str, where: ast.AST) -> None:
        """Note that a name may be set again. Rules still check a list or a dict that it had."""
        for one in list(self.variables) if name == "*" else [name]:
            _, value = self.variables.get(one, (None, None))
            self._reaches.setdefault(one, [])
            if _is_literal_container(value):
                self.changed.setdefault(value, where)
            elif value or one not in self.variables:
                self.variables[one] = where, None

    def _change(self, reach: _Reach, where: ast.AST) -> None:
        """Mark the literals as changed. Each list is emptied, so that none is walked twice."""
        stack: _Reach = [reach]
        while stack:
            if isinstance(part := stack.pop(), list):
                stack += part
                part.clear()
            else:
                self.changed.setdefault(part, where)


def _items(reach: _Reach) -> _Reach:
    return reach[1:] if reach and isinstance(reach[0], ast.AST) else reach


def _called(node: ast.AST | None) -> str:
    return getattr(getattr(node, "func", None), "id", "")


def _is_literal_container(node: ast.AST | None) -> TypeGuard[ast.expr]:
    return isinstance(node, ast.List | ast.Tuple) or is_mapping(node)


def is_mapping(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Dict) or _called(node) == "dict"
