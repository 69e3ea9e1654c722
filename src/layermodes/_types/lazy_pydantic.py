"""Gives access to pydantic's core schemas and its error class, and imports them on first use.

The import takes a fifth of the time of a small check, which needs it only for a wrong value.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic_core import PydanticCustomError as PydanticCustomError
    from pydantic_core.core_schema import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        import pydantic_core

        source = pydantic_core if name == "PydanticCustomError" else pydantic_core.core_schema
        return globals().setdefault(name, getattr(source, name))


def fields_in(schema: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return the fields of a core schema by their names. A dataclass has them in a list."""
    fields = schema.get("fields", {})
    return fields if isinstance(fields, dict) else {field["name"]: field for field in fields}
