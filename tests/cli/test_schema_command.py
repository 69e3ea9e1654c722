import json
import os
import subprocess
import sys
from pathlib import Path

from support import ROOT


def test_the_committed_files_are_current(project):
    for folder, flags in {".": [], "serialization": ["--mode", "serialization"]}.items():
        assert project.run("schema", str(ROOT / "schemas" / folder), *flags, "--check").code == 0
        assert project.run("schema", f"fresh/{folder}", *flags).code == 0

    def names(folder):
        return {path.relative_to(folder) for path in folder.rglob("*")}

    assert names(ROOT / "schemas") == names(Path("fresh"))


def test_check_fails_on_a_stale_or_missing_file_and_writes_nothing(project):
    project.run("schema", "out")
    stale, missing, crlf = (
        Path("out", folder, "ScaleMode.schema.json") for folder in ("", "names", "numbers")
    )
    stale.write_text("{}")
    missing.unlink()
    crlf.write_text(crlf.read_text(), newline="\r\n")
    result = project.run("schema", "out", "--check")
    assert result.code == 1
    assert result.out.splitlines()[:-1] == [f"{stale}: stale", f"{missing}: missing"]
    assert (stale.read_text(), missing.exists()) == ("{}", False)


def test_a_models_schema(project):
    project.module(
        "models",
        """
        from collections.abc import Callable
        from pydantic import BaseModel
        from layermodes import ScaleMode

        class Block(BaseModel):
            scale: ScaleMode

        class Hook(BaseModel):
            call: Callable
        """,
    )
    assert project.run("schema", "out", "--model", "models:Block").code == 0
    [file] = Path("out").iterdir()
    assert file.name == "Block.schema.json"
    assert json.loads(file.read_text())["required"] == ["scale"]
    assert "has no JSON Schema" in project.refusal("schema", "out", "--model", "models:Hook")


def test_each_of_several_models_is_written_and_checked(project):
    project.module("models", "A = list[int]; B = list[str]")
    flags = ["--model=models:A", "--model=models:B"]
    assert project.run("schema", "out", *flags).out == "Wrote 2 schema files.\n"
    project.write("out/A.schema.json", "{}")
    result = project.run("schema", "out", *flags, "--check")
    assert (result.code, result.out.splitlines()[0]) == (1, "out/A.schema.json: stale")


def test_two_models_cannot_share_a_file(project):
    project.module("models", "A = list[int]")
    project.module("others", "A = list[str]")
    project.module("again", "from models import A")
    refusal = project.refusal("schema", "out", "--model=models:A", "--model=others:A")
    assert ("models:A and others:A" in refusal, os.path.exists("out")) == (True, False)
    assert project.run("schema", "out", "--model=models:A", "--model=again:A").code == 0


def test_a_folder_that_cannot_be_written(project):
    project.write("file", "")
    assert "file" in project.refusal("schema", "file")


def test_a_set_of_modes_is_written_in_one_order(project):
    project.module(
        "models",
        """
        import os
        from typing import Annotated
        from pydantic import BaseModel
        from layermodes import InterpolateModeDescription as Mode, dialects

        os.chdir(os.pardir)

        class Inner(BaseModel):
            modes: frozenset[Mode] = frozenset(Mode)

        class Block(BaseModel):
            modes: set[Annotated[Mode, dialects.TORCH]] = set(Mode)
            nested: dict[str, list[set[Mode]]] = {"a": [set(Mode)]}
            inner: Inner = Inner()
        """,
    )
    command = [sys.executable, "-m", "layermodes", "schema", "out", "--model", "models:Block"]
    for seed, flags in enumerate([[], ["--check"], ["--check"], ["--check"]]):
        environment = os.environ | {"PYTHONHASHSEED": str(seed)}
        subprocess.run([*command, *flags], env=environment, check=True)
    fields = json.loads(Path("out/Block.schema.json").read_text())["properties"]
    assert fields["modes"]["default"] == ["bicubic", "bilinear", "nearest"]
