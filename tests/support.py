"""What several test files share."""

import json
import os
from pathlib import Path
from typing import Annotated

from pydantic import ValidationError

import layermodes
from layermodes import dialects

ROOT = Path(__file__).parent.parent

SEEDS = range(int(os.getenv("SEEDS", "150")))
"""The seeds of the property tests that have generators of their own. Set more for a long run."""

TYPES = [
    layermodes.MLCPoolingType,
    layermodes.ScaleMode,
    layermodes.MPSGraphPaddingStyle,
    layermodes.InterpolateModeDescription,
]
DIALECTS = [getattr(dialects, name) for name in dialects.__all__]

# serde_json's own answers. A row with no "output" is one that it refuses.
VECTORS = list(map(json.loads, (ROOT / "tests/serde/vectors.jsonl").read_bytes().splitlines()))

WRITTEN_SCHEMA_FILES = sorted((ROOT / "schemas/serialization").iterdir())
SCHEMA_FILES = sorted({*(ROOT / "schemas").rglob("*.schema.json")} - {*WRITTEN_SCHEMA_FILES})


def annotation_of(schema_file):
    """The type, in its dialect, that a schema file is for."""
    type = getattr(layermodes, schema_file.name.partition(".")[0])
    dialect = next((d for d in DIALECTS if d.name == schema_file.parent.name), None)
    return Annotated[type, dialect] if dialect else type


def paths_in(data, path=()):
    """Yield the path and the value of all that is inside a document."""
    if type(data) in (dict, list):
        for key, value in data.items() if type(data) is dict else enumerate(data):
            yield (*path, key), value
            yield from paths_in(value, (*path, key))


def accepts(annotation, text):
    try:
        layermodes.loads(annotation, text)
    except ValidationError:
        return False
    return True


# What the real frameworks did with each spelling. tests/frameworks/record.py has the format.
ANSWERS = [
    trial | {"family": file.stem, "spellings": heading["spellings"][trial["type"]]}
    for file in sorted((ROOT / "tests/frameworks/answers").iterdir())
    for heading, *trials in [map(json.loads, file.read_bytes().splitlines())]
    for trial in trials
]
