"""The docs' examples run, and their tables say what the code does."""

import difflib
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import reference
from support import ROOT, VECTORS

import layermodes
from layermodes._checker.families.tables import FAMILIES
from layermodes._checker.settings import pyproject
from layermodes._findings.finding import Code, Problem
from layermodes._formats import EXTENSIONS, limits
from layermodes._types.spelling import MESSAGES

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def blocks(language):
    found = [
        pytest.param(block, id=f"{path.stem}-{number}")
        for path, text in PAGES.items()
        for number, block in enumerate(re.findall(f"```{language}\n(.*?)```", text, re.DOTALL))
    ]
    assert found
    return found


def first_column(text, heading):
    rows = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", text, re.MULTILINE)[1]
    return {row.split("|")[1].strip(" `") for row in rows.splitlines()}


@pytest.fixture
def run(tmp_path):
    """Runs a command of ours in a copy of the examples."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    return lambda command: subprocess.run(
        [sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, capture_output=True, text=True
    )


@pytest.mark.parametrize("block", blocks("python"))
def test_python_example(run, tmp_path, monkeypatch, block):
    monkeypatch.chdir(tmp_path)
    exec(compile(block, "example", "exec"), {"__name__": "__main__"})


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_and_their_output(run, tmp_path, block):
    for page in PAGES.values():  # A YAML example that starts with a file's name is that file.
        for text, name in re.findall(r"```yaml\n(# (\w+\.yaml)\n.*?)```", page, re.DOTALL):
            (tmp_path / name).write_text(text)
    for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, output = part.partition("\n")
        assert run(command).stdout == output


@pytest.mark.parametrize("block", blocks("toml"))
def test_settings_example(run, tmp_path, block):
    (tmp_path / "pyproject.toml").write_text(block)
    done = run("layermodes check")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert "no findings" in done.stdout


@pytest.mark.parametrize("block", blocks("json"))
def test_schema_example_refers_to_our_files(block):
    for field in json.loads(block)["properties"].values():
        assert (ROOT / "schemas" / field["$ref"]).is_file()


def test_our_own_examples_are_clean(run):
    custom = run("layermodes check --config examples/custom/pyproject.toml")
    assert custom.stdout.startswith("Checked 4 values in 3 files: no findings.")


def test_the_reference_is_current():
    assert page("reference") == reference.text(), "run: python tests/reference.py"


def test_the_readme_shows_the_shipped_example_and_its_effect(run, tmp_path):
    example = (ROOT / "examples/embed/layer.py").read_text()
    assert f"```python\n{example}```" in PAGES[ROOT / "README.md"]
    assert run("examples.embed.layer").returncode == 0
    files = ROOT / "examples/embed/layer.yaml", tmp_path / "layer.yaml"
    _, _, _, *diff = difflib.unified_diff(*(f.read_text().splitlines(True) for f in files), n=9)
    assert f"```diff\n{''.join(diff)}```" in PAGES[ROOT / "README.md"]


def test_lists_are_complete():
    assert first_column(page("types"), "`type`") == set(MESSAGES)
    assert first_column(page("types"), "Kind") == {row.get("erased") for row in VECTORS} - {None}
    assert first_column(page("checker"), "Code") == set(Code)
    assert first_column(page("rules"), "Key") == set(pyproject.RULE_SETTINGS)
    assert first_column(page("rules"), "Setting") == set(pyproject.PROJECT_SETTINGS)
    assert first_column(page("families"), "Name") == set(FAMILIES)
    assert all(f"`{name}" in page("python") for name in layermodes.__all__)
    for format in EXTENSIONS.values():
        assert limits.too_large(format.max_bytes).message.split("than ")[1] in page("files")
    for limit in (value for value in vars(limits).values() if isinstance(value, Problem)):
        assert limit.message in page("files")


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists()
            if anchor:
                assert f"# {anchor.replace('-', ' ')}\n" in PAGES[target].lower()
