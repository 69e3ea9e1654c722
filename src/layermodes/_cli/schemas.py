"""Writes the JSON Schema files, and tells when they are stale."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from .._checker.settings.options import SERDE_NEEDS_A_MODEL
from .._checker.settings.references import References
from .._findings.display import show_error
from .._findings.finding import UsageError
from .._json.ambiguity import AmbiguousType
from .._json.codec import dumps
from .._json.schema import SchemaMode, json_schema
from .._types.dialect import spellings_of
from .._types.enums import TYPES
from ..dialects import DIALECTS


def schema_files(
    destination: str, models: Sequence[str], mode: SchemaMode, serde: bool
) -> dict[Path, str]:
    """Return the text of each file to write: one for each model, or else those of the types.

    Only the schemas of what is read come in every dialect too.
    """
    folder = Path(destination)
    if models:
        with closing(References()) as references:
            return dict(_model_files(folder, models, mode, serde, references))
    if serde:
        raise UsageError(SERDE_NEEDS_A_MODEL)
    files = [_file(folder, type.__name__, type, mode) for type in TYPES.values()]
    if mode == "validation":
        for name, dialect in DIALECTS.items():
            for type in spellings_of(dialect):
                files.append(_file(folder / name, type.__name__, Annotated[type, dialect], mode))
    return dict(files)


def _model_files(
    folder: Path, models: Sequence[str], mode: SchemaMode, serde: bool, references: References
) -> Iterator[tuple[Path, str]]:
    by_name: dict[str, tuple[str, object]] = {}
    for reference in models:
        name, model = reference.partition(":")[2], references.model(reference, os.getcwd())
        first_reference, first_model = by_name.setdefault(name, (reference, model))
        if first_model != model:
            raise UsageError(
                f"{first_reference} and {reference} would share one file name; "
                "write them to different folders"
            )
        try:
            yield _file(folder, name, model, mode, serde=serde)
        except AmbiguousType as error:
            raise UsageError(error) from None
        except Exception as error:
            raise UsageError(f"{reference} has no JSON Schema: {show_error(error)}") from None


def write_files(files: dict[Path, str]) -> None:
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


def stale_files(files: dict[Path, str]) -> list[str]:
    """Return a line for each file that writing would change."""
    return [
        f"{path}: {'stale' if path.is_file() else 'missing'}"
        for path, text in files.items()
        if not path.is_file() or path.read_text(encoding="utf-8-sig", errors="replace") != text
    ]


def _file(
    folder: Path, name: str, type: Any, mode: SchemaMode, *, serde: bool = False
) -> tuple[Path, str]:
    text = dumps(json_schema(type, mode=mode, serde=serde), indent=True).decode()
    if serde:
        name += ".serde"
    return folder / f"{name}.schema.json", f"{text}\n"
