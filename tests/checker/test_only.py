"""The modes that a runtime has. Rules, models, families and names are all held to them alike."""

import json

import pytest

from layermodes import check

RULE = """[[tool.layermodes.rules]]
files = ["a.json"]
at = "$[*]"
type = "interpolation"
dialect = "torch"
"""


def codes(project, values, dialect, only):
    project.write("a.json", json.dumps(values))
    report = check("a.json", at=[f"$[*]=interpolation:{dialect}"], only=only.split())
    return {values[int(finding.path[2:-1])]: finding.code for finding in report.findings}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("resize: area", "area"),
        ("resize: LANCZOS4", "lanczos"),
        ("resize: nearest-exact", "NEAREST_EXACT"),
        ("- Resize: {interp: 6}", "nearest-exact"),
        ("{_target_: torchvision.transforms.Resize, interpolation: 1}", "Lanczos3"),
        ("_target_: Zoomd", "Area"),
        ("{_target_: torch.nn.Upsample, mode: trilinear}", "trilinear"),
    ],
)
def test_an_interpolation_that_is_none_of_ours(project, text, name):
    project.write("a.yaml", text)
    assert project.check("--only=Bilinear").finding["code"] == "excluded_mode"
    assert project.check(f"--only=Bilinear,{name}").code == 0


def test_such_a_name_alone_leaves_our_interpolations_out(project):
    project.write("a.yaml", "resize: bicubic\npool: max")
    assert project.check("--only=area").finding["message"].endswith('but "only" has area')


def test_a_path_rule_passes_what_only_names(project):
    values = ["bilinear", "bicubic", "area", "box", "random"]
    assert codes(project, values, "torch", "Bilinear area") == {
        "bicubic": "excluded_mode",
        "box": "excluded_mode",
        "random": "unsupported_mode",
    }
    assert codes(project, [1, 3, 4], "opencv", "Bilinear area") == {4: "excluded_mode"}
    assert codes(project, [1, 4], "pillow", "lanczos") == {4: "excluded_mode"}
    assert codes(project, ["area"], "torch", "Max") == {"area": "unsupported_mode"}


def test_the_empty_string_is_a_value_that_only_lacks(project):
    project.write("a.json", '{"pool": ""}')
    [finding] = check("a.json", at=["pool=pooling:torch"], only="Max").findings
    assert finding.code == "excluded_mode"


def test_a_rules_own_list(project):
    project.write("pyproject.toml", f'{RULE}only = ["Nearest", "area"]')
    project.write("a.json", '["nearest", "area", "box", "bicubic"]')
    found = [(finding.path, finding.code) for finding in check(only="Bicubic").findings]
    assert found == [("$[2]", "excluded_mode"), ("$[3]", "excluded_mode")]


@pytest.mark.parametrize("text", ["- RandCropImage: {interpolation: RanDom}", "interp: RANDOM"])
def test_random_is_no_mode_that_a_runtime_lacks(project, text):
    project.write("a.yaml", text)
    assert project.check("--only=Bilinear,Bicubic").code == 0


@pytest.mark.parametrize(
    ("name", "words"),
    [("Random", "a choice among modes"), ("cubic", "unknown mode"), ("causal", "unknown mode")],
)
def test_a_name_that_only_cannot_have(project, name, words):
    assert words in project.refusal("check", "--only", name)


def test_the_twin_type(project):
    project.module("own", "import layermodes as lm\nModes = dict[str, list[lm.InterpolateMode]]")
    project.write("a.json", '{"a": ["Nearest"], "b": ["Bicubic"]}')
    run = ("a.json", "--model=own:Modes")
    assert project.check(*run, "--only=Nearest").places == [(1, 26, "excluded_mode")]
    assert project.check(*run, "--same", "$.a", "$.b").places == [(1, 26, "different_mode")]


@pytest.mark.parametrize("rule", [[], ["--at=$..mode=interpolation:torch"]])
def test_a_mode_that_a_comment_exempts_is_compared_with_a_rule_or_without(project, rule):
    project.write("a.yaml", "a: {mode: bilinear}  # layermodes: ignore\nb: {mode: bicubic}")
    result = project.check("a.yaml", "--only=Bicubic", "--same", "$.a", "$.b", *rule)
    assert result.finding["code"] == "different_mode"
