"""From the names that a user gives to the types, dialects and models that they stand for."""

import sys
from importlib import import_module
from operator import attrgetter
from typing import Any, get_origin

from ..._bases import serde_spelling
from ..._dialect import Dialect, spelling_of
from ..._display import show_error
from ..._enums import TYPES
from ..._explain.likeness import choose
from ..._findings import UsageError
from ..._registry import DIALECTS
from ..._spelling import Spelling


def find_spelling(type_name: str, dialect_name: str | None, root: str) -> Spelling[Any]:
    """A dialect is one of ours, or `module:NAME`, imported from `root`."""
    type = choose("type", type_name, TYPES)
    if dialect_name is None:
        return serde_spelling(type)
    if ":" not in dialect_name:
        dialect = choose("dialect", dialect_name, DIALECTS)
    elif not isinstance(dialect := _import(dialect_name, root), Dialect):
        raise UsageError(f"{dialect_name} is not a layermodes.Dialect")
    try:
        return spelling_of(dialect, type)
    except ValueError as error:
        raise UsageError(error) from None


def find_model(reference: object, root: str) -> Any:
    """A string names a model as `module:Class`. Anything else must be one."""
    model = _import(reference, root) if isinstance(reference, str) else reference
    # pydantic would take a function as well, and call it with the config.
    if not (isinstance(model, type) or get_origin(model) or hasattr(model, "__value__")):
        raise UsageError(f"{reference} is not a model class or a type")
    return model


def _import(reference: str, root: str) -> Any:
    module, _, name = reference.partition(":")
    if not module or not name or module.endswith(".py"):
        raise UsageError(f"expected module:Name, as in myproject.config:Block, not {reference}")
    if root not in sys.path:
        sys.path.insert(0, root)
    try:
        return attrgetter(name)(import_module(module))
    except (Exception, SystemExit) as error:
        raise UsageError(f"cannot import {reference}: {show_error(error)}") from None
