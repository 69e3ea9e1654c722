"""Checks that an edited text has just the planned edits. Loading it would miss the ignored keys."""

from collections.abc import Sequence
from typing import Any

from ..._findings.finding import FullPath
from ..._formats.documents import ABSENT, dates_as_text, value_at
from ..._formats.parsed_file import ParsedFile
from ..text.edits import Edit, Replace, Resize


def has_just(edits: Sequence[Edit], old: ParsedFile, new: ParsedFile) -> bool:
    """Tell whether the edits, inner ones first, are all that has changed."""
    planned = _own_data(old)
    for edit in edits:
        *parents, last = (str(key) if isinstance(key, str) else key for key in edit.path)
        parent = value_at(planned, tuple(parents))
        if isinstance(edit, Replace):
            parent[last] = _comparable(edit.value)
        else:
            _resize(parent[last], edit)
    return bool(planned == _own_data(new))


def _resize(collection: Any, edit: Resize) -> None:
    if edit.at is not None:
        collection[edit.at : edit.at + len(edit.deleted)] = _comparable(edit.added)
        return
    for key in edit.deleted:
        collection.pop(str(key), None)  # It is not there if its value is an alias.
    collection |= _comparable(edit.added)


def _own_data(config: ParsedFile) -> Any:
    """Return a file's documents for comparison, without what aliases and merge keys give."""

    def own(data: Any, path: FullPath) -> Any:
        if config.is_borrowed(path):
            return ABSENT
        if type(data) is dict:
            parts = ((str(key), own(value, (*path, key))) for key, value in data.items())
            return {key: part for key, part in parts if part is not ABSENT}
        if type(data) is list:
            return [own(item, (*path, index)) for index, item in enumerate(data)]
        return _comparable(data)

    if not config.has_borrowed_values:
        return _comparable(config.documents_to_load())
    return own(config.documents_to_load(), ())


def _comparable(data: Any) -> Any:
    """Copy data with text for each key and scalar. To `==`, 1 is `True` and NaN is not NaN."""
    if type(data) is dict:
        return {str(key): _comparable(value) for key, value in data.items()}
    if type(data) is list:
        return list(map(_comparable, data))
    return repr(dates_as_text(data))
