"""Finds the placeholders and variables that may stand for steps, and so may hold any mode."""

from collections.abc import Iterable, Iterator

from ..._explain.hints import is_placeholder
from ..._findings.display import Inside
from ..._findings.finding import FullPath
from ..._formats.documents import COMPUTED, UNKNOWN_KEYS, entries
from ..._formats.parsed_file import ParsedFile
from ..notes import Context, Note, Status

_KEYS_OF_STEPS = ("pipeline", "transforms")
_DOUBT = "a placeholder or a variable may stand for steps with any mode; write the steps there"


def unseen_steps(config: ParsedFile, modes: Iterable[FullPath]) -> Iterator[Note]:
    """Yield a note for each such value. A list holds steps if one of its items has a mode."""
    lists = {
        path[:length]
        for path in modes
        for length in range(1, len(path) - 1)
        if isinstance(path[length], int)
    }
    for parent, key, value in entries(config.steps):
        name = parent[-1] if parent and isinstance(key, int) else key
        is_appended = len(parent) == 2 and isinstance(parent[1], Inside) and (0, key) in lists
        is_for_steps = parent in lists or name in _KEYS_OF_STEPS or is_appended
        if is_for_steps and _is_unseen(value, (*parent, key), config):
            yield Note(Status.UNSEEN, (*parent, key), value=value, context=Context(doubt=_DOUBT))


def _is_unseen(value: object, path: FullPath, config: ParsedFile) -> bool:
    if value is COMPUTED or is_placeholder(value):
        return True
    if type(value) is dict:  # As `make(dict(size=8))` and `dict(**step)` are read.
        return bool(value) and all(isinstance(key, Inside) or key == UNKNOWN_KEYS for key in value)
    return type(value) is str and config.may_differ(path)  # As in `!include steps.yaml`.
