import json

import pytest

from layermodes import Dialect
from layermodes import InterpolateModeDescription as Interpolation
from layermodes._explain import hints
from layermodes._explain.likeness import did_you_mean
from layermodes._types.dialect import spelling_of


@pytest.fixture
def hint_for(project):
    def hint_for(rule, value):
        return project.check_file("a.json", json.dumps([value]), f"[0]={rule}").finding["hint"]

    return hint_for


@pytest.mark.parametrize(
    ("rule", "value", "meant"),
    [
        ("padding:names", "SAME_UPPER", '"TF_SAME"'),
        ("padding", "same", "2 (TF_SAME)"),
        ("padding:onnx", "Explicit", '"NOTSET"'),
        ("pooling", "avg", "2 (Average)"),
        ("pooling", "2", "2 (Average)"),
        ("pooling", 1.0, "1 (Max)"),
        ("scale", "kChannel", '"kCHANNEL"'),
        ("scale:tensorrt", "nvinfer1::ScaleMode::kUNIFORM", '"UNIFORM"'),
        ("interpolation:opencv", "bilinear", "1 (Bilinear)"),
        ("interpolation:pillow", "bilinear", "2 (Bilinear)"),
        ("interpolation:opencv", "cv2.INTER_CUBIC", "2 (Bicubic)"),
        ("interpolation:torch", "InterpolationMode.BICUBIC", '"bicubic"'),
        ("interpolation:torch", "InterpolationMode.BICUBC", '"bicubic"'),
        ("interpolation:torch", "neerest", '"nearest"'),
        ("interpolation:keras", "linear", '"bilinear"'),
        ("interpolation", "Billinear", '"Bilinear"'),
        ("interpolation", " Nearest\xa0", '"Nearest"'),
    ],
)
def test_names_the_one_value_in_the_fields_dialect(hint_for, rule, value, meant):
    assert hint_for(rule, value) == f"did you mean {meant}?"


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ("interpolation:torch", 2),
        ("interpolation:torch", "2"),
        ("interpolation:opencv", "3"),
        ("scale", 1),
        ("interpolation", "trilinear"),
        ("interpolation", "nearest-exact"),
        ("interpolation", "InterpolationMode.NEAREST_EXACT"),
        ("padding:keras", "SAME_LOWER"),
        ("padding:keras", "reflect"),
        ("pooling:names", "Count"),
        ("pooling", ""),
    ],
)
def test_no_good_guess_is_no_hint(hint_for, rule, value):
    assert hint_for(rule, value) is None


@pytest.mark.parametrize("value", ["${data.mode}", "$modes.BICUBIC", "@mode", "{{ mode }}", "???"])
def test_placeholder_points_to_allow(hint_for, value):
    assert '"allow_kinds"' in hint_for("interpolation:torch", value)


def test_a_lookalike_letter_is_named(project):
    finding = project.check_file("a.yaml", "mode: Bi\u0441ubic").finding
    assert "U+0441 CYRILLIC SMALL LETTER ES" in finding["message"]
    assert finding["hint"] == 'did you mean "Bicubic"?'


def test_a_tie_is_no_hint(hint_for):
    assert hint_for("padding:onnx", "SAME_UPXXER") == 'did you mean "SAME_UPPER"?'
    assert hint_for("padding:onnx", "SAME_XXXER") is None
    assert did_you_mean("mode", ["node"]) == 'did you mean "node"?'
    assert did_you_mean("mode", ["node", "code"]) is None


@pytest.mark.parametrize("order", [list, reversed])
def test_a_word_that_dialects_disagree_on_is_no_hint(monkeypatch, order):
    others = [Dialect(mode.name, {mode: ["fine", mode.name]}) for mode in Interpolation]
    monkeypatch.setattr(hints, "DIALECTS", {dialect.name: dialect for dialect in order(others)})
    own = spelling_of(Dialect("own", {Interpolation.Nearest: [0]}), Interpolation)
    assert (hints.guess(own, "fine"), hints.guess(own, "nearest")) == (None, Interpolation.Nearest)


def test_a_list_of_modes_points_to_each(hint_for):
    assert '"each"' in hint_for("interpolation:torch", ["bilinear", "nearest"])
