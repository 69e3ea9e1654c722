"""`load` and `check`, beside the command."""

import dataclasses
import gc
import os
import pickle
import sys
from pathlib import Path
from threading import Thread
from typing import Annotated

import pytest
from pydantic import BaseModel, model_validator

from layermodes import ConfigError, Finding, MLCPoolingType, Mode, ValidValue, check, dialects, load
from layermodes import InterpolateModeDescription as Interpolation

AT = ["$..mode=interpolation:torch"]


class Deploy(BaseModel):
    mode: Annotated[Interpolation, dialects.TORCH]
    country: str = ""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "mode: bicubic\r\ncountry: no"),
        ("a.json", '{"mode": "bicubic", "country": "no"}'),
        ("a.toml", 'mode = "bicubic"\ncountry = "no"'),
    ],
)
def test_load(project, name, text):
    project.write(name, text.encode("utf-8-sig"))
    assert load(Deploy, Path(name)) == Deploy(mode="bicubic", country="no")
    assert load(dict[str, str], name) == {"mode": "bicubic", "country": "no"}


@pytest.mark.parametrize(
    "text", ["mode: bicubc\ncountry: 1", "mode: nearest\nmode: nearest", "mode: [", "", b"\xff"]
)
def test_load_refuses_in_the_commands_words(project, text):
    project.write("a.yaml", text)
    with pytest.raises(ConfigError) as caught:
        load(Deploy, "a.yaml")
    printed = project.run("check", "a.yaml", "--model", f"{__name__}:Deploy").out
    assert str(caught.value).splitlines() == printed.replace(f"{__name__}:", "").splitlines()[:-1]
    assert caught.value.findings == check(["a.yaml"], model=Deploy).findings
    assert pickle.loads(pickle.dumps(caught.value)).findings == caught.value.findings


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.yaml", "mode: nearest\n---\nmode: nearest", "a.yaml:3:1: expected one document"),
        ("a.yaml", "mode: area # layermodes: ignore", "unsupported_mode"),
        ("a.ini", "mode = nearest", "unreadable_file"),
    ],
)
def test_load_makes_no_exceptions(project, name, text, words):
    project.write("pyproject.toml", '[tool.layermodes]\nignore = ["unsupported_mode"]')
    project.write(name, text)
    with pytest.raises(ValueError, match=words):
        load(Deploy, name)


def test_load_passes_on_what_the_system_says(project):
    with pytest.raises(FileNotFoundError):
        load(Deploy, "absent.yaml")
    with pytest.raises(IsADirectoryError):
        load(Deploy, ".")


def test_a_report_has_what_the_json_has(project, capsys):
    project.write("c/a.yaml", "mode: nearest\nb: {mode: bicubc}")
    report = check([Path("c")], at=AT, verbose=True)
    assert capsys.readouterr() == ("", "")
    assert dataclasses.asdict(report) == project.check("c", "--at", *AT, "-v").report
    assert report.modes[0].mode is Interpolation.Nearest
    assert isinstance(report.modes[0], ValidValue)
    assert isinstance(report.modes[0].mode, Mode)
    assert isinstance(report.findings[0], Finding)
    assert project.run("check", "c", "--at", *AT).out.startswith(f"{report.findings[0]}\nChecked")
    with pytest.raises(AttributeError):
        report.findings[0].line = 1


def test_the_arguments_are_the_flags(project):
    project.write("a.yaml", "mode: bicubic")
    assert check("a.yaml", at=AT, only=[Interpolation.Nearest]).findings
    assert not check("a.yaml", at=AT, only=["Nearest"], ignore=["excluded_mode"]).findings
    assert check("a.yaml", at=AT, exclude=["*.yaml"]).files == 0


@pytest.mark.parametrize(
    "arguments",
    [
        {"at": ["mode"]},
        {"model": "models:Deploy"},
        {"model": print},
        {"config": "absent.toml"},
        {"at": ["absent=scale"], "ignore": ["no_match"]},
    ],
)
def test_wrong_usage_is_a_value_error(project, arguments):
    project.write("a.yaml", "mode: nearest")
    with pytest.raises(ValueError, match=r"\w"):
        check(["."], **arguments)


def test_check_leaves_the_process_as_it_was(project):
    project.module("wanders", "import os; os.chdir(os.pardir); Model = dict[str, int]")
    project.write("a.yaml", "size: x")
    project.write("own.toml", '[[tool.layermodes.rules]]\nfiles=["a.yaml"]\nmodel="wanders:Model"')

    def state():
        return list(sys.path), gc.get_threshold(), sys.stdout, sys.stderr, os.getcwd()

    before = state()
    assert [finding.file for finding in check(config="own.toml").findings] == ["a.yaml"]
    assert state() == before


def test_one_member_alone_is_a_list_of_one(project):
    project.write("a.yaml", "pool: avg")
    [finding] = check("a.yaml", at="pool=pooling:torch", only=MLCPoolingType.Max).findings
    assert finding.code == "excluded_mode"


def test_check_undoes_no_change_of_folder_that_it_did_not_make(project, tmp_path):
    class Model(BaseModel):
        @model_validator(mode="after")
        def let_another_thread_move(self):
            thread = Thread(target=os.chdir, args=[tmp_path / "sub"])
            thread.start()
            thread.join()
            return self

    project.write("sub/a.json", "{}")
    check("sub/a.json", model=Model)
    assert Path.cwd() == tmp_path / "sub"


RULE = '[[tool.layermodes.rules]]\nfiles = ["a.yaml"]\nmodel = "net:Net"'


def test_each_project_gets_its_own_modules(project, monkeypatch):
    for name in ("int", "str"):
        project.write(f"{name}/pyproject.toml", RULE)
        project.write(f"{name}/a.yaml", "size: 1")
        project.module(f"{name}/net", "from parts.size import Size; Net = dict[str, Size]")
        project.module(f"{name}/parts/size", f"Size = {name}")
    counts = [len(check(config=f"{n}/pyproject.toml").findings) for n in ("int", "str", "int")]
    assert counts == [0, 1, 0]


def test_a_module_that_the_program_has_under_the_same_name_is_refused(project):
    project.write("pyproject.toml", RULE.replace("net:Net", "pickle:Pickler"))
    project.module("pickle", "Pickler = dict")
    with pytest.raises(ValueError, match="has another module named pickle"):
        check()
    os.remove("pickle.py")
