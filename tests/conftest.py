import json
import sys
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest
from hypothesis import settings

from layermodes._cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def report(self):
        return json.loads(self.out)

    @property
    def findings(self):
        return self.report["findings"]

    @property
    def finding(self):
        assert self.code == 1
        [finding] = self.findings
        return finding

    @property
    def files(self):
        return [found["file"] for found in self.findings]

    @property
    def places(self):
        return [(found["line"], found["column"], found["code"]) for found in self.findings]


class Project:
    """An empty current folder, and the command line run in it."""

    def __init__(self, capsys):
        self._capsys = capsys

    def write(self, name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def module(self, name, source):
        self.write(f"{name}.py", dedent(source))

    def run(self, *arguments):
        return Result(main(arguments), *self._capsys.readouterr())

    def check(self, *arguments):
        return self.run("check", "--format", "json", *arguments)

    def check_file(self, name, content, rule="$..mode=interpolation"):
        self.write(name, content)
        return self.check(name, "--at", rule)

    def refusal(self, *arguments):
        """The one line of a run that exits with 2."""
        result = self.run(*arguments)
        assert (result.code, result.out) == (2, "")
        [line] = result.err.splitlines()
        return line


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield Project(capsys)
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)
