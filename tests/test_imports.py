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
