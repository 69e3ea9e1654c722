"""Defines the two edits that a merge may ask for, and checks that a new text has just those."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from ..._findings.display import show_path
from ..._findings.finding import FullPath
from ..._formats.documents import ABSENT, dates_as_text, value_at
from ..._formats.parsed_file import ParsedFile
from ..draft import Loss

REMEDY = "edit it by hand, or pass overwrite=True to write the whole file anew"


class Replace(NamedTuple):
    path: FullPath
    value: Any
    is_anew: bool = False
    """Whether a collection is written anew, so that it must have no comment, tag or anchor."""


class Resize(NamedTuple):
    """Deletes entries of the collection at a path, and adds others."""

    path: FullPath
    deleted: Sequence[str | int]
    added: Any
    """A dict or a list, as the collection is."""
    at: int | None = None
    """Where the new items go. Otherwise they follow their siblings."""


Edit = Replace | Resize


class Refusal(Loss):
    """Says why the text at a path cannot be edited safely, and what to do."""

    def __init__(self, path: FullPath, cause: str) -> None:
        super().__init__(f"{show_path(path)} {cause}; {REMEDY}")


def would_lose(path: FullPath, what: str) -> Refusal:
    return Refusal(path, f"must be written anew, which would lose {what}")


def would_displace(path: FullPath) -> Refusal:
    return Refusal(path, "has a comment between its brackets, which could be displaced")


def own_data(config: ParsedFile) -> Any:
    """Return a file's documents for comparison, without what aliases and merge keys give."""
    seen: set[Hashable] = set()

    def own(data: Any, path: FullPath) -> Any:
        if (origin := config.origin(path)) in seen:
            return ABSENT
        seen.add(origin)
        if type(data) is dict:
            parts = ((str(key), own(value, (*path, key))) for key, value in data.items())
            return {key: part for key, part in parts if part is not ABSENT}
        if type(data) is list:
            return [own(item, (*path, index)) for index, item in enumerate(data)]
        return repr(data)

    if not config.has_aliases:
        return _comparable(config.documents)
    return [own(document, (index,)) for index, document in enumerate(config.documents)]


def has_just(edits: Sequence[Edit], old: ParsedFile, new: ParsedFile) -> bool:
    """Tell whether the edits are all that changed. Reading the value back misses ignored keys."""
    planned = own_data(old) or [{}]
    for edit in edits:
        *parents, last = (str(key) if isinstance(key, str) else key for key in edit.path)
        parent = value_at(planned, tuple(parents))
        if isinstance(edit, Replace):
            parent[last] = _comparable(edit.value)
        elif type(collection := parent[last]) is dict:
            kept = collection.keys() - set(map(str, edit.deleted))
            parent[last] = {key: collection[key] for key in kept} | _comparable(edit.added)
        else:
            start = len(collection) if edit.at is None else edit.at
            collection[start : start + len(edit.deleted)] = _comparable(edit.added)
    return bool(planned == (own_data(new) or [{}]))


def _comparable(data: Any) -> Any:
    """Copy data with text for each key and scalar. To `==`, 1 is `True` and NaN is not NaN."""
    if type(data) is dict:
        return {str(key): _comparable(value) for key, value in data.items()}
    return list(map(_comparable, data)) if type(data) is list else repr(dates_as_text(data))
