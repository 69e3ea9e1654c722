"""The families and the dialects, held to what the real frameworks did. See tests/frameworks."""

import json
import re
from collections import defaultdict
from itertools import product

import pytest
from frameworks.configs import LEFT_OUT, as_file, filled
from frameworks.evidence import ROWS, TRIALS, not_run, on_trial
from support import ANSWERS, DIALECTS

import layermodes
from layermodes import check, dialects
from layermodes._checker.families.tables import onnx, openmmlab, paddle, tensorrt, torchvision
from layermodes._checker.families.tables.row import UNKNOWN
from layermodes._types.dialect import spellings_of

EFFECTS = {
    "Nearest": "copies",
    "Bilinear": "blends",
    "Bicubic": "overshoots",
    "TF_SAME": "keeps the size",
    "ONNX_SAME_LOWER": "keeps the size",
    "TF_VALID": "changes the size",
}
NUMBERS = {"bilinear": 1}  # As albumentations has it.
each_trial = pytest.mark.parametrize("trial", TRIALS, ids=lambda t: f"{t['family']}-{t['class']}")


def is_only_read(table, row, name, value):
    """Tell whether a value comes from a source or a specification, and not from a recorded run."""
    if table in (tensorrt.LAYERS, paddle.X, paddle.EXPORTED):
        return True
    if table is onnx.OPERATORS:  # onnxruntime has no opset below 7.
        return row.argument == "op_type" or (name == "Upsample" and bool(row.when))
    if table is torchvision.V2:  # Lightning makes a member of a name with 0.15 to 0.27.
        return str(value).isupper()
    if table is openmmlab.REGISTRY:
        return name == "FPN"
    if table.family == "keras" and row.argument == "interpolation":  # These need TensorFlow.
        return value in ("area", "gaussian", "mitchellcubic")
    if name == "ResizeImage":  # PaddleX 3 reads these.
        return value in ("LINEAR", "CUBIC", "LANCZOS4")
    if (name, value) == ("SeparableConv1D", "causal"):  # Keras 2 takes it.
        return True
    # TensorFlow.js, albumentations 1.3 and transformers 4.25 take null.
    return value is None and table.family in ("keras", "albumentations", "transformers")


def is_read_so_by_another_version(trial, row, value):
    """Tell whether a spelling that the recorded version refuses is converted by an older one."""
    if value == "2":  # MONAI 1.3, albumentations 1.3, and Lightning with torchvision 0.27.
        return trial["family"] in ("monai", "albumentations") or ".v2." in str(trial["config"])
    return trial["class"] == "Resizing" and str(value).lower() in row.accepts  # Keras 2.


@pytest.mark.parametrize(
    ("table", "row"), ROWS, ids=[f"{t.title} {r.classes[:20]}" for t, r in ROWS]
)
def test_each_value_of_each_class_was_run_or_is_known_as_read(table, row):
    for name, values in not_run(table, row).items():
        assert [value for value in values if not is_only_read(table, row, name, value)] == [], name


def reports(trial, folder):
    """Return each spelling on trial with its finding, if any, and its modes."""
    values = [value for value in trial["spellings"] if value != LEFT_OUT]
    if trial["file"].endswith(".onnx"):  # An attribute cannot be null.
        values.remove(None)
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


@each_trial
def test_a_family_passes_what_its_framework_runs(project, trial, tmp_path):
    runs = {json.dumps(value): run for run in trial["runs"] for value in run["values"]}
    argument = on_trial(trial)
    table, row = argument.table, argument.rows[0]
    for value, finding, modes in reports(trial, tmp_path):
        run = runs.get(json.dumps(value))
        if run is None and finding is None:
            assert (
                (row.text_only and not isinstance(value, str))
                or is_only_read(table, row, trial["class"], row.as_read(value))
                or is_read_so_by_another_version(trial, row, value)
            ), value
        elif run is None:
            assert (finding.code, "silently" in finding.message) == ("invalid_mode", False), value
        elif finding and trial["class"] == "TimmAutoAugment" and not value:
            assert run is runs['"random"']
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


@each_trial
def test_a_number_means_what_a_name_with_the_same_output_does(trial):
    row = on_trial(trial).rows[0]
    for run in trial["runs"]:
        accepted = [value for value in run["values"] if row.is_accepted(value)]
        meanings = {value: str(row.accepts[row.as_read(value)]).lower() for value in accepted}
        names = {meaning for value, meaning in meanings.items() if isinstance(value, str)}
        names |= {"nearest"} if "nearest-exact" in names else set()  # MONAI's order 0.
        for number in (value for value in accepted if type(value) is int):
            assert names <= {meanings[number]} or meanings[number].removesuffix("4") in names, (
                number
            )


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
    for trial in ANSWERS:
        for dialect in DIALECTS:
            if spelling := spellings_of(dialect).get(getattr(layermodes, trial["type"])):
                known = (*spelling.members, *spelling.unsupported)
                assert all(value in trial["spellings"] for value in known)


@each_trial
def test_a_default_is_what_the_class_does_with_no_mode_or_with_null(project, trial):
    row = on_trial(trial).rows[0]
    for run, value in product(trial["runs"], [LEFT_OUT, None] if row.default else []):
        if value in run["values"]:
            project.write(trial["file"], as_file(trial["file"], filled(trial["config"], value)))
            inferred = check(trial["file"], verbose=True).inferred
            meanings = {row.accepts[row.as_read(v)] for v in run["values"] if row.is_accepted(v)}
            if row.default == UNKNOWN or (trial["family"] == "transformers" and value is None):
                assert inferred == []
            else:
                [entry] = [entry for entry in inferred if entry.known_by == "default"]
                assert (entry.mode or row.default) in meanings - {None}


def test_each_class_with_a_default_was_run_with_no_mode():
    trials = [t for t in TRIALS if any(LEFT_OUT in run["values"] for run in t["runs"])]
    ran = {(a.table, a.call.name.rpartition(".")[2]) for a in map(on_trial, trials)}
    known = [(table, row) for table, row in ROWS if row.default not in (None, UNKNOWN)]
    assert {(table, name) for table, row in known for name in row.classes.split() or [""]} <= ran


@pytest.mark.parametrize(
    "trial", [t for t in TRIALS if on_trial(t).rows[0].lists], ids=lambda trial: trial["class"]
)
def test_a_label_is_blended_if_monai_makes_values_that_were_not_there(project, trial):
    row = on_trial(trial).rows[0]
    keeps = {"_target_": "Spacingd", "keys": ["scan", "image"], "mode": ["bilinear", "nearest"]}
    [default] = [run for run in trial["runs"] if LEFT_OUT in run["values"]]
    for run in trial["runs"]:
        for value in (v for v in run["values"] if v == LEFT_OUT or row.is_accepted(v)):
            project.write("a.json", json.dumps([keeps, filled(trial["config"], value)]))
            assert len(check().findings) == (run["effect"] != "copies"), value
            if value == LEFT_OUT:
                assert re.search(r"default mode, (\w+)", str(check()))[1] in default["values"]
