import os
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from layermodes import ConfigError, ScaleMode, check, load
from layermodes._formats import PYTHON, parse


def test_literals_are_what_python_makes_of_them():
    text = "a = dict(b=[1, -2.5, None, True], c={'d': 'e' 'f\\d'})\ng: int = 0x10\nh = i = ''"
    expected = {}
    with warnings.catch_warnings(action="ignore"):  # Python warns of the unknown escape.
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
        "sizes = [1, 2]; last = sizes.pop()",
        "inner = dict(name='a'); alias = inner; alias['name'] = 'b'",
        "from base import inner",
        "def scale(): ...",
        "def f(): global scale",
        "globals()['scale'] = 'kUNIFORM'",
        "locals()['scale'] = 'kUNIFORM'",
        "vars().update(scale='kUNIFORM')",
        "names = locals(); scale = 'kCHANNEL'; names['scale'] = 'kUNIFORM'",
        "def f(): globals()['scale'] = 'kUNIFORM'",
        "exec('scale = 1')",
    ],
)
def test_load_refuses_a_computed_value_that_a_check_passes_over(project, line):
    project.write("a.py", f"scale = 'kCHANNEL'\n{line}")
    with pytest.raises(ConfigError, match=r"a\.py:2:.*computed"):
        load(Block, "a.py")
    report = check(["a.py"], model=Block)
    assert (report.findings, report.skipped) == ([], 1)


def test_a_star_import_may_set_each_field_that_the_file_leaves_out(project):
    project.write("a.py", "import os\nfrom base import *\nscale = 'kCHANNEL'\nsizes = []")
    with pytest.raises(ConfigError, match=r"^a\.py:2:18: \$\.inner: .*computed[^\n]*$"):
        load(Block, "a.py")
    report = check(["a.py"], model=Block)
    assert (report.findings, report.skipped) == ([], 1)
    with pytest.raises(ConfigError, match=r"a\.py:2:18.*computed"):
        load(dict[str, Any], "a.py")

    project.write("a.py", "from base import *\nscale = 'kCHANNEL'\nsizes = []\ninner = {}")
    assert load(Block, "a.py") == Block(scale="kCHANNEL")
    for text in ("from base import *", "scale = 'kCHANNEL'\nfrom base import *"):
        project.write("a.py", text)
        assert check(["a.py"], model=Block).skipped == 3


def test_an_import_that_is_no_field_is_no_setting(project):
    class Closed(BaseModel, extra="forbid"):
        scale: ScaleMode

    project.write("a.py", "import os\nfrom typing import Final\nscale: Final = 'kCHANNEL'")
    assert load(Closed, "a.py").scale is ScaleMode.kCHANNEL
    assert check("a.py", model=Closed).findings == []


def test_a_set_hides_no_computed_value(project):
    project.write("a.py", "names = ['a']\nnames.append('b')")
    with pytest.raises(ConfigError, match="computed"):
        load(dict[str, set[str]], "a.py")


class Settings(BaseModel):
    sizes: list[int] = []
    resize: dict[str, Any] = {}


START = "sizes = [1, 2]\nresize = dict(mode='a', inner={'size': 1})\nalias = other = [0]\n"
READING = [
    "count = len(sizes); print(sizes, resize)",
    "alias = resize",
    "alias = sizes",
    "alias = resize['inner']",
    "other = [alias, resize]",
    "other = dict(resize, mode='b')",
    "other = sorted(sizes) + sizes[1:]",
    "range(max(sizes)); range(len(resize)); range(sizes[0])",
    "if sizes: alias = sizes",
    "copy = list(sizes); copy.append(3)",
    "sizes = [3]",
    "import os",
    "title = '{sizes}'.format(**locals()) + '%(sizes)s' % vars()",
    "print(len(locals()), vars(), sorted(globals()), vars(int))",
    "def helper(size): return locals()",
]
CHANGING = [
    "alias[0] = 9",
    "resize['mode'].upper()",
    "print(sizes.pop())",
    "max(other, key=id).clear()",
    "sorted([resize])[0]['inner'].clear()",
    "if sizes: alias = sizes; alias.clear()",
    "alias['size'] = 9",
    "alias += [9]",
    "other[0].clear()",
    "other[1]['mode'] = 'c'",
    "other['inner']['size'] = 9",
    "last = sizes.pop()",
    "for one in other: one.clear()",
    "[one.clear() for one in other]",
    "for _ in 1, 2: alias.clear(); alias = sizes",
    "first, second = sizes, resize; first.clear()",
    "list.append(alias, 9)",
    "def change(): alias.clear()",
    "change()",
    "box = {}; box['it'] = sizes; box['it'].clear()",
    "(alias := sizes).clear()",
    "del sizes",
    "from string import digits as sizes",
    "locals()['sizes'] = [9]",
    "vars()['resize'].clear()",
    "dict(**locals())['sizes'].clear()",
]


def after_running(text):
    """Run each line for real. Return those that raise nothing, and the model of the result."""
    kept = START
    for line in text:
        with suppress(Exception):
            exec(f"{kept}{line}\n", {})
            kept += f"{line}\n"
    exec(kept, names := {})
    return kept, {name: names[name] for name in Settings.model_fields if name in names}


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(READING + CHANGING), max_size=6))
def test_load_gives_what_running_the_file_gives_or_refuses(project, lines):
    text, expected = after_running(lines)
    project.write("a.py", text)
    try:
        loaded = load(Settings, "a.py")
    except ConfigError:
        assert not set(lines) <= set(READING)
    else:
        assert loaded.model_dump(exclude_unset=True) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["def change(): sizes.clear()", "sizes = [3]", "change()"],
        ["alias = sizes", "def change(): alias.clear()", "change()", "alias = [0]"],
        ["other = [sizes] + [0]", "other[0].clear()"],
        ["other = [0] + [sizes]", "other[1].clear()"],
        ["other = list([sizes])", "other[0].clear()"],
        ["exec('sizes = [9]')"],
        ["len = list.clear", "len(sizes)"],
        ["def print(values): values.clear()", "print(sizes)"],
    ],
)
def test_load_refuses_a_list_that_running_the_file_changes(project, lines):
    text, variables = after_running(lines)
    assert variables["sizes"] in ([], [9])
    project.write("a.py", text)
    with pytest.raises(ConfigError, match="computed"):
        load(Settings, "a.py")


STEP = "dict(type='Resize', interpolation='bilnear')"


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("a = [%s for size in (1, 2)]", "$.a..interpolation"),
        ("a = base + [%s]", "$.a..interpolation"),
        ("a = []\na.append(%s)", "$..a..interpolation"),
        ("if fast:\n    a = [%s]", "$..a..interpolation"),
        ("a = %s\na = None", "$..a..interpolation"),
        ("a = dict(**wrap(%s))", "$.a..interpolation"),
        ("register(%s)", "$..interpolation"),
        ("a = [%s]\na.append(1)\na += [2]\nb = dict(steps=a)\nuse(a)", "$.a[0].interpolation"),
        ("a = {}\na['size'] = 1\na['step'] = %s", "$..a..interpolation"),
    ],
)
def test_families_judge_a_step_wherever_it_stands(project, text, path):
    project.write("a.py", text % STEP)
    finding = project.check().finding
    line = (text % STEP).splitlines()[finding["line"] - 1]
    assert (finding["path"], line[finding["column"] - 1 :][:9]) == (path, "'bilnear'")


@pytest.mark.parametrize(
    "line",
    [
        "a[0]['interpolation'] = 'bicubic'",
        "if fast: del a[0]",
        "a[0].update(interpolation='bicubic')",
        "old = a[0].pop('interpolation')",
        "a[0] |= other",
    ],
)
def test_families_pass_over_a_step_that_later_code_changes(project, line):
    project.write("a.py", f"a = [{STEP}]\na.append({STEP})\n{line}")
    report = project.check().report
    assert (report["values"], report["skipped"]) == (0, 2)


@pytest.mark.parametrize("text", ["def f():\n  return %s", "class A:\n  a = %s", "f = lambda: %s"])
def test_code_in_a_function_is_no_config(project, text):
    project.write("a.py", f"a = {STEP.replace('bilnear', 'bilinear')}\nif a: {{}}\n{text % STEP}")
    assert project.check().out.startswith('{"files": 1, "values": 1, "skipped": 0')


def test_threads_leave_the_warnings_as_they_were():
    before, interval = list(warnings.filters), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            configs = list(pool.map(parse, [b"a = '\\d'\n" * 50] * 200, [PYTHON] * 200))
    finally:
        sys.setswitchinterval(interval)
    assert (warnings.filters, configs[-1].documents) == (before, [{"a": "\\d"}])
