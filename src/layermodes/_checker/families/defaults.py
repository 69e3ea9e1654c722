"""Finds the mode that a resizing class uses when a config gives it none, or gives it null."""

from ..._findings.display import show
from ..._findings.finding import FullPath
from ..._formats.parsed_file import ParsedFile
from ..._types.enums import InterpolateModeDescription
from ..keys import is_for_a_mask
from ..notes import Note, Status
from .calls import Argument
from .context import in_context, may_get_more
from .names import LIKELY_KEYS, by_name
from .notations import Call
from .tables.row import UNKNOWN


def default_for(argument: Argument, null_at: FullPath | None, config: ParsedFile) -> Note | None:
    """Make a note if the class has a default. Its meaning is `None` if we cannot tell it."""
    call, rows = argument.call, argument.rows
    defaults = {r.default(call.arguments) if callable(r.default) else r.default for r in rows}
    if defaults == {None} or _names_its_mode(call):
        return None
    meaning = defaults.pop()
    # A likely key that the table does not have shows another library's class of the same name.
    may_get_one = any(key in call.arguments for key in LIKELY_KEYS) or may_get_more(call, config)
    if defaults or meaning == UNKNOWN or (may_get_one and not null_at):
        meaning = None
    key = show(rows[0].argument) if isinstance(rows[0].argument, str) else "mode"
    note = Note(
        Status.DEFAULT,
        null_at or call.named_at,
        type=InterpolateModeDescription,
        meaning=meaning,
    )
    note = note._replace(checked_by=rows, default_of=f"{key} of {argument.title()}")
    note = in_context(note, argument, config)
    if note.context.is_unused:
        return None
    if note.context.doubt:
        note = note._replace(meaning=None)
    if null_at:
        return note
    if call.name:
        return note._replace(on_key=call.named_at[-1] == call.name)
    return note._replace(offset=0)


def _names_its_mode(call: Call) -> bool:
    """Tell whether another of a call's arguments is the name of an interpolation for the image."""
    arguments = call.arguments.items() if type(call.arguments) is dict else ()
    notes = (by_name((key,), value) for key, value in arguments if type(value) is str)
    return any(
        note.type is InterpolateModeDescription and not (note.problem or is_for_a_mask(note.path))
        for note in filter(None, notes)
    )
