"""Applies a round's edits to a file, in as many passes over its text as they need."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from ..._findings.finding import FullPath
from ..._formats import Format, parse
from ..._formats.parsed_file import ParsedFile, Unreadable
from ..refusals import not_editable
from ..text import editor_for
from ..text.edits import Edit, Move
from ..text.endings import saved_like
from .old_text import OldText
from .verify import has_just


def applied(
    edits: Sequence[Edit], data: bytes, old: OldText, format: Format
) -> tuple[bytes, ParsedFile]:
    """Return a file's bytes after the edits, and what they parse as. Raises `Refusal`."""
    config = old.config
    for group in _passes(edits):
        editor = old.editor if config is old.config else editor_for(config)
        data = saved_like(data, editor.apply(group))
        try:
            edited = parse(data, format)
        except Unreadable as error:
            reason = error.finding("", is_secret=True).message
            cause = f"would break the file if it were edited ({reason})"
            raise not_editable(_above(group), cause) from None
        if not has_just(group, config, edited):
            raise not_editable(
                _above(group), "has a layout in which an edit would change other values"
            )
        config = edited
    return data, config


def _passes(edits: Sequence[Edit]) -> list[list[Edit]]:
    """Group the edits. A move takes whole entries along, so moves come last, outermost first."""
    groups = defaultdict(list)
    for edit in edits:
        groups[len(edit.path) if isinstance(edit, Move) else 0].append(edit)
    return [groups[depth] for depth in sorted(groups)]


def _above(edits: Sequence[Edit]) -> FullPath:
    """Return the longest path that the paths of all edits start with."""
    levels = zip(*(edit.path for edit in edits), strict=False)
    return tuple(keys[0] for keys in takewhile(lambda keys: len(set(keys)) == 1, levels))
