"""Runs the real frameworks on every spelling that we know, and writes answers.jsonl.

Usage: python tests/frameworks/record.py [FAMILY ...]

A row is one trial: a config with a slot for the value. `runs` groups the values that ran by their
output, so two values are in one group if the framework does the same for both. Every other value
of the first row's `spellings` was refused.
"""

import hashlib
import json
import random
import sys
import warnings
from importlib.metadata import version
from pathlib import Path

import numpy
import torch
from configs import filled
from trials import HIGH, LOW, TRIALS

from layermodes import InterpolateModeDescription, MLCPoolingType, MPSGraphPaddingStyle, dialects
from layermodes._dialect import spellings_of

HERE = Path(__file__).parent
OTHERS = {
    InterpolateModeDescription: [
        *("bilnear", "", "2", "BILINEAR", "BICUBIC", "NEAREST_EXACT", "BOX", "HAMMING", "LANCZOS"),
        *("nearest_exact", "AREA", "RANDOM", "cv2.INTER_LINEAR", -1, 8, 2.5, None, ["nearest"]),
    ],
    MPSGraphPaddingStyle: ["smae", "SAME", "CAUSAL", "full", "same_upper", None],
    MLCPoolingType: ["mean", "AVG", None],
}


def spellings(type):
    known = []
    for name in dialects.__all__:
        if spelling := spellings_of(getattr(dialects, name)).get(type):
            known += [*spelling.members, *sorted(spelling.unsupported)]
    return list({json.dumps(value): value for value in known + OTHERS[type]}.values())


def effect(output, trial):
    """What was done to the picture, told from the output alone."""
    if trial.type is MPSGraphPaddingStyle:
        return "keeps the size" if 9 in output.shape else "changes the size"
    if trial.type is MLCPoolingType or trial.is_random:
        return None
    if output.max() > HIGH + 1:
        return "overshoots"
    return "copies" if set(output.round().flat) <= {0, LOW, HIGH, *trial.fill} else "blends"


def outputs(trial, value):
    """Of each proper use that does not raise. Many classes refuse a mode only when called."""
    for use in trial.uses:
        for seed in (random.seed, numpy.random.seed, torch.manual_seed):
            seed(0)
        try:
            yield numpy.array(trial.run(filled(trial.config, value), use), dtype="float32")
        except Exception:
            yield None


def record(trial):
    groups = {}
    for value in spellings(trial.type):
        results = list(outputs(trial, value))
        if ran := [result for result in results if result is not None]:
            digest = hashlib.sha256(repr([r is None for r in results]).encode())
            digest.update(b"".join(result.round(2).tobytes() for result in ran))
            group = groups.setdefault(digest.digest(), {"effect": effect(ran[0], trial)})
            group.setdefault("values", []).append(value)
    if not groups:  # The trial itself is broken, so show why.
        trial.run(filled(trial.config, spellings(trial.type)[0]), trial.uses[0])
    assert groups, trial.config
    names = {"family": trial.family, "owner": trial.owner, "type": trial.type.__name__}
    return names | {"file": trial.file, "config": trial.config, "runs": list(groups.values())}


def main(families):
    warnings.simplefilter("ignore")
    lines = (HERE / "requirements.txt").read_text().splitlines()
    packages = [line.partition("==")[0].partition("[")[0] for line in lines if "==" in line]
    heading = {
        "versions": {name: version(name) for name in ["torch", "pillow", *packages]},
        "spellings": {type.__name__: spellings(type) for type in OTHERS},
    }
    answers = HERE / "answers.jsonl"
    old = list(map(json.loads, answers.read_text().splitlines()[1:])) if families else []
    rows = [heading]
    for family, trials in TRIALS.items():
        if families and family not in families:
            rows += [row for row in old if row["family"] == family]
        else:
            rows += [record(trial._replace(family=family)) for trial in trials()]
    answers.write_text("".join(f"{json.dumps(row)}\n" for row in rows))


if __name__ == "__main__":
    main(sys.argv[1:])
