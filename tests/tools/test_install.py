"""Each way to get the package, into a clean environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from frameworks.configs import graph
from support import ROOT, SCHEMA_FILES

pytestmark = pytest.mark.tools

WRITTEN = ["--mode", "serialization"]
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
    """A user's project with rules."""
    return shutil.copytree(ROOT / "examples/custom", tmp_path / "user")


@pytest.fixture
def newcomer(tmp_path):
    """A project with no settings, and with a wrong ONNX model."""
    folder = shutil.copytree(ROOT / "examples/models", tmp_path / "newcomer")
    wrong = graph("Resize", 19, ["x"], {"mode": "bilinear"})
    (folder / "model.onnx").write_bytes(wrong.SerializeToString())
    return folder


@pytest.mark.parametrize("source", ["*.whl", "*.tar.gz", "git"])
def test_install(repository, user, newcomer, tmp_path, source):
    built = next((repository / "dist").glob(source), None)
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    python, program = tmp_path / "env/bin/python", tmp_path / "env/bin/layermodes"
    # After a name, older versions of pip want a host even in a file's URL.
    url = f"git+file://localhost{repository}" if source == "git" else built.as_uri()
    run(python, "-m", "pip", "install", f"layermodes @ {url}", cwd=tmp_path)

    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert run(python, "-m", "layermodes", "--version", cwd=user) == f"layermodes {version}\n"
    assert "in 3 files: no findings" in run(program, "check", cwd=user)
    (user / "configs/block.toml").write_text("scale = 1")
    assert "block.toml:1:9" in run(program, "check", cwd=user, exit_code=1)

    examples = shutil.copytree(ROOT / "examples", tmp_path / "examples")
    run(python, examples / "embed/layer.py", cwd=tmp_path)
    assert "resample: 2  # must" in (tmp_path / "layer.yaml").read_text()
    (examples / "models/vit/preprocessor_config.json").write_text(
        '{"image_processor_type": "ViTImageProcessor"}'
    )
    pair = ["--same", "config.json", "preprocessor_config.json"]
    found = run(program, "check", *pair, cwd=examples / "models", exit_code=1)
    assert 'has Bilinear (the default "resample" of transformers)' in found

    [package] = tmp_path.glob("env/lib/*/site-packages/layermodes")
    assert (package / "py.typed").exists()
    checked = run(program, "schema", package / "schemas", "--check", cwd=user)
    run(program, "schema", package / "schemas/serialization", "--check", *WRITTEN, cwd=user)
    assert f"{len(SCHEMA_FILES)} schema files: up to date" in checked

    without_onnx = run(program, "check", cwd=newcomer)
    assert "no findings. Families:" in without_onnx
    assert "install layermodes[onnx]" in without_onnx
    run(python, "-m", "pip", "install", f"layermodes[onnx] @ {url}", cwd=tmp_path)
    assert "ONNX Resize accepts" in run(program, "check", cwd=newcomer, exit_code=1)


def test_pre_commit_hook(repository, user, tmp_path):
    (user / "configs/preprocessor.json").write_text('{"resample": 0}')
    commit(user)
    command = ["pre-commit", "try-repo", repository, "layermodes", "--files", "pyproject.toml"]
    home = {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    assert "Passed" in run(*command, "configs/block.toml", cwd=user, **home)
    failed = run(*command, "configs/preprocessor.json", cwd=user, exit_code=1, **home)
    assert "preprocessor.json:1:14" in failed


def test_pre_commit_hook_for_all_formats(repository, newcomer, tmp_path):
    commit(newcomer)
    home = {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    command = ["pre-commit", "try-repo", repository]
    assert "Passed" in run(*command, "layermodes", "-a", cwd=newcomer, **home)
    assert "ONNX Resize" in run(*command, "layermodes-all", "-a", cwd=newcomer, exit_code=1, **home)
