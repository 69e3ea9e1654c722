"""Keeps what came from outside a file, such as the password behind `!ENV`, out of a saved text."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from .._findings.display import show_path
from .._findings.finding import FullPath
from .._formats.documents import entries, scalars_in
from .._load.outside import MIN_LENGTH, from_the_environment, origins_in
from .draft import Target
from .old_file import OldFile
from .refusals import Reason, Refusal


class Guard:
    """Checks new documents for the secrets that one value may have."""

    def __init__(self, value: object, old: OldFile, target: Target) -> None:
        outline = target.model.outline
        self._old_documents = list(old.documents)
        self._origins = {**origins_in(value, target.model.type, outline), **old.origins}
        if target.model.reads_the_environment:  # The value need not have come from `load`.
            self._origins |= from_the_environment(outline)
        # A search for each secret in turn would take quadratic time.
        self._lengths_by_start: dict[str, set[int]] = defaultdict(set)
        for secret in self._origins:
            self._lengths_by_start[secret[:MIN_LENGTH]].add(len(secret))

    def objects_to(self, draft: Any) -> bool:
        """Tell whether a draft has a secret."""
        if not self._origins:
            return False
        return any(any(self._secrets_in(str(scalar))) for _, scalar in scalars_in(draft))

    def check(self, documents: list[Any]) -> None:
        """Raise `Refusal` if the documents have a secret more often than the old ones had."""
        if not self._origins:
            return
        # We search the parsed texts, since a file may escape or fold them.
        old, new = list(_texts_in(self._old_documents)), list(_texts_in(documents))
        growth = Counter(text for _, text in new)
        growth.subtract(text for _, text in old)
        excess: Counter[str] = Counter()
        for text, count in growth.items():
            if count:
                for secret in self._secrets_in(text):
                    excess[secret] += count

        if leaked := [secret for secret, count in excess.items() if count > 0]:
            secret = leaked[0]
            known = set(old)
            holders = [place for place in new if secret in place[1]]
            path, _ = min(holders, key=lambda place: place in known)
            raise Refusal(
                Reason.SECRET,
                f"{show_path(path)} would show a value that {self._origins[secret]} gave, "
                "which may be a secret",
                path,
                remedy="edit that by hand, or copy the loaded file and save over the copy",
            )

    def _secrets_in(self, text: str) -> Iterator[str]:
        for start in range(len(text) - MIN_LENGTH + 1):
            for length in self._lengths_by_start.get(text[start : start + MIN_LENGTH], ()):
                found = text[start : start + length]
                if len(found) == length and found in self._origins:
                    yield found


def _texts_in(documents: list[Any]) -> Iterator[tuple[FullPath, str]]:
    """Yield each scalar with its path, and each key with the path of its mapping."""
    for parent, key, value in entries(documents):
        if isinstance(key, str):
            yield parent, key
        if type(value) not in (dict, list):
            yield (*parent, key), str(value)
