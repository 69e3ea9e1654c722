"""Reads from a step's other arguments whether its mode is used, and by which backend."""

from ..._formats.documents import ABSENT, UNKNOWN_KEYS, value_at
from ..._formats.parsed_file import ParsedFile
from ..inheritance import inheriting_key
from ..notes import Note
from .calls import Argument, is_unknown
from .notations import Call, Node
from .tables.common import OPENCV_BACKEND


def in_context(note: Note, argument: Argument, config: ParsedFile) -> Note:
    """Add to a note what the other arguments of its class say."""
    row = argument.rows[0]
    if row.backends:
        backend = _backend(argument, config)
        note = note.with_context(backend=backend, may_use_pillow=backend != OPENCV_BACKEND)
    elif not argument.table.may_use_pillow:
        note = note.with_context(may_use_pillow=False)
    if row.varied_by and argument.get(row.varied_by) not in (ABSENT, None):
        note = note.with_context(
            doubt=f'it depends on the image\'s size; leave out "{row.varied_by}"'
        )
    if row.off_by:
        switch = argument.get(row.off_by)
        note = note.with_context(is_unused=switch is False)
        if is_unknown(switch, (*argument.call.path, row.off_by), config):
            note = _may_be_off(note, row.off_by)
    return unless_disabled(note, argument.node, config)


def unless_disabled(note: Note, node: Node, config: ParsedFile) -> Note:
    """Mark a note if its step is disabled, or may be."""
    disabled = is_disabled(node, config)
    if disabled is None:
        return _may_be_off(note, "_disabled_")
    return note.with_context(is_unused=True) if disabled else note


def is_disabled(node: Node, config: ParsedFile) -> bool | None:
    """Tell whether MONAI's `_disabled_` switches off a step, or a step that holds that one.

    Return `None` if the file does not show it.
    """
    is_in_doubt = False
    for step, path, _ in (*node.above, node):
        if "_disabled_" in step and "_target_" in step:
            switch = step["_disabled_"]
            if is_unknown(switch, (*path, "_disabled_"), config):
                is_in_doubt = True
            elif switch.strip().lower() == "true" if isinstance(switch, str) else switch:
                return True
    return None if is_in_doubt else False


def may_get_more(call: Call, config: ParsedFile) -> bool:
    """Tell whether a class may be given arguments that the file does not show."""
    if UNKNOWN_KEYS in call.arguments or call.is_partial or config.may_differ(call.named_at):
        return True
    document, *parts = call.named_at
    if any(isinstance(part, int) for part in parts):  # A list is inherited whole, or not at all.
        return False
    return inheriting_key(value_at(config.documents, (document,))) is not None


def _may_be_off(note: Note, key: str) -> Note:
    return note.with_context(doubt=f'"{key}" may switch it off; write true or false there')


def _backend(argument: Argument, config: ParsedFile) -> str | None:
    call, row, name = argument.call, argument.rows[0], argument.get("backend")
    if name is ABSENT:
        return None if may_get_more(call, config) else next(iter(row.backends.values()))
    if not isinstance(name, str) or is_unknown(name, (*call.path, "backend"), config):
        return None
    return row.backends.get(name.lower() if row.any_case else name)
