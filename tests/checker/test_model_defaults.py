"""Mode fields that a file leaves out: by a misspelt key, or for a default that `only` lacks."""

from dataclasses import dataclass
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field, model_validator

from layermodes import ConfigError, MLCPoolingType, check, dialects, load
from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MPSGraphPaddingStyle as Padding

Torch = Annotated[Interpolation, dialects.TORCH]


@dataclass
class Step:
    resize_mode: Torch | None = None


class Net(BaseModel):
    interpolation: Torch = Interpolation.Bilinear
    pooling: MLCPoolingType = MLCPoolingType.Max
    padding_w: Annotated[Padding, dialects.TORCH] | int = 0
    resample: Annotated[Interpolation, dialects.PILLOW] = Field(2, alias="filter")
    fast: Literal[Interpolation.Nearest, Interpolation.Bilinear] = Interpolation.Bilinear
    steps: list[Step] = []


class Open(Net, extra="allow"):
    pass


class Lowering(Net):
    @model_validator(mode="before")
    @classmethod
    def lower_keys(cls, data):
        return {key.lower(): value for key, value in data.items()}


@pytest.mark.parametrize("model", [Net, Open])
@pytest.mark.parametrize(
    ("marked", "code", "hint"),
    [
        ("^interpolaton: nearest", "misspelt_key", '"interpolation"'),
        ("^Interpolation: nearest", "misspelt_key", '"interpolation"'),
        ("^poolnig: 2", "misspelt_key", '"pooling"'),
        ("^pading-w: same", "misspelt_key", '"padding_w"'),
        ("^resample: 3", "misspelt_key", '"filter"'),
        ("^fsat: Nearest", "misspelt_key", '"fast"'),
        ("steps: [{}, {^resizeMode: bicubic}]", "misspelt_key", '"resize_mode"'),
        ("^interpolation\u200b: nearest", "stray_character", "retype"),
        ("{^interpolation:nearest}", "stray_character", "interpolation: nearest"),
    ],
)
def test_a_key_that_was_meant_for_a_mode(project, model, marked, code, hint):
    project.write("a.yaml", marked.replace("^", ""))
    [finding] = check("a.yaml", model=model).findings
    assert (finding.code, finding.column) == (code, marked.index("^") + 1)
    assert hint in finding.hint
    with pytest.raises(ConfigError) as caught:
        load(model, "a.yaml")
    assert caught.value.findings == [finding]
    assert check("a.yaml", model=model, ignore=[code]).findings == []


@pytest.mark.parametrize(
    ("model", "text"),
    [
        (Net, "cooling: 30"),
        (Net, "padding_h: same"),
        (Net, "interpolation2: nearest"),
        (Net, "interpolaton: bilinear"),
        (Net, "filtr: 2"),
        (Net, "{interpolaton: nearest, interpolation: bicubic}"),
        (Net, "other: {interpolaton: nearest}"),
        (Net, "resizemode: nearest"),
        (Lowering, "Interpolation: nearest"),
    ],
)
def test_a_key_that_may_be_meant_as_it_is(project, model, text):
    project.write("a.yaml", text)
    assert check("a.yaml", model=model).findings == []


class Resize(BaseModel):
    resample: Annotated[Interpolation, dialects.PILLOW] = 3


class Pipeline(BaseModel):
    name: str = ""
    train: Resize = Resize()
    extra: list[Torch] = ["nearest", "bicubic"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("extra: []\ntrain: {resample: 0}", []),
        ("extra: []\ntrain: {}", [(2, "$.train", '"resample" of Resize')]),
        ("extra: []", [(1, "$", '"train.resample" of Pipeline')]),
        ("train: {resample: 0}", [(1, "$", '"extra.1" of Pipeline')]),
    ],
)
def test_a_default_counts_for_only_at_the_nearest_mapping(project, text, found):
    project.write("a.yaml", text)
    findings = check("a.yaml", model=Pipeline, only="Nearest").findings
    assert [(f.code, f.line, f.path) for f in findings] == [
        ("excluded_mode", line, path) for line, path, _ in found
    ]
    for finding, (*_, name) in zip(findings, found, strict=True):
        assert f"Bicubic (the default {name})" in finding.message
    assert check("a.yaml", model=Pipeline, only=["Nearest", "Bicubic"]).findings == []
