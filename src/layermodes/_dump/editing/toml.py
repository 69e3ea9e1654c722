"""Edits TOML with tomlrt.

tomlrt deletes the comments above a key with that key. So we only mark what is to go, and then
delete the marked lines from the text.
"""

import os
import re
from collections.abc import Sequence
from datetime import date, time
from typing import Any

import tomlrt

from ..._findings.finding import FullPath
from ..._formats.toml import Moment, as_toml, has_comment, write
from .edits import Edit, Refusal, Replace, Resize, would_displace, would_lose

_OPENING_COMMENTS = re.compile(r"\n*(?:[ \t]*#.*\n)*")
_KEY, _ITEM = (os.urandom(16).hex() for _ in range(2))
_MARKED = rf"(?:(?:^[ \t]*#.*\n)*+^.*{_ITEM}.*\n|^.*{_KEY}.*\n)"
_MARKED_LINES = re.compile(rf"(?<=\n\n)(?:{_MARKED})++\n*|{_MARKED}", re.MULTILINE)


def edit_toml(text: str, edits: Sequence[Edit]) -> str:
    if isinstance(whole := edits[0], Replace) and len(whole.path) == 1:
        if has_comment(text):
            raise would_lose(whole.path, "a comment")
        return write(whole.value)
    body = _OPENING_COMMENTS.sub("", text, count=1)
    document = tomlrt.loads(body)
    for edit in edits:
        if isinstance(edit, Replace):
            _replace(_at(document, edit.path[:-1]), edit)
        elif edit.deleted:
            _delete(_at(document, edit.path), edit)
    if resizes := [edit for edit in edits if isinstance(edit, Resize)]:
        document = tomlrt.loads(_MARKED_LINES.sub("", tomlrt.dumps(document)))
        for edit in resizes:
            _add(_at(document, edit.path, type(edit.added)), edit)
    edited = text.removesuffix(body) + tomlrt.dumps(document)
    edited = edited if text.startswith("\n") else edited.lstrip("\n")
    return edited if text.endswith("\n\n") else edited.rstrip("\n") + "\n"


def _at(part: Any, path: FullPath, kind: type = dict) -> Any:
    """Follow a path. A collection that went with its last entry comes back as an empty `kind`."""
    for depth, key in enumerate(path[1:], start=2):
        if isinstance(part, dict) and key not in part:
            part[key] = kind() if depth == len(path) else {}
        part = part[key]
    return part


def _replace(parent: Any, edit: Replace) -> None:
    key, value = edit.path[-1], edit.value
    old = parent[key]
    if edit.is_anew and _has_comment(old):
        raise would_lose(edit.path, "a comment")
    if isinstance(old, str | date | time) and isinstance(value, str):  # Bare stays bare.
        value = str(value) if isinstance(old, str) else Moment(value)
    value = as_toml(value, edit.path)
    _check_items(parent, [value], edit.path[:-1])
    parent[key] = _with_headers(value) if _has_lines(old) else value


def _delete(collection: Any, edit: Resize) -> None:
    if not _has_lines(collection) and _has_comment(collection):
        raise would_displace(edit.path)
    for key in reversed(edit.deleted):
        if _has_lines(collection):
            _mark(collection, key, _ITEM if isinstance(collection, list) else _KEY)
        else:
            del collection[key]


def _mark(parent: Any, key: Any, mark: str) -> None:
    """Reduce a value to lines that have the mark."""
    value = parent[key]
    if not _has_lines(value):
        parent[key] = mark
        return
    try:
        value.header_comment = mark
        value.clear()
    except (AttributeError, tomlrt.TOMLError):  # It has no header of its own.
        for inner in list(value) if isinstance(value, dict) else range(len(value)):
            _mark(value, inner, mark)


def _add(collection: Any, edit: Resize) -> None:
    added = as_toml(edit.added, edit.path)
    convert = _with_headers if _has_lines(collection) else lambda value: value
    if isinstance(collection, dict):
        collection.update({key: convert(value) for key, value in added.items()})
    else:
        _check_items(collection, added, edit.path)
        start = len(collection) if edit.at is None else edit.at
        for index, item in enumerate(added, start):
            collection.insert(index, convert(item))


def _check_items(collection: object, items: list[Any], path: FullPath) -> None:
    if isinstance(collection, tomlrt.AoT) and not all(type(item) is dict for item in items):
        raise Refusal(path, "is an array of tables, which can hold nothing else")


def _has_lines(value: object) -> bool:
    """Tell whether a value is a collection whose entries have lines of their own."""
    is_table = isinstance(value, tomlrt.Table) and not value.is_inline
    return is_table or isinstance(value, tomlrt.AoT | tomlrt.Document)


def _with_headers(value: Any) -> Any:
    """Lay a value out as a new file has it. Otherwise tomlrt would write its tables inline."""
    return tomlrt.Document({"value": value})["value"]


def _has_comment(value: Any) -> bool:
    return has_comment(tomlrt.dumps({"value": value}))
