"""Which files a run reads, and what it says when that is none."""

import ntpath
import os
from pathlib import Path

import pytest

from layermodes import check
from layermodes._checker.planning import tree


def rule(pattern, at="$..mode", more=""):
    return (
        f'[[tool.layermodes.rules]]\nfiles = ["{pattern}"]\nat = "{at}"\n'
        f'type = "interpolation"\n{more}\n'
    )


@pytest.fixture
def listed(monkeypatch):
    """The folders that were listed. One named `locked` cannot be."""
    folders, scandir = [], os.scandir

    def spy(folder):
        folders.append(os.path.basename(folder))
        if folders[-1] == "locked":
            raise PermissionError(13, "Permission denied", folder)
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", spy)
    return folders


@pytest.mark.parametrize(
    "pattern",
    ["*.yaml", "a/*/*.yaml", "**/*.yaml", "a/**/c/?.yaml", "[ab]/b/../x.yaml", "*/x.yaml"],
)
def test_a_pattern_means_what_it_does_to_pathlib(project, pattern):
    names = ["x.yaml", "a/x.yaml", "a/b/x.yaml", "a/b/c/x.yaml", "a/c/x.yaml", "a/c/xy.yaml"]
    for name in names:
        project.write(name, "mode: x")
    project.write("pyproject.toml", rule(pattern))
    expected = sorted(os.path.normpath(file) for file in Path().glob(pattern))
    for paths in ([], ["."], names):
        assert sorted(project.check(*paths).files) == expected


def test_a_link_is_followed_by_a_star_but_not_by_two(project):
    project.write("configs/own/a.yaml", "mode: Nearest")
    project.write("common/b.yaml", "mode: x")
    os.symlink("../common", "configs/common")
    project.write("pyproject.toml", rule("configs/*/*.yaml"))
    for paths in ([], ["configs"], ["common"], ["common/b.yaml"], ["configs/common/b.yaml"]):
        assert project.check(*paths).finding["file"].endswith("common/b.yaml")
    project.write("pyproject.toml", rule("configs/**/*.yaml"))
    for paths in ([], ["configs"], ["configs/common/b.yaml"]):
        assert project.check(*paths).code == 0
    project.write("pyproject.toml", rule("**/b.yaml"))
    assert project.check("configs/common/b.yaml").code == 1


def test_one_given_file_lists_no_folder(project, listed):
    project.write("a/b/c.yaml", "mode: x")
    project.write("a/d/e.yaml", "mode: x")
    project.write("pyproject.toml", rule("**/*.yaml"))
    assert sorted(project.check("a/b/c.yaml").files) == ["a/b/c.yaml"]
    assert listed == []


def test_a_folder_that_cannot_be_listed(project, listed):
    project.write("configs/a.yaml", "mode: Nearest")
    project.write("configs/locked/b.yaml", "mode: x")
    project.write("pyproject.toml", rule("configs/**/*.yaml"))
    for paths in ([], ["configs"]):
        finding = project.check(*paths).finding
        assert (finding["file"], finding["code"]) == ("configs/locked", "unreadable_file")
    assert project.check("--exclude", "locked").code == 0
    assert "denied" in project.refusal("check", "configs", "--at", "mode=interpolation")
    with pytest.raises(ValueError, match="cannot list the folder configs/locked"):
        check("configs", at="mode=interpolation")
    project.write("pyproject.toml", rule("configs/*.yaml"))
    assert project.check("configs").code == 0


def test_what_no_rule_covers_fails_no_run(project):
    project.write("configs/a.yaml", "mode: Nearest")
    project.write("pyproject.toml", rule("configs/*.yaml"))
    os.symlink("gone.json", "link.json")
    os.mkdir("empty")
    assert project.check(".").code == project.check("configs", "empty", "link.json").code == 0


def test_a_mistyped_pattern_is_named(project):
    project.write("configs/a.yaml", "mode: x")
    project.write("pyproject.toml", rule("config/*.yaml"))
    assert '"config/*.yaml"' in project.refusal("check", "configs")
    result = project.run("check", "configs/a.yaml")
    assert result.code == 0
    assert '"config/*.yaml"' in result.err


def test_a_rule_that_matched_nowhere_is_named(project):
    project.write("a.yaml", "mode: Nearest")
    idle = rule("*.yaml", "mdoe", "optional = true")
    project.write("pyproject.toml", idle)
    assert "nothing was checked: rule 1 ($.mdoe) matched nowhere" in project.refusal("check")
    assert project.check("a.yaml").code == 0
    project.write("pyproject.toml", rule("*.yaml") + idle)
    assert project.check()[::2] == (0, "layermodes: rule 2 ($.mdoe) matched nowhere\n")


def test_ignoring_every_finding_is_no_pass(project):
    project.write("c/a.yaml", "size: 3")
    assert "nothing" in project.refusal("check", "c", "--at=mode=scale", "--ignore=no_match")


def test_a_pattern_that_the_shell_left_is_expanded(project):
    project.write("a.yaml", "mode: x")
    project.write("[a].yaml", "mode: x")
    assert sorted(project.check("*.yaml", "--at=mode=scale").files) == ["[a].yaml", "a.yaml"]
    assert sorted(project.check("[a].yaml", "--at=mode=scale").files) == ["[a].yaml"]
    assert project.check("*.toml", "--at=mode=scale").finding["code"] == "unreadable_file"


def test_a_file_on_another_drive_keeps_its_whole_name(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(os, "path", ntpath)
        name = tree.relative(r"D:\configs\a.yaml", r"C:\work")
    assert name == r"D:\configs\a.yaml"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "_target_: torchvision.transforms.Resize\ninterpolation: ${mode}"),
        ("a.py", "steps = [dict(type='Resize', interpolation=mode)]"),
    ],
)
def test_a_folder_with_only_placeholders_has_had_no_check(project, name, text):
    project.write(f"configs/{name}", text)
    for folder in ([], ["configs"]):
        assert "nothing was checked: the only modes are placeholders" in project.refusal(
            "check", *folder
        )
    assert project.run("check", f"configs/{name}").code == 0


def test_a_placeholder_that_a_rule_allows_counts_as_checked(project):
    project.write("a.yaml", "interpolation: ${mode}")
    rule = 'files = ["a.yaml"]\nat = "interpolation"\ntype = "interpolation"'
    project.write(
        "pyproject.toml", f'[[tool.layermodes.rules]]\n{rule}\nallow_kinds = ["placeholder"]'
    )
    assert project.run("check").code == 0
