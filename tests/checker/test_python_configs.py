import os

import pytest
from pydantic import BaseModel

from layermodes import ConfigError, ScaleMode, check, load
from layermodes._formats import PYTHON, parse


def test_literals_are_what_python_makes_of_them():
    text = "a = dict(b=[1, -2.5, None, True], c={'d': 'e' 'f\\d'})\ng: int = 0x10\nh = i = ''"
    expected = {}
    with pytest.warns((DeprecationWarning, SyntaxWarning)):
        exec(text, {}, expected)
    expected = {name: value for name, value in expected.items() if not name.startswith("__")}
    assert parse(text.encode(), PYTHON).documents == [expected]


def test_it_is_never_run(project):
    text = "import os\nos.mkdir('ran')\nmode = os.mkdir('ran')\ndef f():\n    mode = 0"
    result = project.check_file("a.py", text)
    assert (result.code, result.report["skipped"], os.path.exists("ran")) == (0, 1, False)


@pytest.mark.parametrize(
    "marked",
    [
        "mode = ^'x'",
        "a = {'é😀': 1, 'mode': ^\"x\"}",
        "a = [dict(é=1,\x0c mode=^(0, 1))]",
        "a = b = dict(mode=^0)",
        "mode = 'Nearest'; mode = ^-1",
    ],
)
@pytest.mark.parametrize(
    "save", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-8-sig")]
)
def test_position(project, marked, save):
    result = project.check_file("a.py", save("# é\n" + marked.replace("^", "")))
    assert result.places == [(2, marked.index("^") + 1, "invalid_mode")]


def test_a_bare_class_name_is_a_type(project):
    project.write("a.py", "v = 'X'\na = [dict(type=Resize, interpolation='x'), dict(type=v)]")
    assert project.check().finding["path"] == "$.a[0].interpolation"
    assert project.check("a.py", "--at=a[1].type=scale").report["skipped"] == 1


def test_a_comment_exempts_its_line(project):
    text = "a = dict(mode=0)  # layermodes: ignore\nb = dict(mode=0, c='# layermodes: ignore')"
    assert project.check_file("a.py", text).finding["line"] == 2


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("mode = 'Nearest'\nprint 'x'", (2, 1, "syntax_error")),
        ("a = {'mode': 0, 'mode': 'Nearest'}", (1, 17, "repeated_key")),
    ],
)
def test_a_wrong_file(project, text, place):
    assert project.check_file("a.py", text).places == [place]


class Inner(BaseModel):
    name: str = ""


class Block(BaseModel):
    scale: ScaleMode
    inner: Inner = Inner()
    sizes: list[int] = []


def test_load_ignores_what_the_model_does_not_read(project):
    project.write("a.py", "import os\nroot = os.getcwd()\nscale = 'kCHANNEL'\nsizes = (1, 2)")
    assert load(Block, "a.py") == Block(scale="kCHANNEL", sizes=[1, 2])


@pytest.mark.parametrize(
    "line",
    [
        "scale = pick()",
        "if fast: scale = 'kUNIFORM'",
        "inner = dict(name=f'{a}')",
        "inner = dict(**base)",
        "inner = {}; inner['name'] = 'a'",
        "sizes = [1]; sizes.append(2)",
        "sizes = [1]; sizes += [2]",
    ],
)
def test_load_refuses_a_computed_value_that_a_check_passes_over(project, line):
    project.write("a.py", f"scale = 'kCHANNEL'\n{line}")
    with pytest.raises(ConfigError, match=r"a\.py:2:.*computed"):
        load(Block, "a.py")
    report = check(["a.py"], model=Block)
    assert (report.findings, report.skipped) == ([], 1)
