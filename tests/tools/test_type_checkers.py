import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.tools


@pytest.mark.parametrize(
    "command",
    [["mypy", "--strict", "--python-executable"], ["pyright", "--pythonpath"]],
    ids=["mypy", "pyright"],
)
def test_a_users_code_is_well_typed(tmp_path, command):
    shutil.copy(Path(__file__).with_name("usage.py"), tmp_path)
    settings = {"typeCheckingMode": "strict", "reportUnnecessaryTypeIgnoreComment": "error"}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(settings))
    subprocess.run([*command, sys.executable, "usage.py"], cwd=tmp_path, check=True)
