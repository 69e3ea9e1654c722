"""Holding the two sides of a model to the same mode."""

import json
import os

import pytest
from frameworks.configs import graph

from layermodes import check

PARTS = ("--same", "$.a", "$.b")
FILES = ("--same", "config.json", "preprocessor_config.json")
SETTING = '[tool.layermodes]\nsame = [["config.json", "preprocessor_config.json"]]\n'
BICUBIC, BILINEAR = "{mode: bicubic}", "{mode: bilinear}"


@pytest.fixture
def parts(project):
    def parts(first, second, *flags):
        project.write("a.yaml", f"a: {first}\nb: {second}\n")
        return project.check(*PARTS, *flags)

    return parts


def model(project, folder, resample=3):
    timm = {"architecture": "resnet18", "global_pool": "avg"}
    timm["pretrained_cfg"] = {"interpolation": "bicubic"}
    project.write(f"{folder}/config.json", json.dumps(timm))
    project.write(f"{folder}/preprocessor_config.json", json.dumps({"resample": resample}))


def test_the_message_has_both_modes_both_places_and_the_default(project):
    project.write(
        "a.yaml", "a:\n- ResizeImage: {interpolation: 3, backend: pil}\nb:\n- ResizeImage: {}"
    )
    assert project.run("check", *PARTS).out.splitlines() == [
        'a.yaml:4:3: $.b[0].ResizeImage: $.b has Bilinear (the default "interpolation" of Paddle '
        "ResizeImage), but $.a has 3 (Bicubic) at a.yaml:2:32 [different_mode]",
        "Checked 1 value in 1 file: 1 finding. Families: paddle. Compared 1 pair.",
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("[Resize: {interp: 2}]", "{_target_: torchvision.transforms.Resize, interpolation: 3}"),
        ("[Resize: {interp: 4}]", "{resize: LANCZOS}"),
        ("[Resize: {interp: 6}]", "{resize: nearest-exact}"),
        ("[Resize: {interp: null, target_size: 8}]", "[Resize: {target_size: 8}]"),
        ("[Resize: {target_size: 8}]", "[ResizeImage: {}]"),
        ("{_target_: Zoomd}", "{resize: area}"),
        ("{_target_: torch.nn.Upsample, mode: trilinear}", "{_target_: Zoom, mode: trilinear}"),
        (f"[{BICUBIC}, {BILINEAR}]", f"[{BILINEAR}, {BICUBIC}, {BILINEAR}]"),
        ("{mode: bilinear, pool: max}", "{mode: bilinear, pool: avg}"),
        ("{_target_: Spacingd, mode: [bilinear, nearest]}", BILINEAR),
        ("{_target_: albumentations.Resize, mask_interpolation: 0}", BILINEAR),
        ("{INTERPOLATION: bilinear, MASK_INTERPOLATION: nearest}", BILINEAR),
        ("{interpolation: bilinear, segInterp: nearest, label_resize: nearest}", BILINEAR),
        ("{segment_resize: bilinear}", BILINEAR),
        ("&step {mode: bicubic}", "*step"),
        (f"[{BILINEAR}, {{_target_: torch.nn.Conv2d, padding: $x}}]", BILINEAR),
    ],
)
def test_sides_that_agree(parts, first, second):
    result = parts(first, second)
    assert (result.code, result.report["compared"], result.report["files"]) == (0, 1, 1)


@pytest.mark.parametrize(
    ("first", "second", "column", "words"),
    [
        (BICUBIC, f"[{BICUBIC}, {BILINEAR}]", 29, 'but $.a has "bicubic" (Bicubic) at a.yaml:1:11'),
        (f"[{BICUBIC}, {BILINEAR}]", BICUBIC, 11, 'but $.a also has "bilinear" (Bilinear)'),
        ("{resize: area}", "{resize: box}", 13, '$.b has "box", but $.a has "area"'),
        ("[Resize: {interp: &n 2}]", "[ResizeImage: {interpolation: *n, backend: pil}]", 25, "$.b"),
    ],
)
def test_sides_that_differ(parts, first, second, column, words):
    finding = parts(first, second).finding
    assert (finding["code"], finding["column"]) == ("different_mode", column)
    assert words in finding["message"]


@pytest.mark.parametrize(
    "second",
    [
        "{}",
        "{pool: max}",
        f"[{BILINEAR}, Resize: {{interp: $x}}]",
        f"[{BILINEAR}, {{interpolation: 3}}]",
        f"[{BILINEAR}, ResizeImage: {{backend: pil}}]",
        f"[{BILINEAR}, {{interpolation: bicubc}}]  # layermodes: ignore",
    ],
)
def test_a_side_that_cannot_be_told_is_not_compared(project, parts, second):
    result = parts(BICUBIC, second)
    assert (result.code, result.report["compared"]) == (2, 0)
    assert "$.a and $.b were compared nowhere" in result.err

    project.write("b.yaml", f"a: {BICUBIC}\nb: {BICUBIC}")
    project.write("c.yaml", f"c: {BICUBIC}")
    assert "Could not compare 1 pair (-v lists them)." in project.run("check", *PARTS).out
    assert "$.a and $.b were not compared: " in project.run("check", *PARTS, "-v").out


def test_a_finding_on_a_side_is_the_only_one(parts):
    assert parts(BICUBIC, "[Resize: {interp: 9}, Resize: {}]").finding["code"] == "invalid_mode"
    assert parts(BICUBIC, BILINEAR, "--only=Bicubic").finding["code"] == "excluded_mode"


def test_an_anchor_has_the_meaning_that_its_reader_gives_it(parts):
    assert "$.a has 2 (Bicubic)" in parts("&n 2\nc: [Resize: {interp: *n}]", "bilinear").out


def test_steps_that_a_python_config_adds_later_cannot_be_told(project):
    steps = "a = [dict(type='Resize')]\nb = [dict(mode='bicubic')]\n"
    project.write("a.py", steps)
    assert project.check(*PARTS).finding["line"] == 2
    project.write("a.py", f"{steps}a.append(dict(mode='bicubic'))")
    assert project.check(*PARTS).code == 2


def test_comments_and_ignore(parts):
    for result in (
        parts(BICUBIC, f"{BILINEAR}  # layermodes: ignore"),
        parts(BICUBIC, BILINEAR, "--ignore=different_mode"),
    ):
        assert (result.code, result.report["compared"]) == (0, 1)
        assert "Ignored 1 finding" in result.err


def test_two_scalars_are_compared_whatever_their_type(project):
    project.write("train.yaml", "pool: &pool avg\nhead: {pool: *pool}")
    project.write("deploy.json", '{"pooling": 1}')
    rule = 'files = ["deploy.json"]\nat = "pooling"\ntype = "pooling"'
    same = 'same = [["train.yaml:$.head.pool", "deploy.json:$.pooling"]]'
    settings = f"[tool.layermodes]\n{same}\n[[tool.layermodes.rules]]\n{rule}"
    project.write("pyproject.toml", settings)
    assert "families = true" in project.check().err.partition("compared nowhere")[2]
    project.write("pyproject.toml", settings.replace("same", "families = true\nsame"))
    assert "has 1 (Max), but" in project.check().finding["message"]


def test_a_keras_model_and_its_onnx_export(project):
    layer = {"class_name": "UpSampling2D", "config": {"interpolation": "bilinear"}}
    project.write("m/model.json", json.dumps(layer))
    for mode, code in (("linear", 0), ("nearest", 1)):
        exported = graph("Resize", 13, ["x"], {"mode": mode})
        project.write("m/export/model.onnx", exported.SerializeToString())
        result = project.check("m/model.json", "--same", "model.json", "export/model.onnx")
        assert (result.code, result.report["compared"]) == (code, 1)
    assert 'in the node that gives "y"' in result.finding["message"]


def test_the_fields_of_a_model_class(project):
    project.module("own", "import layermodes\nPair = dict[str, layermodes.ScaleMode]")
    project.write("a.json", '{"a": "kCHANNEL", "b": "kUNIFORM"}')
    assert project.check("a.json", "--model=own:Pair", *PARTS).places == [(1, 24, "different_mode")]


def test_each_folder_is_compared_once(project):
    model(project, "m/a")
    model(project, "m/b", resample=2)
    project.write("m/c/config.json", "// JSON with comments, and no partner\n{}")
    project.write("m/d/my_config.json", "{}")
    project.write("pyproject.toml", SETTING)
    result = project.check(*FILES)
    assert (result.files, result.report["compared"]) == (["m/b/preprocessor_config.json"], 2)
    assert "Could not compare 1 pair" in result.err
    assert check(same=[FILES[1:]]).findings[0].message == result.finding["message"]


@pytest.mark.parametrize("given", ["m/config.json", "m/preprocessor_config.json"])
def test_the_other_side_joins_the_run_unless_it_is_excluded(project, given):
    model(project, "m", resample=2)
    project.write("pyproject.toml", SETTING)
    project.write(".gitignore", "*.json")
    assert project.check(given).files == ["m/preprocessor_config.json"]
    result = project.check(given, "--exclude=*.json", f"--exclude=!{given}")
    assert (result.code, result.report["compared"]) == (0, 0)


def test_a_side_in_a_linked_folder(project):
    project.write("m/train.yaml", BICUBIC)
    project.write("disk/deploy.yaml", BILINEAR)
    os.symlink("../disk", "m/export")
    for given in ("m/train.yaml", "m/export/deploy.yaml"):
        assert project.check(given, "--same", "train.yaml", "export/deploy.yaml").code == 1


def test_a_side_that_cannot_be_read_is_a_finding(project):
    model(project, "m")
    project.write("m/preprocessor_config.json", "{")
    assert project.check("m/config.json", *FILES).finding["code"] == "syntax_error"


def test_a_pair_from_the_settings_must_compare_something_only_in_the_whole_project(project):
    project.write("m/a.yaml", BICUBIC)
    project.write("pyproject.toml", SETTING)
    runs = ([], ["."], ["m"], ["m/a.yaml"], ["m/a.yaml", *FILES])
    assert [project.check(*arguments).code for arguments in runs] == [2, 2, 0, 0, 2]
    with pytest.raises(ValueError, match="compared nowhere"):
        check()


@pytest.mark.parametrize(
    ("pair", "words"),
    [
        (["$.a[", "$.b"], "not a valid JSONPath"),
        (["a.yaml", "b.yaml:$.["], "not a valid JSONPath"),
        (["Eval", "$.b"], '"Eval" is no side'),
        (["*.yaml:$.a", "a.yaml"], "no pattern"),
        (["a.yaml:b", "$.b"], "is no side"),
        (["./a.yaml", "a.yaml:$"], "are one"),
        (["$.a"], "two strings"),
        (["$.a", 1], "two strings"),
        ("$a", "pair"),
    ],
)
def test_a_wrong_pair(project, pair, words):
    project.write("pyproject.toml", f"[tool.layermodes]\nsame = {json.dumps([pair])}")
    assert words in project.refusal("check")
    os.remove("pyproject.toml")
    with pytest.raises(ValueError, match=words):
        check(same=[pair])


def test_a_name_matches_whole_parts_of_a_path(project):
    project.write("my_export/deploy.yaml", BILINEAR)
    project.write("my_/train.yaml", BICUBIC)
    project.write("my_/export/deploy.yaml", BILINEAR)
    result = project.check("my_export", "--same", "train.yaml", "export/deploy.yaml")
    assert (result.code, result.files) == (2, [])
    assert "no file of the run has either name" in result.err


def test_a_folder_is_no_partner(project):
    model(project, "m")
    project.write("n/config.json", '{"mode": "bicubic"}')
    project.write("n/preprocessor_config.json/typo.yaml", "resize: bicubc")
    result = project.check("m", "n/config.json", *FILES)
    assert (result.code, result.report["compared"]) == (0, 1)


@pytest.mark.parametrize("sides", [("a.yaml:$.a", "$.b"), ("$.a", "a.yaml:$.b")])
def test_a_side_with_no_name_is_in_the_other_sides_file(project, sides):
    for name in ("a.yaml", "b.yaml"):
        project.write(name, f"a: {BICUBIC}\nb: {BILINEAR}")
    assert project.check("--same", *sides).files == ["a.yaml"]


def test_one_scalar_beside_a_mapping_must_be_an_interpolation(project):
    project.write("a.yaml", f"pool: max\nb: {BICUBIC}")
    result = project.check("--same", "$.pool", "$.b")
    assert (result.code, result.report["compared"]) == (2, 0)


def test_a_mode_whose_finding_is_ignored_is_compared(parts):
    result = parts(BICUBIC, BILINEAR, "--only=Bicubic", "--ignore=excluded_mode")
    assert result.finding["code"] == "different_mode"


@pytest.mark.parametrize(
    ("first", "is_told"),
    [
        (f"[{BILINEAR}, '${{more}}']", False),
        (f"[[{BILINEAR}], '@more']", False),
        (f"[{BILINEAR}, !include more.yaml]", False),
        ("{mode: bilinear, transforms: '@steps'}", False),
        ("{mode: bilinear, data: {pipeline: ['${step}']}}", False),
        (f"[{BILINEAR}, ToTensor, {{size: '${{n}}'}}, {{}}]", True),
        ("{mode: bilinear, size: ['${w}', '${h}'], batch: '${n}'}", True),
        ("{_target_: Spacingd, mode: [bilinear, '@label_mode']}", True),
    ],
)
def test_a_placeholder_among_steps_may_hold_any_mode(parts, first, is_told):
    result = parts(first, f"{BILINEAR}\ntransforms: '@elsewhere'")
    assert (result.report["compared"], "may stand for steps" in result.err) == (
        is_told,
        not is_told,
    )


@pytest.mark.parametrize(
    "code",
    [
        "a = [*more, STEP]",
        "a = [first, STEP]",
        "a = [make(dict(size=8)), STEP]",
        "a = [dict(**first), STEP]",
        "a = [STEP]\na.append(last)",
        "a = [STEP]\na += more",
        "a = dict(resize=STEP, pipeline=steps)",
    ],
)
def test_a_variable_among_steps_may_hold_any_mode(project, code):
    project.write("a.py", f"b = [STEP]\n{code}".replace("STEP", "dict(type='Resize')"))
    assert "may stand for steps" in project.check(*PARTS).err


def test_a_placeholder_alone_does_not_make_a_file_part_of_a_pair(project, parts):
    project.write("b.yaml", f"a: {{pipeline: '@steps'}}\nc: {BICUBIC}")
    assert "not compare" not in parts(BICUBIC, BICUBIC).err


def test_the_reason_is_the_syntax_if_the_file_may_have_the_sides(project):
    project.write("a.json", '{"train": {"mode": "bicubic"}, "serve": {"mode": "bilinear"},}')
    assert "a.json was not read: invalid JSON" in project.check("--same", "$.train", "$.serve").err
    assert "a mode on either side" in project.check("--same", "$.x", "$.y").err


EXACT = "{_target_: torch.nn.Upsample, mode: nearest-exact}"


@pytest.mark.parametrize(
    ("nearest", "agrees"),
    [
        ("[ResizeImage: {interpolation: nearest, backend: pil}]", True),
        ("[ResizeImage: {interpolation: nearest, backend: '${backend}'}]", True),
        ("{_target_: torchvision.transforms.Resize, interpolation: 0}", True),
        ("{interpolation: nearest}", True),
        ("[ResizeImage: {interpolation: nearest}]", False),
        ("{_target_: albumentations.Resize, interpolation: 0}", False),
        ("{_target_: torch.nn.Upsample, mode: nearest}", False),
    ],
)
@pytest.mark.parametrize("sides", [("$.a", "$.b"), ("$.b", "$.a")])
def test_a_nearest_that_may_be_pillows_agrees_with_nearest_exact(project, nearest, agrees, sides):
    project.write("a.yaml", f"a: {nearest}\nb: {EXACT}\n")
    result = project.check("a.yaml", "--same", *sides)
    codes = [finding["code"] for finding in result.findings]
    assert (result.report["compared"], codes) == (1, [] if agrees else ["different_mode"])


@pytest.mark.parametrize(("dialect", "code"), [("pillow", 0), ("opencv", 1)])
@pytest.mark.parametrize(
    "rule", ['at = "it"\ntype = "interpolation"\ndialect = "{}"', 'model = "m:{}"']
)
def test_a_dialect_tells_whether_it_may_be(project, dialect, code, rule):
    project.module(
        "m",
        """
        from typing import Annotated
        from pydantic import create_model
        from layermodes import InterpolateModeDescription as Interpolation, dialects
        pillow = create_model("M", it=Annotated[Interpolation, dialects.PILLOW])
        opencv = create_model("M", it=Annotated[Interpolation, dialects.OPENCV])
        """,
    )
    settings = '[tool.layermodes]\nfamilies = true\n[[tool.layermodes.rules]]\nfiles = ["a.yaml"]\n'
    project.write("pyproject.toml", settings + rule.format(dialect))
    project.write("a.yaml", "it: 0")
    project.write("b.yaml", EXACT)
    assert project.check("--same", "a.yaml", "b.yaml").code == code
