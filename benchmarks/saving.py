"""Changing one number of a config and saving it, beside the round trips of other libraries."""

import os
import random
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial, reduce
from operator import getitem
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import tomlkit
from pydantic import BaseModel
from ruamel.yaml import YAML, YAMLError
from yaml import parse as yaml_events

from layermodes import ConfigError, DumpError, InterpolateModeDescription, dialects, dump, load

from .race import Peer, Race

FOLDER = tempfile.TemporaryDirectory()
TIMED_FILES = 200
STEPS = 1000


class Sample(NamedTuple):
    suffix: str
    data: bytes
    number: tuple[Any, ...]
    """The path of the number to change."""

    def copy(self) -> Path:
        (file := Path(FOLDER.name, f"config{self.suffix}")).write_bytes(self.data)
        return file


def races(trees: list[Path]) -> Iterator[Race]:
    small, large = _made_up(STEPS), _made_up(10 * STEPS)
    work = {f"a YAML file of {STEPS:,} steps": [small]}
    if real := [sample for tree in trees for sample in _samples(tree) if sample.suffix == ".yaml"]:
        chosen = random.Random(0).sample(real, min(len(real), TIMED_FILES))
        work[f"{len(chosen)} real YAML files"] = chosen
    for name, samples in work.items():
        peer = Peer("ruamel.yaml", partial(_each, _by_ruamel, samples), 0.5)
        yield Race(f"Load, change and save {name}", partial(_each, _by_us, samples), [peer], 5)
    yield from _toml_races()
    tenth = Peer(f"ours, {STEPS:,}", partial(_by_us, small))
    yield Race(f"The same with {10 * STEPS:,} steps", partial(_by_us, large), [tenth], 3)
    fewer = Peer(f"ours, {STEPS:,}", partial(_shuffle, small))
    yield Race(f"Shuffle those {10 * STEPS:,} steps", partial(_shuffle, large), [fewer], 3)


class Step(BaseModel):
    name: str
    size: tuple[int, int]
    rate: float = 0.1
    resample: Annotated[InterpolateModeDescription, dialects.PILLOW]


class Pipeline(BaseModel):
    steps: list[Step]


def _toml_races() -> Iterator[Race]:
    step = (
        '# Step {0}.\n[[steps]]\nname = "step{0}"\nsize = [224, {0}]\nrate = 0.5\nresample = 3\n\n'
    )
    for steps, target in ((30, 0.8), (STEPS, None)):
        sample = Sample(".toml", "".join(map(step.format, range(steps))).encode(), ())
        assert _as_a_model(sample) == _by_tomlkit(sample) != sample.data
        peer = Peer("tomlkit, with `model_validate`", partial(_by_tomlkit, sample), target)
        work = f"Load, change and save a TOML file of {steps:,} steps"
        yield Race(work, partial(_as_a_model, sample), [peer])


def _as_a_model(sample: Sample) -> bytes:
    pipeline = load(Pipeline, file := sample.copy())
    pipeline.steps[15].rate = 0.25
    dump(pipeline, file)
    return file.read_bytes()


def _by_tomlkit(sample: Sample) -> bytes:
    document = tomlkit.parse((file := sample.copy()).read_text())
    pipeline = Pipeline.model_validate(document.unwrap())
    document["steps"][15]["rate"] = pipeline.steps[15].rate = 0.25
    with open(temporary := file.with_suffix(".tmp"), "w") as stream:
        stream.write(tomlkit.dumps(document))
        stream.flush()
        os.fsync(stream.fileno())
    os.replace(temporary, file)
    return file.read_bytes()


def _shuffle(sample: Sample) -> None:
    data = load(Any, file := sample.copy())
    random.Random(0).shuffle(data["steps"])
    dump(data, file, type=Any)


def diffs(trees: list[Path]) -> str:
    """Count the real files in which a save changes no byte, or one line for one number."""
    rows = []
    for suffix in (".yaml", ".json", ".toml"):
        samples = [one for tree in trees for one in _samples(tree) if one.suffix == suffix]
        for name, save in {"ours": _by_us, "ruamel.yaml": _by_ruamel}.items():
            if samples and (save is _by_us or suffix == ".yaml"):
                same = sum(save(sample, by=0) == sample.data for sample in samples)
                others = [one for one in samples if not _is_one_line(one.data, save(one))]
                shares = f"{same / len(samples):.1%} | {1 - len(others) / len(samples):.1%}"
                anchored = f"{sum(map(_has_an_anchor, others))} of {len(others)}"
                rows.append(f"| {len(samples):,} `{suffix}`, {name} | {shares} | {anchored} |")
    heading = (
        "| Files | No change keeps every byte | One number is one line | Others with an anchor |"
    )
    return "\n".join([heading, "|---|---:|---:|---:|", *rows, ""]) if rows else ""


def _by_us(sample: Sample, by: int = 1) -> bytes:
    data = load(Any, file := sample.copy())
    _change(data, sample.number, by)
    with suppress(DumpError):  # A refusal changes no line, and so counts against us.
        dump(data, file, type=Any)
    return file.read_bytes()


def _by_ruamel(sample: Sample, by: int = 1) -> bytes:
    yaml, file = YAML(), sample.copy()
    yaml.preserve_quotes, yaml.width = True, 4096
    with suppress(YAMLError, LookupError, TypeError):
        data = yaml.load(file)
        _change(data, sample.number, by)
        yaml.dump(data, file)
    return file.read_bytes()


def _each(save: Any, samples: list[Sample]) -> None:
    for sample in samples:
        save(sample)


def _change(data: Any, path: tuple[Any, ...], by: int) -> None:
    if by:
        reduce(getitem, path[:-1], data)[path[-1]] += by


def _is_one_line(before: bytes, after: bytes) -> bool:
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    return len(old) == len(new) and sum(a != b for a, b in zip(old, new, strict=True)) == 1


def _has_an_anchor(sample: Sample) -> bool:
    events = yaml_events(sample.data) if sample.suffix == ".yaml" else ()
    return any(getattr(event, "anchor", None) for event in events)


@cache
def _samples(tree: Path) -> list[Sample]:
    """Pick a number in each config that has one, and that loads without functions for its tags."""
    samples = []
    for file in sorted(tree.rglob("*")):
        suffix = file.suffix.replace(".yml", ".yaml")
        if suffix in (".yaml", ".json", ".toml") and file.is_file():
            with suppress(ConfigError):
                if numbers := list(_numbers(load(Any, file), ())):
                    number = random.Random(file.name).choice(numbers)
                    samples.append(Sample(suffix, file.read_bytes(), number))
    return samples


def _numbers(data: Any, path: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    if type(data) in (dict, list):
        for key, value in data.items() if type(data) is dict else enumerate(data):
            yield from _numbers(value, (*path, key))
    elif path and type(data) in (int, float) and data + 1 > data:
        yield path


def _made_up(steps: int) -> Sample:
    step = "  # Step {0}.\n  - name: step{0}\n    size: [224, {0}]\n    rate: 0.5  # Often.\n"
    text = "steps:\n" + "".join(map(step.format, range(steps)))
    return Sample(".yaml", text.encode(), ("steps", steps // 2, "rate"))
