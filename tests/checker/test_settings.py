import os

import pytest

HEADER = "[[tool.layermodes.rules]]\n"
RULE = f"""{HEADER}files = ["configs/**/*.yaml"]
at = "$..mode"
type = "interpolation"
dialect = "torch"
"""


@pytest.fixture
def project(project):
    project.write("pyproject.toml", RULE)
    project.write("configs/a.yaml", "mode: nearest")
    project.write("configs/deep/b.yaml", "mode: bicubic")
    project.write("configs/.cache/c.yaml", "mode: hidden")
    project.write("configs/other.json", "not read")
    return project


def counts(result):
    return [result.code, *(result.report[key] for key in ("files", "values", "skipped"))]


def test_a_bare_run_checks_what_the_rules_name(project):
    assert counts(project.check()) == [0, 2, 2, 0]


def test_patterns_start_at_the_settings_and_names_at_the_current_folder(project, monkeypatch):
    project.write("configs/a.yaml", "mode: x")
    monkeypatch.chdir("configs/deep")
    assert project.check().finding["file"] == os.path.join("..", "a.yaml")
    assert counts(project.check("b.yaml")) == [0, 1, 1, 0]


def test_a_folder_with_glob_characters_in_its_name(project, monkeypatch):
    project.write("[v2] *é/pyproject.toml", RULE.replace("\n", "\r\n").encode("utf-8-sig"))
    project.write("[v2] *é/configs/a.yaml", "mode: nearest")
    monkeypatch.chdir("[v2] *é")
    assert counts(project.check()) == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("paths", "summary"),
    [
        (["configs"], "Checked 2 values in 2 files: no findings. No rule covers 1 file."),
        (["."], "Checked 2 values in 2 files: no findings. No rule covers 2 files."),
        (["configs/a.yaml", "./configs/deep/../a.yaml"], "Checked 1 value in 1 file: no findings."),
    ],
)
def test_given_paths_get_the_rules_that_cover_them(project, paths, summary):
    assert project.run("check", *paths) == (0, f"{summary}\n", "")


def test_a_given_path_that_is_absent_is_not_just_uncovered(project):
    assert project.check("configs/absent.yaml").finding["code"] == "unreadable_file"


def test_a_pattern_can_name_a_hidden_folder(project):
    project.write("pyproject.toml", RULE.replace("**/*.yaml", ".cache/**"))
    for paths in ([], ["configs"]):
        assert project.check(*paths).finding["file"] == "configs/.cache/c.yaml"


def test_overlapping_patterns_and_linked_folders_check_a_file_once(project):
    os.symlink("..", "configs/deep/loop")
    project.write("pyproject.toml", RULE.replace('"]', '", "configs/deep/loop/a.yaml"]'))
    assert counts(project.check()) == [0, 2, 2, 0]


def test_arguments_take_the_place_of_settings(project):
    project.write("pyproject.toml", "not read")
    assert counts(project.check("configs/deep", "--at", "mode=interpolation:keras")) == [0, 1, 1, 0]
    assert "need a file" in project.refusal("check", "--at", "mode=scale")
    os.mkdir("empty")
    assert "has no JSON" in project.refusal("check", "empty", "--at", "mode=scale")


def test_allow(project):
    project.write("pyproject.toml", RULE + 'allow = ["random", "${*}", 1]')
    modes = ["random", "'${a.b}'", "1", "true", "'1'", "Random"]
    project.write("configs/a.yaml", "".join(f"- mode: {mode}\n" for mode in modes))
    result = project.check()
    assert counts(result) == [1, 2, 4, 3]
    assert [finding["line"] for finding in result.findings] == [4, 5, 6]
    assert project.run("check").out.endswith("3 findings. Passed over 3 allowed values.\n")


def test_three_question_marks_are_no_glob(project):
    project.write("pyproject.toml", RULE + 'allow = ["???"]')
    project.write("configs/a.yaml", "- mode: ???\n- mode: sum")
    assert project.check().places == [(2, 9, "invalid_mode")]


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        ("null", {1}),
        ("number", {2, 3}),
        ("list", {4}),
        ("mapping", {5, 6}),
        ("placeholder", {6, 7}),
    ],
)
def test_allow_kinds(project, kind, lines):
    project.write("pyproject.toml", RULE + f'allow_kinds = ["{kind}"]')
    modes = ["~", "1", "1.5", "[1]", "{a: 1}", "{{ x }}", "${x}", "true", "text"]
    project.write("configs/a.yaml", "".join(f"- mode: {mode}\n" for mode in modes))
    result = project.check()
    assert {finding["line"] for finding in result.findings} == set(range(1, 10)) - lines
    assert result.report["skipped"] == len(lines)


def test_each(project):
    project.write("pyproject.toml", RULE + "each = true")
    project.write("configs/a.yaml", "mode: [nearest, x]\nb: {mode: []}")
    result = project.check()
    assert (result.finding["path"], result.report["values"]) == ("$.mode[1]", 3)


def test_only(project):
    project.write("pyproject.toml", RULE + 'only = ["Bicubic"]')
    project.write("configs/typo.yaml", "mode: neerest")
    legal, typo = project.check().findings
    assert (legal["code"], legal["hint"]) == ("excluded_mode", None)
    assert (typo["message"], typo["hint"]) == ('expected "bicubic", found "neerest"', None)


def test_optional(project):
    project.write("configs/a.yaml", "size: 3")
    assert project.check().finding["code"] == "no_match"
    project.write("pyproject.toml", RULE + "optional = true")
    assert counts(project.check()) == [0, 2, 1, 0]


def test_own_dialect_and_model_import_from_beside_the_settings(project, monkeypatch):
    project.module(
        "ours",
        """
        from typing import Annotated
        from pydantic import BaseModel
        from layermodes import Dialect, InterpolateModeDescription as Mode

        OURS = Dialect("ours", {Mode.Nearest: ["nearest"], Mode.Bicubic: ["smooth"]})

        class Block(BaseModel):
            mode: Annotated[Mode, OURS]
        """,
    )
    model_rule = f'{HEADER}files = ["*.yml"]\nmodel = "ours:Block"\nallow = ["$*"]'
    project.write("pyproject.toml", RULE.replace("torch", "ours:OURS") + model_rule)
    project.write("block.yml", "mode: $later")
    monkeypatch.chdir("configs")
    result = project.check()
    assert result.finding["hint"] == 'did you mean "smooth"?'
    assert counts(result) == [1, 3, 3, 1]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("[tool.layermodes]\nfamilies = false", "no rules, and no families"),
        ("[tool.layermodes]\nfamilies = ['kears']", 'did you mean "keras"?'),
        ("tool.layermodes = 1", "start each rule with"),
        (RULE.replace("layermodes", "layermode"), "did you mean [tool.layermodes]?"),
        ("[tool.Layer-Modes]\n" + RULE, "has [tool.Layer-Modes]"),
        ("[tool", "pyproject.toml:1:6: invalid TOML"),
        (RULE.replace("rules", "rule"), 'unknown setting "rule"; did you mean "rules"?'),
        (RULE.replace(HEADER, "[tool.layermodes.rules]\n"), "each under [[tool"),
        (RULE + RULE.replace("dialect", "dialet"), 'rule 2: unknown setting "dialet"; did you'),
        (RULE.replace("torch", "pytorch"), 'did you mean "torch"?'),
        (RULE.replace('["configs/**/*.yaml"]', '"a.yaml"'), '"files" must be a list of strings'),
        (RULE.replace("*.yaml", "*.yml"), 'no file matches "configs/**/*.yml"'),
        (RULE.replace("configs/**/", "/"), "not a relative pattern"),
        (RULE.replace("**/*", "**"), "not a relative pattern"),
        (RULE.replace('at = "$..mode"', ""), '"at" is missing'),
        (RULE + 'model = "a:B"', '"at" does not go with "model"'),
        (RULE + 'optional = "yes"', "true or false"),
        (RULE + 'allow_kinds = ["nul"]', 'did you mean "null"?'),
        (RULE + 'exclude = ["a"]', "belongs under [tool.layermodes]"),
        ('[tool.layermodes]\nignore = ["nomatch"]\n' + RULE, 'did you mean "no_match"?'),
        ('[tool.layermodes]\nonly = ["Count"]\n' + RULE, 'unknown mode in "only"'),
        ('[tool.layermodes]\nexclude = ["a\\\\"]\n' + RULE, "cannot be used"),
        (RULE + 'values = ["a"]', 'takes the place of "dialect"'),
        (RULE + "values = [true]", "a list of strings or integers"),
        (RULE + "any_case = true", 'goes only with "values"'),
        (RULE + "only = []", '"only" is empty'),
        (RULE + 'only = ["bicubic"]', 'did you mean "Bicubic"?'),
    ],
)
def test_wrong_settings(project, settings, words):
    project.write("pyproject.toml", settings)
    assert words in project.refusal("check")
