"""Checks that an edited text has just the planned edits. Loading it would miss the ignored keys."""

from collections.abc import Sequence
from typing import Any

from ..._formats.documents import ABSENT, date_as_text, rebuilt, value_at
from ..._formats.parsed_file import ParsedFile
from ..text.edits import Edit, End, Move, Rename, Replace, Resize, WriteOut


def has_just(edits: Sequence[Edit], old: ParsedFile, new: ParsedFile) -> bool:
    """Tell whether the edits, inner ones first, are all that has changed."""
    if isinstance(edits[0], WriteOut):  # These come on their own, and change no data.
        return bool(_comparable(old.documents) == _comparable(new.documents))
    planned = _own_data(old)
    for edit in edits:
        *parents, last = (str(key) if isinstance(key, str) else key for key in edit.path)
        parent = value_at(planned, tuple(parents))
        if isinstance(edit, Replace):
            parent[last] = _comparable(edit.value)
        elif isinstance(edit, Rename) and last in parent:  # It is not there if it holds an alias.
            parent[str(edit.key)] = parent.pop(last)
        elif isinstance(edit, Resize):
            parent[last] = _resized(parent[last], edit)
        elif isinstance(edit, Move) and type(parent[last]) is list:
            parent[last] = [parent[last][index] for index in edit.order]
    return bool(planned == _own_data(new))


def _resized(collection: Any, edit: Resize) -> Any:
    if edit.kind is dict:
        for key in edit.deleted:
            collection.pop(str(key), None)
        return collection | _comparable(edit.all_added())
    deleted = set(edit.deleted)
    items = _comparable(edit.runs.get(End.FIRST, []))
    for index, item in enumerate(collection):
        if index not in deleted:
            items.append(item)
        items += _comparable(edit.runs.get(index, []))
    return items + _comparable(edit.runs.get(End.LAST, []))


def _own_data(config: ParsedFile) -> Any:
    """Return a file's documents for comparison, without what aliases and merge keys give."""
    documents = config.documents_to_load()
    if config.has_borrowed_values:
        documents = rebuilt(documents, lambda at, data: ABSENT if config.is_borrowed(at) else data)
    return _comparable(documents)


def _comparable(data: Any) -> Any:
    """Copy data with text for each key and scalar. To `==`, 1 is `True` and NaN is not NaN."""
    if type(data) is dict:
        return {str(key): _comparable(value) for key, value in data.items()}
    if type(data) is list:
        return list(map(_comparable, data))
    return repr(date_as_text(data))
