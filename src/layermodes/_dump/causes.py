"""Words why a part of a value would not load again. It shows no value but a mode."""

from .._formats import JSON, TOML, Format
from .._formats.documents import ABSENT
from .._outline.secrets import SECRETS
from .._types.enum_bases import Mode
from .draft import is_not_finite

NOT_WRITTEN = "it is excluded, or is written under an alias that the model does not read"
NOT_READ = "its key or item is not read back; declare it, or the type of the keys"
CHANGED = "a validator or a serializer changes it"
TABLES_LAST = "TOML writes tables last; save YAML or JSON"


def cause_in_the_format(given: object, format: Format) -> str | None:
    """Explain the loss of a value that the format cannot hold as it is."""
    if isinstance(given, SECRETS):
        return "pydantic writes a secret as stars; to save it, give the field a serializer"
    if given is None and format is TOML:
        return "TOML has no null; save YAML or JSON, or make None the default"
    if is_not_finite(given) and format is JSON:
        return (
            "JSON has no infinity or NaN; "
            'set ser_json_inf_nan="constants" in the model\'s config, or save YAML or TOML'
        )
    return None


def cause_of_change(given: object, copy: object, drafted: object, format: Format) -> str:
    """Explain why `given`, whose draft is `drafted`, loads again as `copy`."""
    if given is None and format is TOML:
        # We cannot tell whether the default or a validator fills the key that is left out.
        return f"{cause_in_the_format(given, format)}, and let no validator fill it"
    if cause := cause_in_the_format(given, format):
        return cause
    if drafted is ABSENT:
        return NOT_WRITTEN
    if given is None:
        return "a validator fills it in where it is None; give it a value"
    if copy is None or type(given) is type(copy):
        return f"{CHANGED}; give it a value that the model keeps"
    return f"its field does not read the type {type(given).__name__} back; declare that type"


def show_copy(given: object, copy: object) -> str:
    if copy is None or isinstance(copy, Mode):
        return repr(copy)
    name = type(copy).__name__
    if type(given) is type(copy):
        return f"another {name}"
    return f"an {name}" if name[0] in "aeiouAEIOU" else f"a {name}"
