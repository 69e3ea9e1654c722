import errno
import json
import os
import pty
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from layermodes import Finding
from layermodes._checker.tally import Result
from layermodes._cli import streams
from layermodes._cli.renderers import RENDERERS

RULE = ("--at", "$..resample=interpolation:pillow")
COMMAND = [sys.executable, "-m", "layermodes", "check", "a.yaml", *RULE]
MESSAGE = 'expected 0 (Nearest), 2 (Bilinear) or 3 (Bicubic), found "cubic"'


@pytest.fixture
def project(project):
    project.write("a.yaml", "resample: 3\né:\n  resample: cubic\n")
    return project


def test_text(project):
    assert project.run("check", "a.yaml", *RULE, "-v").out.splitlines() == [
        "a.yaml:1:11: $.resample: 3 = Bicubic",
        f'a.yaml:3:13: $["é"].resample: {MESSAGE} [invalid_mode]',
        "  hint: did you mean 3 (Bicubic)?",
        "Checked 2 values in 1 file: 1 finding.",
    ]


def test_json(project):
    assert project.check("a.yaml", *RULE, "-v").report == {
        "files": 1,
        "values": 2,
        "skipped": 0,
        "unrecognized": 0,
        "by_name": 0,
        "compared": 0,
        "inferred": [],
        "modes": [
            {
                "file": "a.yaml",
                "line": 1,
                "column": 11,
                "path": "$.resample",
                "value": 3,
                "mode": "Bicubic",
            }
        ],
        "findings": [
            {
                "file": "a.yaml",
                "line": 3,
                "column": 13,
                "path": '$["é"].resample',
                "code": "invalid_mode",
                "message": MESSAGE,
                "hint": "did you mean 3 (Bicubic)?",
            }
        ],
    }


def test_github(project):
    project.write("a,b:%.yaml", "resample: cubic%")
    assert project.run("check", "a,b:%.yaml", *RULE, "--format=github").out.splitlines() == [
        "::error file=a%2Cb%3A%25.yaml,line=1,col=11,title=invalid_mode::a,b:%25.yaml:1:11: "
        f'$.resample: {MESSAGE[:-1]}%25"; did you mean 3 (Bicubic)?',
        "Checked 1 value in 1 file: 1 finding.",
    ]


@pytest.mark.parametrize(("format", "lines"), [("text", 3), ("github", 3), ("json", 1)])
@pytest.mark.parametrize(
    "text",
    [
        "::notice::x",
        " ::notice::x",
        "\x1b[2J\x9b\r\n\u2028\u202e",
        "##[x]",
        "##vso[x]",
        "###teamcity[x]",
    ],
)
def test_a_files_text_and_name_stay_text(project, format, lines, text):
    name = f"{text}.json"
    project.write(name, json.dumps({text: {"resample": text}, "resample": 3}))
    out = project.run("check", *RULE, "--format", format, "-v", name).out
    assert len(out.splitlines()) == lines
    for line in out.splitlines():
        assert line.isprintable()
        assert not re.search(r"##\w*\[", line)
        assert not line.lstrip().startswith("::") or line.startswith("::error file=")
    if format == "json":
        assert json.loads(out)["findings"][0]["file"] == name


def test_an_argument_stays_text_in_a_usage_error(project):
    assert project.refusal("check", "--\x1b[2J\nx").isprintable()


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(project, no_color, coloured):
    screen, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(COMMAND, stdout=terminal, env=environment)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"a.yaml:3:13:" in shown
    assert (b"\x1b[" in shown) is coloured


def test_closed_pipe(project):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run(COMMAND, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (1, b"")


@pytest.mark.parametrize(("platform", "code"), [("win32", 1), ("linux", 2)])
def test_windows_has_another_error_for_a_closed_pipe(project, monkeypatch, platform, code):
    def refuse(lines):
        raise OSError(errno.EINVAL, "Invalid argument")

    with open("out.txt", "w") as stream, monkeypatch.context() as patch:
        patch.setattr(stream, "writelines", refuse)
        patch.setattr(sys, "stdout", stream)
        patch.setattr(streams, "sys", SimpleNamespace(platform=platform))
        assert project.run("check", "a.yaml", *RULE).code == code


@pytest.mark.parametrize(("format", "encoding"), [("github", "utf-8"), ("text", "cp1252")])
def test_only_annotations_ignore_the_code_page(project, format, encoding):
    code_page = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run([*COMMAND, "--format", format], capture_output=True, env=code_page)
    assert '$["é"].resample'.encode(encoding) in run.stdout


def test_closed_stream(project):
    run = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *COMMAND], stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr) == (1, b"")


def test_ascii_locale(project):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = subprocess.run(COMMAND, capture_output=True, env=os.environ | ascii_only)
    assert (run.returncode, run.stderr) == (1, b"")
    assert rb'$["\xe9"].resample' in run.stdout


def test_json_has_modes_only_when_verbose(project):
    assert "modes" not in project.check("a.yaml", *RULE).report


def test_an_annotation_has_forward_slashes_on_windows(monkeypatch):
    monkeypatch.setattr(os, "sep", "\\")
    finding = Finding("configs\\a.yaml", 1, 2, "$", "no_match", "none", None)
    assert RENDERERS["github"](Result(findings=[finding]), False).report[0] == (
        "::error file=configs/a.yaml,line=1,col=2,title=no_match::configs/a.yaml:1:2: none"
    )


@pytest.mark.parametrize(
    "mischief",
    [
        "os.chdir(os.pardir)",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('x')",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print('x')",
        "os.write(1, b'x'); atexit.register(print, 'x')",
        "sys.stdout.close()",
    ],
)
def test_a_models_module_cannot_spoil_the_report(project, mischief):
    project.module(
        "wild",
        f"""
        import atexit, io, os, sys, pydantic
        {mischief}
        class Model(pydantic.BaseModel):
            resample: str
        """,
    )
    command = [*COMMAND[:5], "--model=wild:Model", "--format=json"]
    run = subprocess.run(command, capture_output=True)
    [finding] = json.loads(run.stdout)["findings"]
    assert (run.returncode, finding["file"], finding["code"]) == (1, "a.yaml", "model_error")
