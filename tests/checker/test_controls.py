"""What a whole repository needs: `exclude`, `ignore`, `only`, `--config` and the comment."""

import pytest

RULE = """[[tool.layermodes.rules]]
files = ["**/*.yaml"]
at = "$..mode"
type = "interpolation"
dialect = "torch"
"""
AT = ("--at", "$..mode=interpolation:torch")


def settings(project, lines, rule=RULE):
    project.write("pyproject.toml", f"[tool.layermodes]\n{lines}\n{rule}")


def codes(result):
    return [finding["code"] for finding in result.findings]


def test_exclude(project):
    for name in ("a", "outputs/b", "c/outputs/d", "c/old_e", "c/old_kept"):
        project.write(f"{name}.yaml", "mode: x")
    settings(project, 'exclude = ["outputs", "old_*.yaml", "!old_kept.yaml"]')
    assert project.check().files == project.check(".").files == ["a.yaml", "c/old_kept.yaml"]
    assert project.check("--exclude", "/a.yaml").files == ["c/old_kept.yaml"]
    assert project.check("outputs/b.yaml", "c/old_e.yaml", "a.yaml").files == ["a.yaml"]
    assert project.check("c", *AT, "--exclude", "old_*").files == ["c/outputs/d.yaml"]


def test_a_pattern_may_be_wholly_excluded(project):
    project.write("a.yaml", "mode: nearest")
    project.write("old/b.yaml", "mode: x")
    settings(project, 'exclude = ["old/"]', RULE.replace('"]', '", "old/*.yaml"]'))
    assert project.check().code == 0


def test_ignore(project):
    project.write("a.yaml", "k: 1\nk: 2\nmode: area\nb: {mode: x}")
    settings(project, 'ignore = ["repeated_key"]')
    assert codes(project.check()) == ["unsupported_mode", "invalid_mode"]
    result = project.run("check", "--ignore", "unsupported_mode,invalid_mode")
    assert result.out.endswith("no findings. Ignored 3 findings.\n")
    assert "repeated_key" in codes(project.check("a.yaml", *AT))


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("a.toml", "k = 1\nk = 2 # layermodes: ignore", "repeated_key"),
        ("a.yaml", "[ # layermodes: ignore", "syntax_error"),
    ],
)
def test_what_stops_a_file_cannot_be_ignored(project, name, text, code):
    project.write(name, text)
    assert codes(project.check(name, *AT, "--ignore", code)) == [code]


def test_only_restricts_the_types_that_it_names(project):
    project.write("a.yaml", "a: {mode: bicubic}\nb: {mode: area}\nc: {mode: nearest}\npad: same")
    padding = ("--at", "pad=padding:torch")
    result = project.check("a.yaml", *AT, *padding, "--only", "Nearest, Bilinear")
    assert result.places == [(1, 11, "excluded_mode"), (2, 11, "excluded_mode")]
    finding = project.check("a.yaml", *padding, "--only", "Explicit").finding
    assert finding["message"] == 'the mode is "same" (TF_SAME), but "only" has Explicit'


def test_only_as_a_flag_adds_and_a_rules_own_wins(project):
    project.write("a.yaml", "mode: bicubic")
    settings(project, 'only = ["Nearest"]')
    assert (project.check().code, project.check("--only=Bicubic").code) == (1, 0)
    settings(project, 'only = ["Nearest"]', RULE + 'only = ["Bicubic"]')
    assert project.check().code == 0


def test_config(project):
    project.write("b.yaml", "mode: x")
    project.write("vision/a.yaml", "mode: x")
    project.write("vision/modes.conf", RULE)
    project.write("empty.toml", "")
    assert project.check("--config", "vision/modes.conf").files == ["vision/a.yaml"]
    assert "has no [tool.layermodes]" in project.refusal("check", "--config", "empty.toml")
    assert "No such file" in project.refusal("check", "--config", "absent.toml")
    assert "leave out --config" in project.refusal("check", "b.yaml", *AT, "--config=empty.toml")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "- mode: x  # layermodes: ignore\n- mode: x"),
        ("a.yaml", "- mode: | #layermodes:ignore (why)\n- mode: 'x # layermodes: ignore'"),
        ("a.yaml", "# layermodes: ignore\n- mode: x # layermodes: ignored"),
        ("a.toml", "a.mode = 'x' # layermodes: ignore\nb.mode = '# layermodes: ignore'"),
        ("a.json", '[\n{"mode": "x", "note": "# layermodes: ignore"}]'),
    ],
)
def test_a_comment_exempts_its_own_line(project, name, text):
    assert project.check_file(name, text).finding["line"] == 2
