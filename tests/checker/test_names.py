"""Modes that are known by their name alone."""

import pytest

from layermodes import check


def known(project, text, name="a.yaml"):
    project.write(name, text)
    report = check(name, verbose=True)
    assert (report.findings, report.modes, report.by_name) == ([], [], len(report.inferred))
    return [entry.mode and entry.mode.name for entry in report.inferred]


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        ("anything: BiCubic", "Bicubic"),
        ("INTERPOLATION: nearest", "Nearest"),
        ("resizeMode: kLINEAR", "Bilinear"),
        ("up-sample.resampling: cubic", "Bicubic"),
        ("interp_method: NEAREST_NEIGHBOR", "Nearest"),
        ("resample: lanczos4", None),
        ("resize: area", None),
        ("resampling_method: cubic", "Bicubic"),
        ("interpolation_type: nearest", "Nearest"),
        ("interpolation_type: trilinear", None),
        ("resize_filter: lanczos", None),
        ("type: bicubic", "Bicubic"),
        ("upsample_type: bilinear", "Bilinear"),
        ("upsample: nearest_exact", None),
        ("global_pool: MEAN", "Average"),
        ("poolingType: max", "Max"),
        ("pad: valid", "TF_VALID"),
        ("conv.padding: SAME", "TF_SAME"),
    ],
)
def test_a_name_under_its_key(project, text, mode):
    assert known(project, text) == [mode]


@pytest.mark.parametrize(
    "text",
    [
        "mode: nearest",
        "spool: max",
        "PADDLE: same",
        "resizer: area",
        "pad: max",
        "interpolation_type: linear",
        "resize_by: area",
        "TYPE: Bilinear",
        "name: bilinear",
        "token_pool_mode: bilinear",
        "pool: bilinear_head",
        "choices: [bilinear, bicubic]",
        "resize: 2",
        "mode: !ENV bilinear",
    ],
)
def test_other_text_is_no_mode(project, text):
    assert known(project, text) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "x: &m area\nresize: *m"),
        ("a.yaml", "resize: &m area"),
        ("a.yaml", "resize: !!str area"),
        ("a.yaml", "resize: >-\n  area"),
        ("a.yaml", "resize:  # how\r\n  area\r\n"),
        ("a.yaml", "resize:\n  resize_mode: area"),
        ("a.yaml", "{mode: bilinear}"),
        ("a.json", '\ufeff{"resize"\n:\n"area"}'),
        ("a.toml", "data.resize='''area'''"),
        ("a.py", "resize: Final[str] = 'area'"),
        ("a.py", "resize = (\n    'area'\n)"),
        ("a.py", "import x\ndef f(\n    mode='bilinear',\n):\n\n    pass\nresize = 'area'"),
    ],
)
def test_a_name_however_it_is_written(project, name, text):
    assert len(known(project, text, name)) == 1


def test_a_name_is_never_called_valid(project):
    project.write("a.yaml", "DATA:\n  INTERPOLATION: bicubic\n  pool: avg")
    result = project.run("check", "-v")
    assert result.code == 0
    assert result.out.splitlines() == [
        'a.yaml:2:18: $.DATA.INTERPOLATION: "bicubic" (Bicubic) is known by name alone',
        'a.yaml:3:9: $.DATA.pool: "avg" (Average) is known by name alone',
        "Knew 2 modes by name alone in 1 file: no findings.",
    ]
    assert project.check("-v").report["inferred"][0] == {
        "file": "a.yaml",
        "line": 2,
        "column": 18,
        "path": "$.DATA.INTERPOLATION",
        "value": "bicubic",
        "mode": "Bicubic",
        "known_by": "name",
    }
    assert "inferred" not in project.check().report


def test_a_class_or_a_rule_comes_before_the_name(project):
    project.write("a.yaml", "- {_target_: torch.nn.Upsample, mode: bilinear}\n- resize: bicubic")
    rule = '[[tool.layermodes.rules]]\nfiles = ["*.yaml"]\nat = "$..resize"\ntype = "interpolation"'
    project.write(
        "pyproject.toml", f'[tool.layermodes]\nfamilies = true\n{rule}\ndialect = "torch"'
    )
    report = check()
    assert (report.values, report.by_name) == (2, 0)


@pytest.mark.parametrize("key", ["INTERP", "resize_mode", "upsampleMode", "Resample"])
def test_a_typo_under_any_key_for_an_interpolation(project, key):
    project.write("a.yaml", f"{key}: bicubc\nstyle: bicubc\npool: bicubc")
    assert project.check().finding["hint"] == 'did you mean "bicubic"?'


def test_only(project):
    project.write("a.yaml", "resize: area\nmode: bilinear\nup: bicubic\npool: max")
    assert [finding["message"] for finding in project.check("--only=Bilinear").findings] == [
        'the mode is "area", but "only" has Bilinear',
        'the mode is "bicubic" (Bicubic), but "only" has Bilinear',
    ]


def test_a_schema_names_modes_and_uses_none(project):
    project.run("schema", "schemas")
    project.write("a.json", '{"$schema": "schemas/own.json", "mode": "bicubic"}')
    assert project.check("--only=Nearest").files == ["a.json"]


def test_only_an_interpolation_has_typos(project):
    assert known(project, "pool: averge\npadding: TF_SAM\nmode: bicubic") == ["Bicubic"]


@pytest.mark.parametrize(
    ("key", "code"), [("interpolation_bilinear", 0), ("resizeBilinear", 0), ("resize_bicubic", 1)]
)
def test_a_key_that_has_the_word_itself_holds_a_caption(project, key, code):
    project.write("es.json", f'{{"{key}": "Bilineal"}}')
    assert project.check("es.json").code == code


@pytest.mark.parametrize(
    ("name", "text", "hint"),
    [
        ("a.yaml", "mode: bilnear", "bilinear"),
        ("a.py", "up = dict(size=8, mode='bicubci')", "bicubic"),
        ("a.json", '{"scaleMethod": "Biliniar"}', "bilinear"),
        ("a.yaml", "mode: linear", None),
        ("a.yaml", "mode: trilinear", None),
        ("a.yaml", "pool_mode: bilnear", None),
        ("a.yaml", "model: bilnear", None),
    ],
)
def test_a_typo_under_a_key_for_any_choice(project, name, text, hint):
    project.write(name, text)
    hints = [finding["hint"] for finding in project.check(name).findings]
    assert hints == ([f'did you mean "{hint}"?'] if hint else [])


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("openapi: 3.1.0\nresample: {default: bicubic}", 0),
        ("swagger: '2.0'\nresample: {default: bicubic}", 0),
        ("swagger: true\nresample: {default: bicubic}", 1),
        ("smoothingModeBicubic: Bicubic", 0),
        ("resample_nearest: Nearest", 0),
        ("smoothingMode: Bicubic", 1),
    ],
)
def test_an_api_and_a_caption_use_no_mode(project, text, count):
    project.write("a.yaml", text)
    result = project.check("a.yaml", "--only", "Bilinear")
    assert (result.report["by_name"], len(result.findings)) == (count, count)
