"""Each way to get the package, into a clean environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from support import ROOT, SCHEMA_FILES

pytestmark = pytest.mark.tools

GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]


def run(*command, cwd, exit_code=0, **environment):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == exit_code, done.stdout + done.stderr
    return done.stdout


def commit(folder):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add everything"]):
        run(*GIT, *arguments, cwd=folder)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree, committed, with its wheel and sdist in `dist`."""
    folder = tmp_path_factory.mktemp("repository")
    ignore = shutil.ignore_patterns(".git", ".venv", "dist", "node_modules", "target")
    shutil.copytree(ROOT, folder, ignore=ignore, dirs_exist_ok=True)
    commit(folder)
    run(sys.executable, "-m", "build", cwd=folder)
    return folder


@pytest.fixture
def user(tmp_path):
    """A user's project: our examples and their rules."""
    shutil.copytree(ROOT / "examples", tmp_path / "user/examples")
    shutil.copy(ROOT / "pyproject.toml", tmp_path / "user")
    return tmp_path / "user"


@pytest.mark.parametrize("source", ["*.whl", "*.tar.gz", "git"])
def test_install(repository, user, tmp_path, source):
    built = next((repository / "dist").glob(source), None)
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    python, program = tmp_path / "env/bin/python", tmp_path / "env/bin/layermodes"
    requirement = f"git+{repository.as_uri()}" if source == "git" else built
    run(python, "-m", "pip", "install", requirement, cwd=tmp_path)

    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert run(python, "-m", "layermodes", "--version", cwd=user) == f"layermodes {version}\n"
    assert "in 3 files: no findings" in run(program, "check", cwd=user)
    (user / "examples/configs/block.toml").write_text("scale = 1")
    assert "block.toml:1:9" in run(program, "check", cwd=user, exit_code=1)

    [package] = tmp_path.glob("env/lib/*/site-packages/layermodes")
    assert (package / "py.typed").exists()
    checked = run(program, "schema", package / "schemas", "--check", cwd=user)
    assert f"{len(SCHEMA_FILES)} schema files: up to date" in checked


def test_pre_commit_hook(repository, user, tmp_path):
    (user / "examples/configs/preprocessor.json").write_text('{"resample": 0}')
    commit(user)
    command = ["pre-commit", "try-repo", repository, "--files", "pyproject.toml"]
    home = {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    assert "Passed" in run(*command, "examples/configs/block.toml", cwd=user, **home)
    failed = run(*command, "examples/configs/preprocessor.json", cwd=user, exit_code=1, **home)
    assert "preprocessor.json:1:14" in failed
