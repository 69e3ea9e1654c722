"""What we accept, refuse and write, against real serde_json."""

import json
from typing import Annotated

import pytest
from pydantic import TypeAdapter, ValidationError
from support import VECTORS

import layermodes
from layermodes import dialects, dumps, loads

SHAPES = {
    "value": lambda type: type,
    "option": lambda type: type | None,
    "list": lambda type: list[type],
    "map": lambda type: dict[type, int],
}


def rewrite(type, text):
    try:
        return dumps(loads(type, text)).decode()
    except ValidationError:
        return None


@pytest.mark.parametrize("suffix", ["", "Model"])
def test_same_answers_as_serde(suffix):
    rows = [row for row in VECTORS if "erased" not in row]
    if suffix:
        rows = [row for row in rows if row["shape"] != "map"]
    assert len(rows) > 300
    for row in rows:
        type = SHAPES[row["shape"]](getattr(layermodes, row["type"] + suffix))
        for data in (row["input"], row["input"].encode()):
            assert rewrite(type, data) == row.get("output"), row


def test_the_only_differences_are_the_three_documented_kinds():
    differing = {
        row.get("erased")
        for row in VECTORS
        if rewrite(SHAPES[row["shape"]](getattr(layermodes, row["type"])), row["input"])
        != row.get("output")
    }
    assert differing == {"negative zero", "repeated variant key", "odd integer key"}


def test_debug_and_python_input_match_serde():
    for row in (row for row in VECTORS if row["shape"] == "value" and "erased" not in row):
        try:
            data = json.loads(row["input"])
            debug = TypeAdapter(getattr(layermodes, row["type"])).validate_python(data).debug()
        except ValueError:
            debug = None
        assert debug == row.get("debug"), row


def test_a_field_with_names_has_the_same_answers_for_the_members_that_it_has():
    bridged = set()
    for row in (row for row in VECTORS if "erased" not in row):
        type, shape = getattr(layermodes, row["type"]), SHAPES[row["shape"]]
        named = shape(Annotated[type, dialects.NAMES])
        expected = row.get("output")
        if expected and not has_only_names(named, loads(shape(type), expected)):
            expected = None
        try:
            written = dumps(loads(named, row["input"], serde=True), type=named, serde=True).decode()
            bridged.add((type, row["shape"]))
        except ValidationError:
            written = None
        assert written == expected, row
    assert len(bridged) == 4 * len(SHAPES)


def has_only_names(named, value):
    try:
        TypeAdapter(named).validate_python(value)
    except ValidationError:
        return False
    return True
