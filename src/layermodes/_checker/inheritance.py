"""Tells whether a config inherits from another file. The checker never follows it there."""

_KEYS = ("_base_", "read_base", "_BASE_", "defaults")


def inheriting_key(document: object) -> str | None:
    """Return the key by which a document inherits, if it has one."""
    if type(document) is dict:
        for key in _KEYS:
            if key in document:
                return key
    return None
