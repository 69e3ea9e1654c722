"""What users' programs and files depend on. Add to these lists; never take from them."""

import inspect
import pickle
import re
from typing import Annotated, Literal

import pytest
from stored.saved import VALUE, Saved
from support import ROOT, SCHEMA_FILES, WRITTEN_SCHEMA_FILES

import layermodes
from layermodes._checker.settings import pyproject
from layermodes._cli.main import Exit, main
from layermodes._findings import Code
from layermodes._spelling import MESSAGES

POOLING, SCALE = "MLCPoolingType", "ScaleMode"
PADDING, INTERPOLATION = "MPSGraphPaddingStyle", "InterpolateModeDescription"
TYPES = {POOLING, SCALE, PADDING, INTERPOLATION}


def words(text):
    return set(text.split())


def parameters(function):
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return str(inspect.Signature(bare))


def test_public_interface(capsys):
    assert set(layermodes.__all__) == {
        *TYPES,
        *(f"{name}Model" for name in TYPES),
        *words("InterpolateMode Dialect dialects dumps loads json_schema"),
        *words("check load ConfigError Finding Report"),
        *words("Mode ValidValue dump"),
    }
    assert all(getattr(layermodes, name) for name in layermodes.__all__)
    assert set(layermodes.dialects.__all__) == words(
        "NAMES NUMBERS TORCH KERAS ONNX TENSORRT PILLOW OPENCV BURN_NN COREML"
    )
    methods = {name for name in dir(layermodes.Dialect) if name[0] != "_"}
    assert methods == words("name read write spellings")
    assert parameters(layermodes.loads) == "(type, data, /)"
    assert parameters(layermodes.dumps) == "(value, /, *, type=None, indent=False)"
    assert parameters(layermodes.json_schema) == "(type, /, *, mode='validation')"
    assert parameters(layermodes.Dialect) == "(name, spellings, *, unsupported=None)"
    assert parameters(layermodes.load) == "(type, path)"
    assert parameters(layermodes.dump) == "(value, path, *, type=None)"
    assert parameters(layermodes.check) == (
        "(paths=(), *, at=(), model=None, config=None, only=(), ignore=(), exclude=(), "
        "same=(), strict=False, verbose=False)"
    )
    assert parameters(layermodes.Finding) == "(file, line, column, path, code, message, hint)"
    assert parameters(layermodes.Report) == (
        "(files, values, skipped, unrecognized, findings, modes, by_name=0, compared=0, "
        "inferred=<factory>)"
    )

    assert set(MESSAGES) == words("invalid_mode unsupported_mode unspellable_mode excluded_mode")
    assert set(Code) == words(
        "invalid_mode unsupported_mode not_a_mode excluded_mode model_error no_match "
        "stray_character repeated_key syntax_error bad_encoding over_limit unreadable_file "
        "different_mode different_backend not_compared blended_label"
    )
    assert (Exit.CLEAN, Exit.FINDINGS, Exit.USAGE) == (0, 1, 2)
    assert set(pyproject.PROJECT_SETTINGS) == words(
        "rules exclude ignore only families same strict"
    )
    assert set(pyproject.RULE_SETTINGS) == words(
        "files at type dialect allow only optional model each allow_kinds values any_case"
    )

    for command, flags in {
        "check": "--help --at --model --format --verbose --config --only --ignore --exclude "
        "--same --strict",
        "schema": "--help --model --check --mode",
    }.items():
        with pytest.raises(SystemExit, match="0"):
            main([command, "--help"])
        assert set(re.findall(r"--[a-z]+", capsys.readouterr().out)) == words(flags)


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
