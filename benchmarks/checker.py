"""Whole runs of the command, beside check-jsonschema and ajv-cli, which must be on the PATH."""

import itertools
import json
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from layermodes import json_schema
from tests.oversized import PAST_A_LIMIT

from .library import OURS
from .race import Peer, Race, seconds

FOLDER = tempfile.TemporaryDirectory()
ROOT = Path(FOLDER.name)
WRITERS = {"json": partial(json.dumps, indent=2), "yaml": partial(yaml.safe_dump, sort_keys=False)}
RULES = [
    "--at=layers[*].pooling=pooling",
    "--at=layers[*].scale=scale",
    "--at=layers[*].padding=padding",
    "--at=layers[*].resize=interpolation",
]
MODEL = """
from pydantic import BaseModel
from layermodes import *

class Layer(BaseModel):
    pooling: MLCPoolingType
    scale: ScaleMode
    padding: MPSGraphPaddingStyle
    resize: InterpolateModeDescription

class Net(BaseModel):
    layers: list[Layer]
"""

Run = Callable[[], object]


def races() -> Iterator[Race]:
    (ROOT / "net.py").write_text(MODEL)
    layer = {"properties": {field: json_schema(type) for field, type in OURS.items()}}
    layers = {"type": "array", "items": {"type": "object", "required": list(OURS), **layer}}
    schema = {"type": "object", "required": ["layers"], "properties": {"layers": layers}}
    (ROOT / "schema.json").write_text(json.dumps(schema))

    # A peer that passes a wrong file is not doing the same work.
    wrong = _write("json", [json.dumps({"layers": [_layer(0) | {"scale": "x"}]})])
    for run in _commands(wrong, exit_code=1):
        run()

    targets = {"json": (1 / 3, 1), "yaml": (1 / 10, 1)}
    for extension in WRITERS:
        name = extension.upper()
        yield from _compare(f"one {name} file", extension, 1, (1, 1))
        yield from _compare(f"1,000 {name} files", extension, 1000, targets[extension])
        yield from _compare(f"1,000 dense {name} files", extension, 1000, targets[extension], True)
    yield from _growth()
    yield _limits()


def _compare(
    work: str, extension: str, count: int, targets: tuple[float, float], dense: bool = False
) -> Iterator[Race]:
    texts = [_config(extension, seed, dense) for seed in range(count)]
    by_path, by_model, *runs = _commands(_write(extension, texts))
    peers = [*map(Peer, ["check-jsonschema", "ajv-cli"], runs, targets)]
    rounds = 5 if count > 1 else 15
    yield Race(f"Check {work}", by_path, peers, rounds)
    if not dense:
        yield Race(f"Check {work}, `--model`", by_model, [peers[1]._replace(target=None)], rounds)


def _growth() -> Iterator[Race]:
    files = {
        "json": lambda count: json.dumps([{"mode": "Bicubc"}] * count),
        "yaml": lambda count: "- mode: Bicubc\n" * count,
        "toml": lambda count: '[[layer]]\nmode = "Bicubc"\n' * count,
    }
    for extension, text in files.items():
        many, few = (_refusal(f"{n}.{extension}", text(n)) for n in (100_000, 10_000))
        yield Race(f"100,000 findings in {extension.upper()}", many, [Peer("ours, 10,000", few)], 3)


def _limits() -> Race:
    refusals = [_refusal(name, text) for name, (text, _) in PAST_A_LIMIT.items()]
    small = Peer("ours, one finding", _refusal("small.json", '{"mode": 0}'))
    return Race("Slowest refusal past a limit", max(refusals, key=seconds), [small], 5)


def _refusal(name: str, text: str) -> Run:
    (ROOT / name).write_text(text)
    return partial(_run, ["layermodes", "check", name, "--at=$..mode=interpolation"], 1)


def _layer(seed: int) -> dict[str, Any]:
    choose = random.Random(seed).choice
    modes = {field: choose(list(type)[:3]).value for field, type in OURS.items()}
    return {"name": f"block_{seed}", "channels": choose([64, 128]), "dropout": 0.25, **modes}


def _config(extension: str, seed: int, dense: bool) -> str:
    """2 kB: one layer and a training pipeline, as real configs have, or else layers alone."""
    config: dict[str, Any] = {"name": "net", "layers": [_layer(seed)], "transforms": []}
    for number in itertools.count(seed + 1):
        if len(text := WRITERS[extension](config)) >= 2000:
            break
        if dense:
            config["layers"].append(_layer(number))
        else:
            options = {"probability": 0.5, "size": [224, number], "keep_ratio": True}
            config["transforms"].append({"target": f"pipeline.transforms.Step{number}", **options})
    return text


def _write(extension: str, texts: list[str]) -> str:
    folder = Path(tempfile.mkdtemp(dir=ROOT))
    for number, text in enumerate(texts):
        (folder / f"{number}.{extension}").write_text(text)
    return f"{folder.name}/*.{extension}"


def _commands(pattern: str, exit_code: int = 0) -> list[Run]:
    files = [str(file.relative_to(ROOT)) for file in ROOT.glob(pattern)]
    commands = [
        ["layermodes", "check", *RULES, *files],
        ["layermodes", "check", "--model=net:Net", *files],
        ["check-jsonschema", "--schemafile=schema.json", *files],
        ["ajv", "validate", "--spec=draft2020", "-s", "schema.json", "-d", pattern],
    ]
    return [partial(_run, command, exit_code) for command in commands]


def _run(command: list[str], exit_code: int) -> None:
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == exit_code, (command[0], run.stdout[:999], run.stderr[:999])
