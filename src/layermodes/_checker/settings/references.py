"""Looks up the types, dialects and models that a user names."""

import os
import sys
import threading
from contextlib import chdir
from importlib import import_module
from importlib.machinery import PathFinder
from operator import attrgetter
from typing import Any, get_origin

from ..._explain.likeness import choose
from ..._findings.display import show_error
from ..._findings.finding import UsageError
from ..._types.dialect import Dialect, spelling_of
from ..._types.enum_bases import serde_spelling
from ..._types.enums import TYPES
from ..._types.spelling import Spelling
from ...dialects import DIALECTS

_SOURCE_FOLDER = "src"
"""Where a project may keep its packages, other than in its root."""

_IMPORTING = threading.RLock()
_imported: dict[str, str] = {}
"""The top-level modules that checks have imported from projects, each with its project's folder."""


class References:
    """Finds what is named as `module:Name`. The modules stay importable until `close`."""

    def __init__(self) -> None:
        self._added_to_path: list[str] = []

    def spelling(self, type_name: str, dialect_name: str | None, root: str) -> Spelling[Any]:
        type = choose("type", type_name, TYPES)
        if dialect_name is None:
            return serde_spelling(type)
        if ":" not in dialect_name:
            dialect = choose("dialect", dialect_name, DIALECTS)
        elif not isinstance(dialect := self._find(dialect_name, root), Dialect):
            raise UsageError(f"{dialect_name} is not a layermodes.Dialect")
        try:
            return spelling_of(dialect, type)
        except ValueError as error:
            raise UsageError(error) from None

    def model(self, reference: object, root: str) -> Any:
        """Return the model that a string names. Anything else must be a model itself."""
        model = self._find(reference, root) if isinstance(reference, str) else reference
        # pydantic would accept a function as well, and call it with the config.
        if not (isinstance(model, type) or get_origin(model) or hasattr(model, "__value__")):
            raise UsageError(f"{reference} is not a model class or a type")
        return model

    def close(self) -> None:
        for folder in set(self._added_to_path).intersection(sys.path):
            sys.path.remove(folder)

    def _find(self, reference: str, root: str) -> Any:
        module, _, name = reference.partition(":")
        if not module or not name or module.endswith(".py"):
            raise UsageError(f"expected module:Name, as in myproject.config:Block, not {reference}")
        with _IMPORTING, chdir(os.curdir):  # The module may leave the current folder.
            before = sys.path.copy()
            if root not in before:
                sys.path.insert(0, root)
            # This comes last, so that it hides no installed package and no standard module.
            if os.path.isdir(source := os.path.join(root, _SOURCE_FOLDER)) and source not in before:
                sys.path.append(source)
            try:
                return attrgetter(name)(_import(module, root))
            except (Exception, SystemExit) as error:
                raise UsageError(f"cannot import {reference}: {show_error(error)}") from None
            finally:
                self._added_to_path += (folder for folder in sys.path if folder not in before)


def _import(name: str, root: str) -> Any:
    """Import a project's module, and not one of the same name that the process already has."""
    stale = {top for top, folder in _imported.items() if folder != root}
    for loaded in [loaded for loaded in sys.modules if loaded.partition(".")[0] in stale]:
        del sys.modules[loaded]
    for top in stale:
        del _imported[top]

    known = set(sys.modules)
    try:
        module = import_module(name)
    finally:
        for new in sys.modules.keys() - known:
            top = new.partition(".")[0]
            in_project = os.path.join(root, top), os.path.join(root, _SOURCE_FOLDER, top)
            if _file_of(new).startswith(in_project):
                _imported[top] = root
    own = PathFinder.find_spec(top := name.partition(".")[0], [root])
    if own and own.origin and os.path.realpath(own.origin) != os.path.realpath(_file_of(top)):
        raise ImportError(f"this process has another module named {top}, from {_file_of(top)}")
    return module


def _file_of(module: str) -> str:
    return getattr(sys.modules.get(module), "__file__", None) or ""
