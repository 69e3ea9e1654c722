"""Finds the mappings that a Python config writes outside its functions and classes."""

import ast
from collections.abc import Iterator

from .python_changes import OWN_SCOPES, is_mapping

_UPDATES = ("update", "merge", "setdefault", "pop", "popitem", "remove", "clear")
_NO_PARTS = (ast.stmt, ast.Constant, ast.Name, ast.expr_context)


def own_statements(node: ast.AST) -> Iterator[ast.stmt]:
    """Yield the statements that run with the module, also those under an `if` or a `for`."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (ast.expr, *OWN_SCOPES)):
            if isinstance(child, ast.stmt):
                yield child
            yield from own_statements(child)


def mappings_in(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the outermost `{...}` and `dict(...)` of an expression or of one statement."""
    if is_mapping(node):
        yield node
    else:
        for part in _children(node):
            yield from mappings_in(part)


def variables_set(statement: ast.stmt) -> list[str]:
    """Name the variables that a statement puts its mappings in: the `a` of `a.append(...)`."""
    match statement:
        case ast.Assign(targets):
            return list(map(_variable, targets))
        case ast.AnnAssign(target) | ast.AugAssign(target):
            return [_variable(target)]
        case ast.Expr(ast.Call(ast.Attribute(whole))):
            return [_variable(whole)]
    return []


def variables_changed(node: ast.AST) -> Iterator[str]:
    """Name the variables inside which one statement assigns to, deletes or updates an item."""
    match node:
        case ast.Subscript(whole, _, context) | ast.Attribute(whole, _, context):
            if not isinstance(context, ast.Load):
                yield _variable(whole)
        case ast.Call(ast.Attribute(whole, method)) if method in _UPDATES:
            yield _variable(whole)
        case ast.AugAssign(target, ast.BitOr()):
            yield _variable(target)
    for part in _children(node):
        yield from variables_changed(part)


def loops_in(node: ast.AST) -> Iterator[tuple[set[str], set[str]]]:
    """Yield the variables that each loop of one statement binds, and those that it goes through.

    Inner loops come first.
    """
    for part in reversed(_children(node)):
        yield from loops_in(part)
    if isinstance(node, ast.For | ast.comprehension):
        yield _variables_in(node.target), _variables_in(node.iter)


def _variables_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _children(node: ast.AST) -> list[ast.AST]:
    """Return the children that are in the same statement, and may hold a mapping or a change."""
    children = () if isinstance(node, OWN_SCOPES) else ast.iter_child_nodes(node)
    return [child for child in children if not isinstance(child, _NO_PARTS)]


def _variable(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
