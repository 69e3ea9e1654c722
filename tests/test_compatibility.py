"""What users have stored with an earlier release. Add to these tests; never take from them."""

import pickle
import re
import subprocess
import sys
from typing import Annotated, Literal

import pytest
from PIL.Image import Resampling
from pydantic import create_model
from stored.saved import LATER, VALUE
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


def test_a_wrapper_that_shares_its_name_keeps_its_definition():
    own = create_model("ScaleModeModel", scale=layermodes.ScaleModeModel)
    assert "layermodes___models__ScaleModeModel" in layermodes.json_schema(list[own])["$defs"]


def unpickled(format):
    return pickle.loads((ROOT / f"tests/stored/format-{format}.pickle").read_bytes())


FORMATS = [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("format", FORMATS)
def test_a_pickle_opens_in_a_process_that_has_imported_nothing(format):
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer)['wrapper'])"
    with open(ROOT / f"tests/stored/format-{format}.pickle", "rb") as file:
        said = subprocess.check_output([sys.executable, "-c", code], stdin=file, cwd=ROOT / "tests")
    assert said == b"kCHANNEL\n"


@pytest.mark.parametrize("format", FORMATS)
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


def test_the_pickles_of_format_4():
    stored, padding = unpickled(4), layermodes.MPSGraphPaddingStyle.TF_SAME
    report = stored["report"]
    assert [finding.code for finding in report.findings] == ["blended_label", "not_compared"]
    assert report.modes[-1].mode is stored["torch"].read(type(padding), "same") is padding
    assert report.inferred[1].mode is layermodes.MLCPoolingType.Max
    assert stored["value"] == LATER
    assert "sides.yaml:1:4" in str(stored["error"])


@pytest.mark.parametrize("format", [5, 6])
def test_the_pickles_of_formats_5_and_6(format):
    stored = unpickled(format)
    report = stored["report"]
    assert [(finding.line, finding.code) for finding in report.findings] == [(4, "different_mode")]
    assert [entry.mode.name for entry in report.inferred] == ["Bilinear", "Average"]
    assert (stored["value"], stored["base"]) == (LATER, layermodes.Mode)
    assert "b.yaml:2:8" in str(stored["error"])
    # cloudpickle stores a model's class whole, with the spelling of each field.
    pooling, scale = stored["serde"]
    assert pooling.read(99) == layermodes.MLCPoolingType(99)
    assert scale.read({"kCHANNEL": None}) is layermodes.ScaleMode.kCHANNEL


def test_a_new_pickle_names_no_private_module():
    stored = unpickled(6)
    del stored["serde"]
    data = pickle.dumps(stored, protocol=0)  # This protocol has each name as a line of text.
    assert set(re.findall(rb"layermodes[\w.]*", data)) == {b"layermodes"}
    copy = pickle.loads(data)
    assert (copy["report"], copy["members"]) == (stored["report"], stored["members"])
    assert copy["ours"].read(layermodes.InterpolateModeDescription, Resampling.BICUBIC) == "Bicubic"
    with pytest.raises(ValueError, match="no equivalent"):
        copy["theirs"].read(layermodes.InterpolateModeDescription, "area")


SAVED_FILES = sorted(
    file for file in (ROOT / "tests/stored").glob("format-*") if file.suffix != ".pickle"
)


@pytest.mark.parametrize("stored", SAVED_FILES, ids=lambda file: file.name)
def test_a_saved_file_loads_and_can_be_edited(tmp_path, stored):
    value = VALUE if stored.stem == "format-3" else LATER
    assert layermodes.load(type(value), stored) == value
    (file := tmp_path / stored.name).write_text(text := stored.read_text("utf-8"), "utf-8")
    layermodes.dump(value.model_copy(update={"scale": layermodes.ScaleMode.kUNIFORM}), file)
    assert file.read_text("utf-8") == text.replace("kCHANNEL", "kUNIFORM")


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
SETTINGS["0.4.0"] = SETTINGS["0.3.0"].replace("same =", "strict = true\nsame =")
SETTINGS["0.5.0"] = SETTINGS["0.4.0"].replace("strict =", 'ignore = ["misspelt_key"]\nstrict =')
SETTINGS["0.6.0"] = SETTINGS["0.5.0"]  # It added no setting.


@pytest.mark.parametrize("release", SETTINGS)
def test_stored_settings(tmp_path, monkeypatch, release):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pyproject.toml").write_text(SETTINGS[release])
    (tmp_path / "a.yaml").write_text("- mode: nearest\n- mode: random\n- mode: bilinear\n")
    (tmp_path / "b.json").write_text('"kCHANNEL"')
    (tmp_path / "c.toml").write_text('mode = "Nearest"')
    report = layermodes.check()
    assert (report.values, report.skipped) == (2 if release == "0.2.0" else 3, 1)
    assert report.compared == ("same" in SETTINGS[release])
    assert [(finding.line, finding.code) for finding in report.findings] == [(3, "excluded_mode")]
