"""What we accept, refuse and write, against real serde_json."""

import json
from typing import Annotated

import pytest
from pydantic import Field, TypeAdapter, ValidationError, create_model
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


def test_a_python_dump_takes_a_model_with_names_to_serdes_spelling():
    bridged = set()
    for row in (row for row in VECTORS if "output" in row):
        type, shape = getattr(layermodes, row["type"]), SHAPES[row["shape"]]
        field = shape(Annotated[type, dialects.NAMES]), Field(alias="the-mode")
        try:
            config = create_model("Config", mode=field)(
                **{"the-mode": loads(shape(type), row["input"])}
            )
        except ValidationError:  # A number with no name.
            continue
        assert dumps(config.model_dump(by_alias=True)).decode() == f'{{"the-mode":{row["output"]}}}'
        bridged.add((type, row["shape"]))
    assert len(bridged) == 4 * len(SHAPES)
