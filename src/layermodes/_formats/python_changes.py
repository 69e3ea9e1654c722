"""Tells, without running a Python config, which of its values its own code may change.

It follows which lists and dicts each name may hold, and notes those that some code could change.
"""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeGuard

OWN_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)

# These builtins only read. The result of the second kind may hold the items of an argument.
_MEASURING = ("len", "print", "str", "repr", "format", "bool", "any", "all", "isinstance", "type")
_COPYING = ("list", "tuple", "set", "sorted", "reversed", "enumerate", "zip", "min", "max", "sum")

# Through these builtins, code can set any variable. In a function, only through the first two.
_GLOBAL_ACCESS = ("globals", "exec")
_NAMESPACES = ("globals", "locals", "vars")


@dataclass(eq=False)
class _Held:
    """Tracks the lists and dicts that an expression may be, or may hold."""

    parts: list["_Held"]
    literal: ast.AST | None = None
    by_key: dict[Any, "_Held"] = field(default_factory=dict)
    is_changed: bool = False

    @property
    def items(self) -> "_Held":
        return self.parts[0] if self.literal else self


_NOTHING = _Held([])


class Changes:
    def __init__(self, module: ast.Module) -> None:
        self.variables: dict[str, tuple[ast.AST, ast.expr | None]] = {}
        """Where each variable is last set, and its value there, unless that is computed."""
        self.imported: set[str] = set()
        """The variables that only an import sets."""
        self.changed: dict[ast.AST, ast.AST] = {}
        """The literals that may change, each with the first code that may change it."""
        self.star_import: ast.alias | None = None
        self._held: dict[str, _Held] = {}
        self._in_functions: list[ast.AST] = []
        self._kept_namespace: ast.AST | None = None
        for statement in module.body:
            if isinstance(statement, ast.Assign):
                self._assign(statement.targets, statement.value)
            elif isinstance(statement, ast.AnnAssign):
                self._assign([statement.target], statement.value)
            else:  # A loop's second round sees the names that its first has set.
                self._visit_all([statement] * (1 if isinstance(statement, OWN_SCOPES) else 2))
        self._call_functions(self._in_functions)  # A function may be called at any later time.
        if self._kept_namespace:  # So may `names`, after `names = locals()`, be assigned into.
            self._hide("*", self._kept_namespace)

    def _assign(self, targets: list[ast.expr], value: ast.expr | None) -> None:
        """Note an assignment at the top level, which alone is sure to happen."""
        if value is None:  # A bare annotation assigns nothing.
            return
        held = self._visit_stored(value)
        for target in targets:
            if isinstance(target, ast.Name):
                self.variables[target.id], self._held[target.id] = (target, value), held
                self.imported.discard(target.id)
            else:
                self._visit(target, held)

    def _visit(self, node: Any, stored: _Held = _NOTHING) -> _Held:
        """Note what a node may change, and return what it may hold. A target is given `stored`."""
        if isinstance(name := getattr(node, "name", None), str):  # As of a `def` or an `except`.
            self._hide(name, node)
        match node:
            case ast.Constant():
                pass
            case ast.Name(name, ast.Load()):
                return self._held.get(name, _NOTHING)
            case ast.Name(name):
                self._rebind(name, node)
                self._held[name] = _Held([self._held[name], stored])
            case ast.Subscript(whole, key, ast.Load()):
                held = self._visit_all([whole, key]).parts[0]
                return held.by_key.get(getattr(key, "value", None), held.items)
            case ast.Subscript(whole) | ast.Attribute(whole):
                self._change(_Held([self._visit(whole), stored]), node)
            case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()):
                indices = [None if type(one) is ast.Starred else i for i, one in enumerate(items)]
                return self._literal(node, indices, items)
            case ast.Dict(keys, values):
                spread = [v if k else ast.Starred(v) for k, v in zip(keys, values, strict=True)]
                return self._literal(node, [getattr(key, "value", None) for key in keys], spread)
            case ast.Call():
                return self._call(node)
            case ast.Starred(value) | ast.keyword(None, value) if self._is_namespace(value):
                return _Held(list(self._held.values()))  # Unpacking only reads the names.
            case ast.Starred(value) | ast.keyword(None, value):
                return self._visit(value, stored).items
            case ast.keyword(_, value):
                return self._visit(value)
            case ast.BinOp(ast.Constant(), ast.Mod(), right) if self._is_namespace(right):
                pass  # `"%(name)s" % locals()` only reads them too.
            case ast.BinOp(left, _, right):
                return _Held([self._visit(left).items, self._visit(right).items])
            case ast.Assign() | ast.AnnAssign() | ast.AugAssign() | ast.NamedExpr():
                held = self._visit_stored(node.value) if node.value else _NOTHING
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    if isinstance(node, ast.AugAssign):  # It changes a list in place.
                        self._change(self._held.get(getattr(target, "id", ""), _NOTHING), target)
                    self._visit(target, held)
                return held
            case ast.For(iter=looped) | ast.comprehension(iter=looped) | ast.Match(looped):
                self._change(self._visit(looped), looped)
                self._visit_all(getattr(node, "ifs", ast.iter_child_nodes(node)))
            case ast.ImportFrom(names=aliases) | ast.Import(aliases):
                for alias in aliases:
                    self._import(alias, is_from=isinstance(node, ast.ImportFrom))
            case _ if isinstance(node, OWN_SCOPES):
                uses = [one for one in ast.walk(node) if isinstance(one, ast.Name | ast.Global)]
                self._in_functions += uses
                self._call_functions(uses)
            case _:
                return _Held([self._visit(child, stored) for child in ast.iter_child_nodes(node)])
        return _NOTHING

    def _visit_stored(self, value: ast.expr) -> _Held:
        if self._is_namespace(value):
            self._kept_namespace = value
        return self._visit(value)

    def _is_namespace(self, node: ast.AST) -> bool:
        """Tell whether a node is a call that returns the module's variables, as `locals()` does."""
        match node:
            case ast.Call(ast.Name(name), []):
                return name in _NAMESPACES and name not in self._held
        return False

    def _visit_all(self, nodes: Iterable[ast.AST]) -> _Held:
        return _Held(list(map(self._visit, nodes)))

    def _literal(self, node: ast.AST, keys: list[Any], values: Iterable[ast.AST]) -> _Held:
        items = self._visit_all(values)
        return _Held(
            [items], node, {} if None in keys else dict(zip(keys, items.parts, strict=True))
        )

    def _call(self, call: ast.Call) -> _Held:
        name = getattr(call.func, "id", None)
        # A lone argument gives its items, as in `max(sizes)`. Of several, any may be the result.
        positional = [
            ast.Starred(one) if len(call.args) == 1 or self._is_namespace(one) else one
            for one in call.args
        ]
        given = [*positional, *call.keywords]
        if name == "dict":
            return self._literal(call, [getattr(one, "arg", None) for one in given], given)
        if name in (*_MEASURING, *_COPYING) and name not in self._held:
            held = self._visit_all(given)
            return held if name in _COPYING else _NOTHING
        if name in _GLOBAL_ACCESS or self._is_namespace(call):
            self._hide("*", call)
        # `"{name}".format(**locals())` is given every variable, but is not taken to change them.
        keywords = (one for one in call.keywords if one.arg or not self._is_namespace(one.value))
        self._change(self._visit_all([call.func, *call.args, *keywords]), call)
        return _NOTHING

    def _call_functions(self, uses: Iterable[ast.AST]) -> None:
        for use in uses:
            used = getattr(use, "id", "")
            self._change(self._held.get(used, _NOTHING), use)
            if used in _GLOBAL_ACCESS:
                self._hide("*", use)
            for name in getattr(use, "names", ()):
                self._rebind(name, use)

    def _import(self, alias: ast.alias, *, is_from: bool) -> None:
        name = alias.asname or alias.name.partition(".")[0]
        if is_from and name not in self.variables and name != "*":
            self.imported.add(name)
            self._rebind(name, alias)
        if name == "*":
            self.star_import = alias
        self._hide(name, alias)

    def _hide(self, name: str, where: ast.AST) -> None:
        """Note a name that may replace a variable, such as a function's. `*` replaces them all."""
        self._held.setdefault(name, _NOTHING)
        for hidden in list(self.variables) if name == "*" else self.variables.keys() & {name}:
            self._rebind(hidden, where)

    def _rebind(self, name: str, where: ast.AST) -> None:
        """Note that a name may be set again. Rules still check a list or a dict that it had."""
        _, value = self.variables.get(name, (None, None))
        self._held.setdefault(name, _NOTHING)
        if _is_literal_container(value):
            self.changed.setdefault(value, where)
        elif value or name not in self.variables:
            self.variables[name] = where, None

    def _change(self, held: _Held, where: ast.AST) -> None:
        stack = [held]
        while stack:
            if not (held := stack.pop()).is_changed:
                held.is_changed = True
                stack += held.parts
                if held.literal and not isinstance(held.literal, ast.Tuple):
                    self.changed.setdefault(held.literal, where)


def _is_literal_container(node: ast.AST | None) -> TypeGuard[ast.expr]:
    return isinstance(node, ast.List | ast.Tuple) or is_mapping(node)


def is_mapping(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Dict) or getattr(getattr(node, "func", None), "id", "") == "dict"
