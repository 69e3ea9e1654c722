"""Models with validators of their own, and values that a rule passes over."""

import json

import pytest

from layermodes._load.wording import Wording

MODELS = """
    from typing import Annotated, Literal
    from pydantic import *
    from layermodes import InterpolateModeDescription as Mode, dialects

    Torch = Annotated[Mode, dialects.TORCH]

    class Layer(BaseModel):
        mode: Torch
        stride: int = 2

        @model_validator(mode="after")
        def fits(self):
            assert self.stride % 2 == 0, "the stride is odd"
            assert self.stride < 8 or self.mode is Mode.Bicubic, "too coarse"
            return self

    class Net(BaseModel):
        layers: list[Layer] = []
        table: dict[Torch, Torch] = {}
        last: Torch | None = None

        @model_validator(mode="before")
        @classmethod
        def tidy(cls, data):
            layers = [layer for layer in data.get("layers", []) if layer.get("use", True)]
            layers = [x | {"mode": "y"} if x.get("mode") == "x" else x for x in layers]
            return data | {"layers": layers, "last": data.get("final", data.get("last"))}

    class Leaf(BaseModel):
        kind: Literal["leaf"]
        mode: Torch

    class Row(BaseModel):
        kind: Literal["row"]
        parts: list["Column | Stack | Row | Leaf"]

    class Column(Row):
        kind: Literal["column"]

    class Stack(Row):
        kind: Literal["stack"]
"""


@pytest.fixture
def check(project):
    project.module("models", MODELS)

    def check(text, settings="", *arguments, model="Net"):
        rule = f'[[tool.layermodes.rules]]\nfiles = ["a.yaml"]\nmodel = "models:{model}"\n'
        project.write("pyproject.toml", rule + settings)
        project.write("a.yaml", text)
        return project.check("a.yaml", *arguments)

    return check


@pytest.mark.parametrize(
    ("comment", "settings", "arguments"),
    [
        ("", 'allow = ["random"]', []),
        ("", "", ["--ignore", "unsupported_mode"]),
        ("# layermodes: ignore", "", []),
    ],
)
def test_a_value_that_is_passed_over_leaves_validators_on(check, comment, settings, arguments):
    text = f"layers:\n- stride: 3\n  mode: random {comment}"
    assert "the stride is odd" in check(text, settings, *arguments).finding["message"]
    assert check(text.replace("3", "4"), settings, *arguments)[::2] == (0, "")


def test_the_stand_in_is_not_blamed_or_listed(check):
    text = "layers: [{mode: &m random, stride: 8}, {mode: *m}, {mode: nearest}]"
    result = check(text, 'allow = ["random"]', "-v")
    assert (result.code, [entry["value"] for entry in result.report["modes"]]) == (0, ["nearest"])
    assert "partly" not in result.err


def test_where_nothing_can_stand_in_the_run_says_so(check):
    result = check("layers:\n- mode: nearest\n  stride: ${s}", 'allow_kinds = ["placeholder"]')
    assert (result.code, result.report["skipped"]) == (0, 1)
    assert "a.yaml was only partly checked" in result.err


def test_other_kinds_stand_only_for_a_mode(check):
    kinds = 'allow_kinds = ["mapping", "number"]'
    assert check("layers: [{mode: 1}, {mode: {}}]", kinds).code == 0
    assert len(check("layers: [{}, {mode: nearest, stride: 1.5}]", kinds).findings) == 2


def test_allow_does_not_pass_over_a_key(check):
    result = check("table: {random: random}", 'allow = ["random"]')
    assert (result.places, result.report["skipped"]) == ([(1, 9, "unsupported_mode")], 1)


def test_optional_lets_a_file_be_empty(check):
    assert (check("").code, check("", "optional = true").code) == (1, 0)


@pytest.mark.parametrize(
    ("text", "path", "found"),
    [
        ("layers: [{mode: nearest, use: false}, {mode: bad}]", "$.layers[1].mode", "bad"),
        ("layers: [{mode: random, use: false}, {mode: bad}]", "$.layers[1].mode", "bad"),
        ("{last: nearest, final: bad}", "$.final", "bad"),
        ("layers: [{mode: nearest, use: false}, {mode: x}]", "$.layers", "y"),
    ],
)
def test_a_validator_that_moves_values_shifts_no_blame(check, text, path, found):
    finding = check(text, 'allow = ["random"]').finding
    assert finding["path"] == path
    assert finding["message"].endswith(f'found "{found}"')


def test_one_typo_under_a_deep_union_explains_few_errors(check, monkeypatch):
    explained, explain = [], Wording.explain
    monkeypatch.setattr(Wording, "explain", lambda *a: explained.append(a) or explain(*a))
    tree = {"kind": "leaf", "mode": "bilnear"}
    for _ in range(7):
        tree = {"kind": "row", "parts": [tree]}
    assert check(json.dumps(tree), model="Row").finding["path"] == f"${'.parts[0]' * 7}.mode"
    assert len(explained) <= 200
