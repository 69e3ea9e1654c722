"""Each use loads only the libraries that it needs."""

import subprocess
import sys

import pytest

HEAVY = {"argparse", "jsonpath_rfc9535", "onnx", "pydantic", "tomlrt", "wcmatch", "yaml"}
CHECK = "from layermodes._cli.main import main; main(['check', '{}', '--at', 'a=pooling'])"


@pytest.mark.parametrize(
    ("code", "loaded"),
    [
        ("import layermodes", set()),
        ("from layermodes import *", {"pydantic"}),
        ("import layermodes; layermodes.check(['wrong.json'])", set()),
        (CHECK.format("wrong.json"), {"argparse"}),
        (CHECK.format("wrong.json").replace("a=", "..a="), {"argparse", "jsonpath_rfc9535"}),
        (CHECK.format("wrong.toml"), {"argparse"}),
    ],
)
def test_loaded_libraries(tmp_path, code, loaded):
    (tmp_path / "wrong.json").write_text('{"a": 0}')
    (tmp_path / "wrong.toml").write_text("a = 0")
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    modules = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()[-1].split()
    assert HEAVY.intersection(modules) == loaded


@pytest.mark.parametrize(
    ("names", "absent"),
    [
        ("ScaleModeModel, dialects, dumps, json_schema, loads", {"_findings", "_formats", "_load"}),
        ("dump, load", {"_checker", "_cli"}),
    ],
)
def test_a_layer_does_not_import_the_next(names, absent):
    code = f"from layermodes import {names}; import sys; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "layermodes._types" in modules
    assert not {f"layermodes.{name}" for name in absent}.intersection(modules)
