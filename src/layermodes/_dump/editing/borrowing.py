"""Tells which of the values that aliases and merge keys give would be changed by some edits."""

from collections.abc import Hashable, Iterable

from ..._findings.finding import FullPath
from ..._formats.parsed_file import ParsedFile
from ..text.edits import Edit, Move, Rename, Resize


class Borrowing:
    """Holds what the edits of a file's own values do to its borrowed ones."""

    def __init__(self, config: ParsedFile, edits: Iterable[Edit]) -> None:
        self._config = config
        self._edited: set[Hashable] = set()
        """The origin of each value that the edits change, or change a part of."""
        self._lost: set[Hashable] = set()
        """The origin of each value whose key they take away."""
        for edit in edits:
            self._note(edit)

        self.affected: set[FullPath] = set()
        """The path of each borrowed value that would change, and each path above that."""
        for path in filter(self.would_follow, config.borrowed_paths()):
            self.affected.update(path[:end] for end in range(1, len(path) + 1))

    def would_follow(self, borrowed: FullPath) -> bool:
        """Tell whether a borrowed value changes with its anchor. An alias cannot go with it."""
        origin = self._config.origin(borrowed)
        if origin in self._edited:
            return True
        return origin in self._lost and self._config.is_from_a_merge_key(borrowed)

    def _note(self, edit: Edit) -> None:
        path, lost_keys = edit.path, []
        if isinstance(edit, Move):
            path = edit.old_path
        elif isinstance(edit, Rename):
            path, lost_keys = path[:-1], [path[-1]]
        elif isinstance(edit, Resize):
            lost_keys = list(edit.deleted)
        self._edited.update(self._config.origin(path[:end]) for end in range(1, len(path) + 1))
        for key in lost_keys:
            if not self._config.is_borrowed((*path, key)):
                self._lost.add(self._config.origin((*path, key)))
