"""A whole repository with no settings, beside only parsing its files."""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import yaml

from .race import Peer, Race

FOLDER = tempfile.TemporaryDirectory()
FILES = 2000
MODELS = 500
PARTS = ["--same", "$.steps", "$.export"]
TWO_FILES = ["--same", "config.json", "preprocessor_config.json"]

ONLY_PARSE = """
import ast, json, os, warnings, yaml

warnings.simplefilter("ignore")
load_yaml = lambda data: list(yaml.compose_all(data, yaml.CBaseLoader))
parsers = {".json": json.loads, ".yaml": load_yaml, ".yml": load_yaml, ".py": ast.parse}
for parent, folders, files in os.walk("."):
    folders[:] = [name for name in folders if not name.startswith(".")]
    for name in files:
        if parse := parsers.get(os.path.splitext(name)[1]):
            try:
                with open(os.path.join(parent, name), "rb") as file:
                    parse(file.read())
            except Exception:
                pass
"""
PEAK_MEMORY = """
import resource, subprocess
subprocess.run(["layermodes", "check"], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def races(trees: list[Path], same: list[str] | None) -> Iterator[Race]:
    small, large = _tree(FILES), _tree(10 * FILES)
    for name, tree in {
        f"a made-up tree of {FILES:,} files": small,
        **{t.name: t for t in trees},
    }.items():
        yield Race(f"Check {name}", partial(_check, tree), [_parsing(tree, 0.5)], 7)
    tenth = Peer(f"ours, {FILES:,}", partial(_check, small), 10)
    yield Race(f"Check a tree of {10 * FILES:,} files", partial(_check, large), [tenth], 3)

    work = f"`--same` in a made-up tree of {FILES:,} files"
    yield Race(work, partial(_check, small, *PARTS), [_parsing(small, 1)], 7)
    if same:
        for tree in trees:
            ours = partial(_compare, tree, same)
            yield Race(f"`--same` in {tree.name}", ours, [_parsing(tree, 1)], 7)
    few, many = (partial(_check, _models(n), *TWO_FILES) for n in (MODELS, 10 * MODELS))
    yield Race(f"`--same` on {10 * MODELS:,} models", many, [Peer(f"ours, {MODELS}", few, 10)], 3)


def memory() -> str:
    small, large = (
        int(_run([sys.executable, "-c", PEAK_MEMORY], _tree(n))) for n in (FILES, 10 * FILES)
    )
    return f"Peak memory: {small // 1024} MB, and {large // 1024} MB for ten times the files."


def _parsing(tree: Path, target: float) -> Peer:
    return Peer("only parsing it", partial(_run, [sys.executable, "-c", ONLY_PARSE], tree), target)


def _check(tree: Path, *flags: str) -> None:
    assert "no findings" in _run(["layermodes", "check", *flags], tree)


def _compare(tree: Path, same: list[str]) -> None:
    """Compare two sides in a real repository, which may have findings."""
    assert "Compared" in _run(["layermodes", "check", "--same", *same], tree, check=False)


def _run(command: list[str], folder: Path, *, check: bool = True) -> str:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=check).stdout


def _models(count: int) -> Path:
    """Make a folder for each model, with a timm config and a Hugging Face preprocessor."""
    root = Path(FOLDER.name, f"{count}-models")
    timm = {"architecture": "resnet18", "pretrained_cfg": {"interpolation": "bicubic"}}
    for number in range(count):
        (folder := root / str(number)).mkdir(parents=True)
        (folder / "config.json").write_text(json.dumps(timm))
        (folder / "preprocessor_config.json").write_text('{"resample": 3}')
    return root


def _tree(count: int) -> Path:
    """Half source code, half configs. One file in ten has modes, as in the real trees."""
    root = Path(FOLDER.name, str(count))
    if not root.exists():
        for number in range(count):
            extension, text = _file(number)
            file = root / f"part{number // 400}" / f"group{number // 20}" / f"{number}.{extension}"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        (root / ".gitignore").write_text("".join(f"output{n}/\n*.cache{n}\n" for n in range(40)))
    return root


def _file(number: int) -> tuple[str, str]:
    chance = random.Random(number)
    if chance.random() < 0.5:
        function = (
            "def step{0}(x, scale=2):\n    y = [v * scale for v in x]\n    return y[:{0}]\n\n"
        )
        return "py", "".join(map(function.format, range(chance.randrange(10, 120))))

    extension = chance.choice(["yaml", "yaml", "json", "py"])
    steps = [
        {"type": f"Step{n}", "size": [224, n], "p": 0.5} for n in range(chance.randrange(10, 60))
    ]
    if chance.random() < 0.2:
        steps += {
            "yaml": [{"Resize": {"target_size": 640, "interp": 2}}],
            "json": [{"_target_": "Spacingd", "mode": ["bilinear", "nearest"]}],
            "py": [{"type": "ResizeEdge", "interpolation": "bicubic"}],
        }[extension]
    export = [{"Resize": {"target_size": 640, "interp": 2}}] if "Resize" in steps[-1] else []
    write = {"yaml": yaml.safe_dump, "json": json.dumps, "py": lambda c: f"steps = {c['steps']}"}
    return extension, write[extension]({"steps": steps, "export": export})
