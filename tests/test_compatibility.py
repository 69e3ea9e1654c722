"""What users have stored with an earlier release. Add to these tests; never take from them."""

import pickle
from typing import Annotated, Literal

import pytest
from stored.saved import VALUE, Saved
from support import ROOT, SCHEMA_FILES, WRITTEN_SCHEMA_FILES

import layermodes

POOLING, SCALE = "MLCPoolingType", "ScaleMode"
PADDING, INTERPOLATION = "MPSGraphPaddingStyle", "InterpolateModeDescription"
TYPES = {POOLING, SCALE, PADDING, INTERPOLATION}


def test_schema_file_names():
    folders = {
        ".": TYPES,
        "names": TYPES,
        "numbers": {POOLING, SCALE, PADDING},
        "torch": {POOLING, PADDING, INTERPOLATION},
        "keras": {POOLING, PADDING, INTERPOLATION},
        "onnx": {POOLING, PADDING, INTERPOLATION},
        "tensorrt": TYPES,
        "pillow": {INTERPOLATION},
        "opencv": {INTERPOLATION},
        "burn-nn": {PADDING, INTERPOLATION},
        "coreml": {PADDING, INTERPOLATION},
        "serialization": TYPES,
    }
    assert {*SCHEMA_FILES, *WRITTEN_SCHEMA_FILES} == {
        ROOT / "schemas" / folder / f"{name}.schema.json"
        for folder, names in folders.items()
        for name in names
    }


def unpickled(format):
    return pickle.loads((ROOT / f"tests/stored/format-{format}.pickle").read_bytes())


@pytest.mark.parametrize("format", [1, 2, 3])
def test_pickled_members_and_dialects(format):
    stored = unpickled(format)
    assert layermodes.dumps(stored["members"]) == b'[1,99,"kCHANNEL",2,"Bicubic","Nearest"]'
    assert stored["wrapper"] == layermodes.ScaleModeModel("kCHANNEL")

    mode = layermodes.InterpolateModeDescription
    assert stored["ours"].read(mode, 3) is mode.Bicubic
    assert stored["theirs"].spellings(mode) == {mode.Nearest: ("nn", 0)}
    assert layermodes.loads(Annotated[Literal[mode.Nearest], stored["theirs"]], "0") is mode.Nearest
    for value, words in (("area", "no equivalent"), (1.5, "found the float")):
        with pytest.raises(ValueError, match=words):
            stored["theirs"].read(mode, value)


def test_a_pickled_report_of_format_2():
    stored = unpickled(2)
    report = stored["report"]
    assert (report.files, report.values, report.skipped, report.unrecognized) == (2, 4, 0, 0)
    assert [(finding.line, finding.code) for finding in report.findings] == [
        (4, "invalid_mode"),
        (7, "invalid_mode"),
    ]
    assert [(entry.value, entry.mode.name) for entry in report.modes] == [
        (3, "Bicubic"),
        ("bilinear", "Bilinear"),
    ]
    assert "preprocessor_config.json:2:27" in str(stored["error"])
    assert (report.by_name, report.compared, report.inferred) == (0, 0, [])
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_pickled_report_of_format_3():
    stored = unpickled(3)
    report = stored["report"]
    assert (report.files, report.values, report.by_name, report.compared) == (2, 1, 1, 1)
    assert [(finding.line, finding.code) for finding in report.findings] == [(5, "different_mode")]
    assert [(entry.value, entry.mode.name) for entry in report.modes] == [("bicubic", "Bicubic")]
    assert [(entry.value, entry.mode.name, entry.known_by) for entry in report.inferred] == [
        (None, "Bilinear", "default"),
        ("avg", "Average", "name"),
    ]
    assert "named.yaml:1:12" in str(stored["error"])
    assert pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize("extension", ["json", "yaml", "toml"])
def test_saved_files_of_format_3(tmp_path, extension):
    loaded = layermodes.load(Saved, ROOT / f"tests/stored/format-3.{extension}")
    assert loaded == VALUE
    layermodes.dump(loaded, again := tmp_path / f"again.{extension}")
    assert layermodes.load(Saved, again) == VALUE


SETTINGS = {
    "0.1.0": """
[[tool.layermodes.rules]]
files = ["*.yaml"]
at = "$..mode"
type = "interpolation"
dialect = "torch"
allow = ["random"]
only = ["Nearest", "Bicubic"]
optional = true

[[tool.layermodes.rules]]
files = ["*.json"]
model = "layermodes:ScaleModeModel"
""",
    "0.2.0": """
[tool.layermodes]
exclude = ["*.json"]
families = ["torch"]
ignore = ["repeated_key"]
only = ["Nearest", "Bicubic"]

[[tool.layermodes.rules]]
files = ["*.yaml"]
at = "$..mode"
type = "interpolation"
dialect = "torch"
each = true
allow = ["rand*"]
allow_kinds = ["null", "number", "mapping", "placeholder"]
""",
    "0.3.0": """
[tool.layermodes]
only = ["Nearest", "Bicubic"]
same = [["a.yaml:$[0]", "c.toml"]]

[[tool.layermodes.rules]]
files = ["*.yaml", "c.toml"]
at = "$..mode"
type = "interpolation"
values = ["NEAREST", "BILINEAR"]
any_case = true
allow = ["random"]
allow_kinds = ["list"]
""",
}


@pytest.mark.parametrize(("release", "values"), [("0.1.0", 3), ("0.2.0", 2), ("0.3.0", 3)])
def test_stored_settings(tmp_path, monkeypatch, release, values):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pyproject.toml").write_text(SETTINGS[release])
    (tmp_path / "a.yaml").write_text("- mode: nearest\n- mode: random\n- mode: bilinear\n")
    (tmp_path / "b.json").write_text('"kCHANNEL"')
    (tmp_path / "c.toml").write_text('mode = "Nearest"')
    report = layermodes.check()
    assert (report.values, report.skipped) == (values, 1)
    assert report.compared == ("same" in SETTINGS[release])
    assert [(finding.line, finding.code) for finding in report.findings] == [(3, "excluded_mode")]


def test_the_modes_of_two_files_unpack_as_in_the_manual_of_0_2_0(tmp_path):
    timm, preprocessor = tmp_path / "config.json", tmp_path / "preprocessor_config.json"
    settings = '"global_pool": "avg", "pretrained_cfg": {"interpolation": "bicubic"}'
    timm.write_text(f'{{"architecture": "resnet18", {settings}}}')
    preprocessor.write_text('{"image_processor_type": "ViTImageProcessor", "resample": 3}')
    training, serving = layermodes.check([timm, preprocessor], verbose=True).modes
    assert training.mode is serving.mode is layermodes.InterpolateModeDescription.Bicubic
