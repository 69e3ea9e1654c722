"""The families and the dialects, held to what the real frameworks did. See tests/frameworks."""

import json
import re
from collections import defaultdict

import pytest
from frameworks.configs import as_file, filled
from support import ANSWERS, DIALECTS, SPELLINGS

import layermodes
from layermodes import check, dialects
from layermodes._checker.families.tables import FAMILIES
from layermodes._dialect import spellings_of

EFFECTS = {
    "Nearest": "copies",
    "Bilinear": "blends",
    "Bicubic": "overshoots",
    "TF_SAME": "keeps the size",
    "ONNX_SAME_LOWER": "keeps the size",
    "TF_VALID": "changes the size",
}
NUMBERS = {"bilinear": 1}  # As albumentations has it.
_ON_TENSORFLOW = ["area", "AREA", "gaussian", "mitchellcubic"]
PASSED_THOUGH_REFUSED = {
    "UpSampling2D": _ON_TENSORFLOW,
    "Resizing": _ON_TENSORFLOW,
    "SeparableConv1D": ["causal", "CAUSAL"],  # Keras 2 takes it.
    **{f"Conv{rank}d": [None] for rank in (1, 2, 3)},  # What is not text is no mode to them.
}
TRIALS = [trial for trial in ANSWERS if trial["family"] in FAMILIES]


def reports(trial, folder):
    """For each spelling on trial, by its JSON: its finding, or else its valid values."""
    values = SPELLINGS[trial["type"]]
    if trial["file"].endswith(".onnx"):  # An attribute cannot be null.
        values = [value for value in values if value is not None]
    names = {}
    for number, value in enumerate(values):
        file = folder / f"{number}-{trial['file']}"
        file.write_bytes(as_file(trial["file"], filled(trial["config"], value)))
        names[str(file)] = json.dumps(value)
    report = check(names, verbose=True)
    modes = defaultdict(list)
    for valid in report.modes:
        if type(valid.mode).__name__ == trial["type"]:
            modes[names[valid.file]].append(valid.mode)
    findings = {names[finding.file]: finding for finding in report.findings}
    return [
        (value, findings.get(text), modes[text])
        for value, text in zip(values, names.values(), strict=True)
    ]


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: f"{trial['family']}-{trial['owner']}")
def test_a_family_passes_what_its_framework_runs(project, trial, tmp_path):
    runs = {json.dumps(value): run for run in trial["runs"] for value in run["values"]}
    for value, finding, modes in reports(trial, tmp_path):
        run = runs.get(json.dumps(value))
        if run is None and finding is None and value == "2":
            assert "class_path" in trial["config"]["it"]  # Lightning converts it for some versions.
        elif run is None and finding is None:
            assert value in PASSED_THOUGH_REFUSED.get(trial["owner"], [])
        elif run is None:
            assert (finding.code, "silently" in finding.message) == ("invalid_mode", False), value
        elif finding:
            used = re.search(r'silently use "?(\w+)', finding.message)
            assert used, f"a false alarm: {finding.message}"
            same = runs.get(json.dumps(used[1])) or runs[json.dumps(NUMBERS[used[1]])]
            # Of transformers' two backends, one refuses what the other silently replaces.
            is_partly_same = trial["family"] == "transformers" and same["effect"] == run["effect"]
            assert same is run or is_partly_same, value
        else:
            assert value not in ("bilnear", "smae"), "it runs, but cannot mean what it says"
            for mode in modes:
                assert run["effect"] in (None, EFFECTS.get(mode.name, run["effect"])), value


@pytest.mark.parametrize(
    ("dialect", "families"),
    [
        ("TORCH", ["torch", "timm"]),
        ("KERAS", ["keras"]),
        ("ONNX", ["onnx"]),
        ("PILLOW", ["transformers"]),
        ("OPENCV", ["albumentations"]),
        ("COREML", ["coreml"]),
    ],
)
def test_each_spelling_of_a_dialect_runs_and_does_what_it_means(dialect, families):
    effects = defaultdict(set)
    for trial in ANSWERS:
        for run in trial["runs"] if trial["family"] in families else []:
            for value in run["values"]:
                effects[trial["type"], json.dumps(value)].add(run["effect"])
    for name in {name for name, _ in effects}:
        for mode, values in getattr(dialects, dialect).spellings(getattr(layermodes, name)).items():
            for value in values:
                assert (seen := effects.get((name, json.dumps(value)))), value
                assert mode.name not in EFFECTS or seen & {EFFECTS[mode.name], None}, value


def test_every_spelling_that_we_know_was_tried():
    for dialect in DIALECTS:
        for type, spelling in spellings_of(dialect).items():
            tried = SPELLINGS.get(type.__name__, [*spelling.members, *spelling.unsupported])
            assert all(value in tried for value in (*spelling.members, *spelling.unsupported))
