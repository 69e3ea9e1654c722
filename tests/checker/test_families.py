"""A check with no rules. What each class accepts is in test_answers.py."""

import json
import shlex

import pytest

UPSAMPLE = "{_target_: torch.nn.Upsample, mode: %s}"
RULE = """[[tool.layermodes.rules]]
files = ["a.yaml"]
at = "a.mode"
type = "interpolation"
dialect = "torch"
allow = ["mine"]
"""


@pytest.fixture
def check(project):
    def check(text, *arguments, name="a.yaml"):
        project.write(name, text)
        return project.check(name, *arguments)

    return check


def counts(result):
    return [result.code, *(result.report[key] for key in ("values", "skipped", "unrecognized"))]


@pytest.mark.parametrize(
    ("name", "text", "message", "meant"),
    [
        (
            "a.yaml",
            "{_target_: torchvision.transforms.RandomAffine, interpolation: 1}",
            "torchvision.transforms.RandomAffine accepts 0 (Nearest), 2 (Bilinear) or 3 (Bicubic), "
            "found 1 (Lanczos)",
            None,
        ),
        (
            "a.yaml",
            "{_target_: albumentations.Rotate, interpolation: 3}",
            "found 3 (Area), for which it would silently use bilinear",
            None,
        ),
        ("preprocessor_config.json", '{"resample": "LANCZOS"}', "may silently", '"lanczos"'),
        (
            "processor_config.json",
            '{"image_processor": {"resample": 3.0}}',
            "silently",
            "3 (Bicubic)",
        ),
        ("a.yaml", "- Resize: {interp: cv2.INTER_CUBIC}", "Paddle Resize accepts", "2 (Bicubic)"),
        ("a.yaml", "Preprocess: [{type: Resize, interp: '2'}]", "Paddle Resize", "2 (Bicubic)"),
        ("a.yaml", "- ResizeImage: {backend: pil, interpolation: area}", 'backend "pil"', None),
        ("a.yaml", "- TimmAutoAugment: {interpolation: nearest}", "silently use bilinear", None),
        ("a.yaml", UPSAMPLE % "nearest_exact", "torch.nn.Upsample accepts", '"nearest-exact"'),
        ("a.yaml", "{_target_: RandZoomD, mode: [area, nearst]}", "MONAI RandZoomD", '"nearest"'),
        ("a.toml", '_target_ = "torch.nn.Conv2d"\npadding = "SAME"', "Conv2d accepts", '"same"'),
        ("a.yaml", "head: [[-1, 1, nn.Upsample, [[4, 4], None, cubic]]]", "YOLO", '"bicubic"'),
        (
            "a.py",
            "n = dict(type='mmdet.FPN', upsample_cfg={'mode': 'linear'})",
            "FPN",
            '"bilinear"',
        ),
        ("a.json", '{"Layers": [{"PoolingType": "avg"}]}', "TensorRT accepts", '"AVERAGE"'),
        ("a.json", '{"Layers": [{"LayerType": "Scale", "Mode": 1}]}', "TensorRT Scale", None),
    ],
)
def test_a_message_names_the_reader(check, name, text, message, meant):
    finding = check(text, name=name).finding
    assert finding["code"] == "invalid_mode"
    assert message in finding["message"]
    assert finding["hint"] == (meant and f"did you mean {meant}?")


@pytest.mark.parametrize("value", ["'${a}'", "'???'", "'@a'", "{{ a }}", "{_target_: pick}"])
def test_what_the_file_leaves_open_is_passed_over(check, value):
    assert counts(check(UPSAMPLE % value)) == [0, 0, 1, 0]


@pytest.mark.parametrize("value", ["!ENV MODE", "!!python/name:cv2.INTER_LINEAR ''", "&m !Own 9"])
def test_a_value_with_an_unknown_tag_is_passed_over_but_not_by_a_rule(check, value):
    assert counts(check(UPSAMPLE % value)) == [0, 0, 1, 0]
    assert check(UPSAMPLE % value, "--at=mode=interpolation:torch").code == 1
    assert check(UPSAMPLE % "!!str x").code == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "{_target_: keras.layers.Conv2D, padding: %s}"),
        ("a.yaml", "{class_path: keras.layers.MaxPool2D, init_args: {padding: %s}}"),
        ("a.yaml", "{_target_: ppdet.data.transform.Resize, interp: %s}"),
        ("a.yaml", "{_target_: mmcv.transforms.Resize, interpolation: %s}"),
        ("a.yaml", "{__class_fullname__: albumentations.augmentations.Rotate, interpolation: %s}"),
        ("a.py", "a = dict(type='Albu', transforms=[dict(type='Rotate', interpolation='%s')])"),
        ("processor_config.json", '{"video_processor": {"resample": "%s"}}'),
    ],
)
def test_each_class_works_in_each_notation_that_can_name_it(check, name, text):
    assert check(text % "x", name=name).finding["code"] == "invalid_mode"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Transforms: [{Resize: {interp: LINEAR}}]", 0),
        ("Transforms: [{Resize: {interp: 1}}]", 1),
        ("sample_transforms: [{Resize: {interp: LINEAR}}]", 1),
        ("Preprocess: [{type: Resize, interp: LINEAR}, {type: Resize, interp: 1}]", 0),
        ("ops: [{ResizeImage: {interpolation: LINEAR}}]", 0),
        ("ops: [{RandCropImage: {interpolation: LINEAR}}]", 1),
    ],
)
def test_paddlex_has_names_of_its_own(check, text, code):
    result = check(text)
    assert (result.code, result.report["unrecognized"]) == (code, 0)


def test_only_needs_one_of_the_possible_readers(check):
    step = "- ResizeImage: {interpolation: 2, backend: '${b}'}"  # Bilinear or Bicubic.
    codes = [check(step, f"--only={mode}").code for mode in ("Bilinear", "Bicubic", "Nearest")]
    assert codes == [0, 0, 1]


def test_each_claims_its_list(project):
    project.write("a.yaml", "a: {_target_: torch.nn.Upsample, mode: [nearest]}")
    project.write("pyproject.toml", f"[tool.layermodes]\nfamilies = true\n{RULE}each = true")
    assert counts(project.check()) == [0, 1, 0, 0]


@pytest.mark.parametrize("backend", ["backend=pick()", "**common"])
def test_a_backend_that_is_not_shown_may_be_any(check, backend):
    steps = (f"dict(type='Resize', interpolation={v!r}, {backend})" for v in ("box", "area", "x"))
    assert check(f"a = [{', '.join(steps)}]", name="a.py").finding["path"] == "$.a[2].interpolation"


def test_a_number_means_what_its_backend_says(check):
    step = "- ResizeImage: {interpolation: 2, backend: %s}\n"
    result = check("".join(step % backend for backend in ("cv2", "PIL", "'${b}'")), "-v")
    assert [entry["mode"] for entry in result.report["modes"]] == ["Bicubic", "Bilinear", None]


def test_an_alias_is_judged_once_by_each_reader(check):
    text = "interp: &m linear\nup: [%s]\nhead: [[-1, 1, nn.Upsample, [None, 2, *m]]]"
    result = check(text % ", ".join([UPSAMPLE % "*m"] * 2))
    assert (counts(result), result.places) == ([1, 2, 0, 0], [(1, 12, "invalid_mode")])


@pytest.mark.parametrize("pair", ["mode:bilnear", "mode\xa0: bilnear"])
def test_a_hidden_key_is_seen(check, pair):
    assert check(f"{{_target_: torch.nn.Upsample, {pair}}}").finding["code"] == "stray_character"


@pytest.mark.parametrize("value", ["bilnear", "Nearset", "bicubicc", "bi-linear", "bicubik"])
def test_an_unknown_owners_typo_is_a_finding(check, value):
    assert check(f"interp: {value}").finding["hint"].startswith("did you mean")


@pytest.mark.parametrize("value", ["cosine", "3", "{a: 1}", "[bilinear]"])
def test_an_unknown_owners_other_values_are_counted(check, value):
    result = check(f"interpolation: {value}", "-v")
    assert counts(result) == [0, 0, 0, 1]
    assert "a.yaml:1:16: $.interpolation" in result.err


def test_only(check):
    text = "".join(f"- Resize: {{interp: {value}}}\n" for value in (1, 2, 4, "null"))
    result = check(text + "- {_target_: torch.nn.Conv2d, padding: same}", "--only=Bilinear")
    assert result.places == [(2, 20, "excluded_mode"), (3, 20, "excluded_mode")]
    assert "4 (Lanczos4)" in result.findings[1]["message"]
    assert {finding["hint"] for finding in result.findings} == {None}


def test_a_key_repeats_only_on_the_way_to_a_mode(check):
    text = f"n: 1\nn: 2\nup: 1\nup: {UPSAMPLE % 'area, mode: area, k: 1, k: 2'}"
    assert [place[:2] for place in check(text).places] == [(4, 1), (4, 47)]


def test_the_summary(project):
    project.write("a.yaml", f"- {UPSAMPLE % 'area'}\n- Resize: {{interp: $a}}\n- interp: 1")
    project.write("b.yaml", "epochs: 3")
    summary, unrecognized = project.run("check").out.splitlines()
    assert summary == (
        "Checked 1 value in 1 file: no findings. Families: paddle, torch. Passed over 1 value."
    )
    assert unrecognized.startswith("Left 1 unrecognized value (-v lists them).")
    assert "--at" in unrecognized


def test_nothing_recognized_is_no_pass(project):
    project.write("a.yaml", "interp: 1")
    result = project.run("check", "-v")
    assert (result.code, result.out) == (2, "")
    assert "a.yaml:1:9" in result.err
    assert ["--at" in line for line in result.err.splitlines()] == [False, False, True]


def test_the_advice_for_bare_numbers_is_a_command_that_passes(project):
    project.write("my crops.yaml", "- {name: Crop, interpolation: 3}")
    project.write("ramp.yaml", "- {interpolation: 2}\n- {interpolation: cosine}")
    project.write("steps.py", "steps = [dict(interpolation=2)] * 2")
    advice = project.run("check").err.splitlines()[-1]
    assert "\"interpolation\" Pillow's or OpenCV's?" in advice
    program, *arguments = shlex.split(advice.rpartition(": ")[2])
    result = project.run(*arguments)
    assert (program, result.out) == ("layermodes", "Checked 1 value in 1 file: no findings.\n")


def test_the_advice_guesses_no_dialect_for_text(project):
    project.write("a.yaml", "interpolation: cosine")
    assert "interpolation:" not in project.run("check").err


@pytest.mark.parametrize(
    ("families", "paths"),
    [(None, []), ("true", ["$.b.mode", "$[0].Resize.interp"]), ('["torch"]', ["$.b.mode"])],
)
def test_beside_rules_families_run_if_asked_and_leave_the_rules_values(project, families, paths):
    project.write("a.yaml", f"a: {UPSAMPLE % 'mine'}\nb: {UPSAMPLE % 'x'}")
    project.write("b.json", json.dumps([{"Resize": {"interp": 9}}]))
    project.write(
        "pyproject.toml", f"[tool.layermodes]\nfamilies = {families}\n" * bool(families) + RULE
    )
    assert [finding["path"] for finding in project.check().findings] == paths


def test_a_models_documents_are_its_own(project):
    project.write("a.yaml", UPSAMPLE % "x")
    rule = '[[tool.layermodes.rules]]\nfiles = ["a.yaml"]\nmodel = "builtins:dict"'
    project.write("pyproject.toml", f"[tool.layermodes]\nfamilies = true\n{rule}")
    assert counts(project.check()) == [0, 1, 0, 0]
