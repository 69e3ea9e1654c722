"""The mode that a resizing class uses when a config gives it none, or gives it null."""

from ..._display import show
from ..._enums import InterpolateModeDescription
from ..._findings import Path
from ..._formats.config import ABSENT, MORE, Config, value_at
from ..notes import Note, Status
from .calls import Argument
from .names import LIKELY_KEYS
from .tables.row import UNKNOWN

_INHERITING_KEYS = ("_base_", "read_base", "_BASE_", "defaults")


def default_for(argument: Argument, null_at: Path | None, config: Config) -> Note | None:
    """Make a note if the class has a default. Its meaning is `None` if we cannot tell it."""
    call, rows = argument.call, argument.rows
    defaults = {r.default(call.arguments) if callable(r.default) else r.default for r in rows}
    if defaults == {None}:
        return None
    meaning = defaults.pop()
    if defaults or meaning == UNKNOWN or (not null_at and _may_get_more(argument, config)):
        meaning = None
    key = show(rows[0].argument) if isinstance(rows[0].argument, str) else "mode"
    note = Note(Status.DEFAULT, null_at or call.named_at, None, InterpolateModeDescription, meaning)
    note = note._replace(checked_by=rows, default_of=f"{key} of {argument.title()}")
    if null_at:
        return note
    if call.name:
        return note._replace(on_key=call.named_at[-1] == call.name)
    return note._replace(offset=0)


def _may_get_more(argument: Argument, config: Config) -> bool:
    """Tell whether a class may be given its mode by something that we do not see."""
    call = argument.call
    # A likely key that the table does not have shows another library's class of the same name.
    has_more = any(key in call.arguments for key in (MORE, *LIKELY_KEYS))
    if has_more or call.is_partial or config.may_differ(call.named_at):
        return True
    document, *steps = call.named_at
    bases = (value_at(config.documents, (document, key)) for key in _INHERITING_KEYS)
    inherits = any(base is not ABSENT for base in bases)
    return inherits and not any(isinstance(step, int) for step in steps)  # Lists are not merged.
