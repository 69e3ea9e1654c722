"""What VS Code's JSON service and yaml-language-server show as they complete a value."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import Field, create_model

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import dialects, json_schema

pytestmark = pytest.mark.tools


@pytest.mark.parametrize("description", [None, "How to resize."])
def test_each_value_is_shown_with_its_own_meaning(description):
    field = Annotated[Interpolation, dialects.PILLOW], Field(description=description)
    schema = json.dumps(json_schema(create_model("Resize", mode=field)))
    modules = Path(shutil.which("yaml-language-server")).parent.parent
    command = ["node", Path(__file__).with_name("complete.mjs"), modules, schema]
    meanings = dict(zip("023", (member.__doc__ for member in Interpolation), strict=True))
    assert json.loads(subprocess.check_output(command)) == [meanings, meanings]
