"""Which files of a repository families read, and which of the unreadable ones are findings."""

import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from layermodes._checker.settings import options

RIGHT = "{_target_: torch.nn.Upsample, mode: nearest}"
WRONG = RIGHT.replace("nearest", "x")


def test_what_is_not_the_repositorys_own_is_left_out(project):
    others = [".hydra/a.yaml", "node_modules/a/a.yaml", "env/lib/a.yaml", "conda/lib/a.yaml"]
    for name in ("a.yaml", "env/pyvenv.cfg", "conda/conda-meta/history", *others):
        project.write(name, WRONG)
    os.symlink(".", "loop")
    assert project.check().files == ["a.yaml"]
    assert project.check(*others).files == others
    assert project.check(".hydra", "env").files == [".hydra/a.yaml", "env/lib/a.yaml"]


def test_gitignore_is_read_as_git_reads_it(project, monkeypatch):
    project.write(".gitignore", "\ufeffout/\r\n*.gen.yaml\r\n/top.yaml\r\n!\r\nbad\\\r\n# a.yaml")
    project.write("sub/.gitignore", "!kept.gen.yaml\nlocal.yaml")
    for folder in ("", "out/", "sub/", "sub/out/", "sub/deep/"):
        for name in ("a", "top", "local", "b.gen", "kept.gen"):
            project.write(f"{folder}{name}.yaml", WRONG)
    subprocess.run(["git", "init", "-q"], check=True)
    for folder in (".", "sub"):
        monkeypatch.chdir(folder)
        listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard", "*.yaml"])
        assert sorted(project.check().files) == listed.decode().split()
    assert "out/a.yaml" in project.check("out").files


def kept_by_git():
    command = ["git", "-c", "core.excludesFile=", "ls-files", "-oz", "--exclude-standard", "*.yaml"]
    return sorted(filter(None, subprocess.check_output(command, text=True).split("\0")))


STEPS = ["a", "b", "x.yaml", "*", "**", "*.yaml", "?", "[ab]", "[!a]", "[[:alpha:]]", "x*", "[a"]
STEPS += ["***", "[^/]", r"\a", "[]a]", "[!]", "{a,b}", "@(a)", "a|b", "#", "", "\\ "]
lines = st.builds(
    lambda negation, start, steps, end: negation + start + "/".join(steps) + end,
    st.sampled_from(["", "!"]),
    st.sampled_from(["", "", "/"]),
    st.lists(st.sampled_from(STEPS), min_size=1, max_size=3),
    st.sampled_from(["", "", "/", " "]),
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(lines, min_size=1, max_size=5), st.lists(lines, max_size=2))
@example(["a/*", "!a/b/"], [])
@example(["*", "!*/", "!*.yaml"], [])
@example(["a/**", "!a/x.yaml"], [])
@example(["a", "!a/x.yaml"], ["!*"])
def test_any_patterns_leave_out_what_git_does(project, top, inner):
    if not os.path.exists(".git"):
        subprocess.run(["git", "init", "-q"], check=True)
        for folder in (".", "a", "b", "a/a", "a/b", "b/a", "a/b/a"):
            project.write(f"{folder}/x.yaml", WRONG)
            project.write(f"{folder}/y.yaml", WRONG)
    project.write(".gitignore", "\n".join(top))
    project.write("a/.gitignore", "\n".join(inner))
    assert sorted(project.check().files) == kept_by_git()

    os.remove("a/.gitignore")
    kept = kept_by_git()
    os.remove(".gitignore")
    flags = [f"--exclude={line}" for line in top if line != "!"]
    assert sorted(project.check(*flags).files) == kept
    assert sorted(project.check(*kept_by_git(), *flags).files) == kept


def test_lines_stay_within_their_repository(project, monkeypatch):
    project.write(".gitignore", "*.yaml")
    for name in ("a.yaml", "inner/.git/HEAD", "inner/deep/a.yaml"):
        project.write(name, WRONG)
    assert project.check().files == ["inner/deep/a.yaml"]
    project.write(".git/HEAD", "")
    monkeypatch.chdir("inner/deep")
    assert project.check().files == ["a.yaml"]


def test_exclude_stays_within_its_folder(project, monkeypatch):
    for name in ("out/a.yaml", "sub/out/a.yaml", "sub/deep/out/a.yaml"):
        project.write(name, WRONG)
    monkeypatch.chdir("sub")
    assert project.check("..", "--exclude", "out").files == ["../out/a.yaml"]
    assert project.check("--exclude", "./out").files == ["deep/out/a.yaml"]


@pytest.mark.parametrize("pattern", [r"configs\old", ".\\configs\\old\\", r"configs\*\a.yaml"])
def test_on_windows_a_backslash_in_the_flag_is_a_separator(project, monkeypatch, pattern):
    for name in ("configs/a.yaml", "configs/old/a.yaml"):
        project.write(name, WRONG)
    monkeypatch.setattr(options, "os", SimpleNamespace(**vars(os) | {"sep": "\\"}))
    assert project.check("--exclude", pattern).files == ["configs/a.yaml"]


def test_the_project_is_where_our_table_is(project, monkeypatch):
    project.write("a.yaml", WRONG)
    project.write("old/a.yaml", WRONG)
    project.write("sub/a.yaml", RIGHT)
    project.write("pyproject.toml", "[project]")
    monkeypatch.chdir("sub")
    assert project.check().code == 0
    project.write("../pyproject.toml", '[tool.layermodes]\nexclude = ["old"]')
    assert project.check().files == ["../a.yaml"]


@pytest.mark.parametrize(
    ("name", "content", "is_counted"),
    [
        ("tsconfig.json", "{ // a comment\n}", False),
        ("old.py", "print 'x'", False),
        ("old.py", "print 'x'\na = dict(type='Resize', interpolation='x')", True),
        ("chart.yaml", "{% if a %}\n_target_: torch.nn.Upsample\nmode: x", True),
        ("shell.json", '{"_target_": "torch.nn.Upsample", "mode": ${MODE}}', True),
        ("mine.yaml", "[_target_: mylab.Resize, mode: x", False),
        ("seg.yaml", "[type: Resize, interp: LINEAR", True),
        ("pointer.onnx", "version https://git-lfs.github.com/spec/v1", True),
    ],
)
def test_anothers_broken_file_is_no_finding(project, name, content, is_counted):
    project.write("a.yaml", RIGHT)
    project.write(name, content)
    for paths in ([], [name] * (not name.endswith(".onnx"))):
        result = project.run("check", *paths, "-v")
        assert result.code == 0
        assert (f"{name} was not read" in result.out) is is_counted
        assert ("Could not read 1 file" in result.out) is is_counted


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.yaml", RIGHT[:-1], "syntax_error"),
        ("a.yaml", RIGHT.encode("utf-16"), "bad_encoding"),
        ("a.yaml", RIGHT + " " * 20 * 2**20, "over_limit"),
        ("preprocessor_config.json", '{"resample": 3,}', "syntax_error"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_familys_broken_file_is_a_finding(project, name, content, code):
    project.write(name, content)
    assert project.check().finding["code"] == code


def test_what_cannot_be_opened_is_a_finding_only_if_given(project):
    project.write("a.yaml", RIGHT)
    project.write("README.md", "")
    Path("link.json").symlink_to("gone")
    assert "1 file: cannot read the file: No such file" in project.run("check").out
    assert project.check("README.md", "link.json", "absent.md").files == ["link.json", "absent.md"]


def test_rules_gain_no_files_from_a_folder(project):
    project.write("c/a.yaml", "mode: Nearest")
    project.write("c/__init__.py", "")
    project.write("c/a.onnx", "")
    assert project.check("c", "--at=mode=interpolation").report["files"] == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("preprocessor_config.json", "version https://git-lfs.github.com/spec/v1\n"),
        ("train.yaml", "version https://git-lfs.github.com/spec/v1\n"),
        ("preprocessor_config.json", '{"size": '),
    ],
)
def test_a_config_that_has_lost_its_content_is_counted_as_unread(project, name, text):
    project.write("ok.yaml", "interpolation: bilinear")
    project.write(name, text)
    result = project.run("check")
    assert (result.code, "could not read 1 file" in result.out.lower()) == (0, True)
