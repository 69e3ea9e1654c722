"""Runs real frameworks on every spelling that we know, and writes their answers.

Usage: python tests/frameworks/record.py FAMILY ...

Each family needs only its own framework, and gets a file in `answers`. The first line has the
versions that ran, and the `spellings` that were tried. Each other line is one trial: a config with
a slot for the value. Its `runs` group the values that ran by their output, so two values are in one
group if the framework does the same for both. Every other spelling was refused.
"""

import hashlib
import json
import random
import re
import sys
import warnings
from importlib.metadata import packages_distributions, version
from pathlib import Path

import numpy
from configs import LEFT_OUT, filled
from trials import HIGH, LOW, TRIALS

from layermodes import InterpolateModeDescription, MLCPoolingType, MPSGraphPaddingStyle, dialects
from layermodes._types.dialect import spellings_of

HERE = Path(__file__).parent
OTHERS = {
    InterpolateModeDescription: [
        *("bilnear", "", "2", "BILINEAR", "BICUBIC", "NEAREST_EXACT", "BOX", "HAMMING", "LANCZOS"),
        *("nearest_exact", "AREA", "RANDOM", "LANCZOS4", "cv2.INTER_LINEAR"),
        *(-1, 8, 2.5, None, ["nearest"], LEFT_OUT),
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
        random.seed(0)
        numpy.random.seed(0)
        if torch := sys.modules.get("torch"):
            torch.manual_seed(0)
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
    names = {"class": trial.name, "type": trial.type.__name__}
    return names | {"file": trial.file, "config": trial.config, "runs": list(groups.values())}


def versions():
    """Return the version of each listed package that has been imported."""
    listed = re.findall(r"^[\w-]+", (HERE / "requirements.txt").read_text(), re.MULTILINE)
    providers = packages_distributions()
    imported = {name.lower() for module in sys.modules for name in providers.get(module, [])}
    return {name: version(name) for name in listed if name in imported}


def main(families):
    if not families or not set(families) <= TRIALS.keys():
        sys.exit(f"Name one or more of these: {' '.join(TRIALS)}")
    warnings.simplefilter("ignore")
    for family in families:
        rows = list(map(record, TRIALS[family]()))
        tried = {type.__name__: spellings(type) for type in OTHERS}
        tried = {row["type"]: tried[row["type"]] for row in rows}
        rows.insert(0, {"versions": versions(), "spellings": tried})
        text = "".join(f"{json.dumps(row)}\n" for row in rows)
        (HERE / "answers" / f"{family}.jsonl").write_text(text)


if __name__ == "__main__":
    main(sys.argv[1:])
