"""Keeps what a tag's function gave, such as the password behind `!ENV`, out of a saved text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .._findings.display import show_path
from .._findings.finding import FullPath
from .._formats.documents import entries
from .._load.tags import TagResults
from .draft import Loss

_MIN_LENGTH = 6
"""A shorter result, such as `true` or a port, is in other values by chance."""


class TagGuard(NamedTuple):
    """Checks new documents against those that the file had."""

    old_documents: list[Any]
    results: TagResults

    def check(self, documents: list[Any]) -> None:
        """Raise `Loss` if the documents have a result more often than the old ones had."""
        secrets = [text for text in self.results if len(text) >= _MIN_LENGTH]
        if not secrets:
            return
        # We search the parsed texts, since a file may escape or fold them.
        old, new = list(_texts_in(self.old_documents)), list(_texts_in(documents))
        all_old, all_new = ("\0".join(text for _, text in texts) for texts in (old, new))
        for secret in secrets:
            if all_new.count(secret) > all_old.count(secret):
                holders = [place for place in new if secret in place[1]]
                known = set(old)
                path, _ = min(holders, key=lambda place: place in known)
                raise Loss(
                    f"{show_path(path)} would show a value that the tag {self.results[secret]} "
                    "gave, which may be a secret; write the tag there by hand"
                )


def _texts_in(documents: list[Any]) -> Iterator[tuple[FullPath, str]]:
    """Yield each scalar with its path, and each key with the path of its mapping."""
    for parent, key, value in entries(documents):
        if isinstance(key, str):
            yield parent, key
        if type(value) not in (dict, list):
            yield (*parent, key), str(value)
