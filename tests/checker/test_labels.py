"""MONAI steps that blend a label map. test_answers.py holds their defaults to MONAI itself."""

import pytest

KEYS = "keys: [scan, organs]"
KEEPS = f"_target_: Spacingd, {KEYS}, mode: [bilinear, nearest]"
ZOOM = f"_target_: RandZoomd, {KEYS}"
ONE_HOT = "_target_: AsDiscreted"


@pytest.fixture
def steps(project):
    def steps(*texts, flags=()):
        project.write("a.yaml", "".join(f"- {{{text}}}\n" for text in texts))
        return project.check(*flags)

    return steps


def test_the_message_names_the_key_and_the_step_that_keeps_it_nearest(steps):
    finding = steps(KEEPS, ZOOM).finding
    assert (finding["message"], finding["hint"]) == (
        'MONAI RandZoomd blends the label "organs" with its default mode, area, '
        "but Spacingd at $[0] keeps it nearest",
        'write "mode": ["area", "nearest"]',
    )


@pytest.mark.parametrize(
    ("step", "at", "hint"),
    [
        (f"_target_: monai.transforms.RandRotateD, {KEYS}", "monai", '["bilinear", "nearest"]'),
        (f"{ZOOM}, mode: trilinear", "trilinear", '["trilinear", "nearest"]'),
        (f"{ZOOM}, mode: [bicubic, area]", "area", '["bicubic", "nearest"]'),
        (f"{ZOOM}, mode: [nearest, null]", "null", None),
        (f"_target_: RandAffined, {KEYS}, mode: 3", "3", '[3, "nearest"]'),
        ("_target_: Resized, keys: organs", "Resized", '["nearest"]'),
    ],
)
def test_a_step_that_blends_a_label(steps, step, at, hint):
    result = steps(KEEPS, step)
    assert result.places == [(2, step.index(at) + 4, "blended_label")]
    assert hint is None or result.finding["hint"] == f'write "mode": {hint}'


@pytest.mark.parametrize(
    "step",
    [
        f"{ZOOM}, mode: nearest",
        f"{ZOOM}, mode: [area, nearest-exact]",
        f"_target_: RandAffined, {KEYS}, mode: [1, 0]",
        "_target_: RandZoomd, keys: scan",
        f"{ZOOM}, _disabled_: true",
        f"{ZOOM}, _disabled_: '@off'",
        f"{ZOOM}, mode: '@modes'",
        f"{ZOOM}, mode: [area, '@label_mode']",
        f"{ZOOM}, mode: [area, area, nearest]",
        f"{ZOOM}, _partial_: true",
        "_target_: RandZoomd, keys: '@keys'",
        "_target_: RandZoomd, keys: [organs, [1]]",
        "_target_: RandZoomd",
        f"_target_: mylab.RandZoomd, {KEYS}",
    ],
)
def test_a_step_that_does_not_surely_blend_one(steps, step):
    assert steps(KEEPS, step).code == 0


def test_a_name_or_nearest_for_all_keys_makes_no_label(steps):
    assert steps("_target_: Spacingd, keys: [image, label], mode: bilinear").code == 0
    assert steps(f"_target_: Spacingd, {KEYS}, mode: nearest", ZOOM).code == 0


def test_the_first_step_with_both_kinds_of_mode_decides(steps):
    assert steps(ZOOM, KEEPS).finding["line"] == 1
    swapped = f"{ZOOM}, mode: [nearest, area]"
    assert '"organs"' in steps(KEEPS, swapped).finding["message"]
    assert '"scan"' in steps(swapped, KEEPS).finding["message"]


def test_a_step_is_one_finding_however_many_labels_it_blends(steps):
    keys = "keys: ['@image_key', '@label_key', edges]"
    keeps = f"_target_: Spacingd, {keys}, mode: [bilinear, nearest, nearest]"
    finding = steps(keeps, f"_target_: Rotated, {keys}").finding
    assert finding["hint"] == 'write "mode": ["bilinear", "nearest", "nearest"]'


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("keys: organs, to_onehot: 3", 0),
        (f"{KEYS}, to_onehot: [null, '@classes']", 0),
        (f"{KEYS}, to_onehot: [3, null]", 1),
        ("keys: scan, to_onehot: 3", 1),
        ("keys: organs, argmax: true", 1),
    ],
)
def test_a_label_that_was_made_one_hot_may_be_blended(steps, arguments, code):
    assert steps(KEEPS, f"{ONE_HOT}, {arguments}", ZOOM).code == code
    assert steps(KEEPS, ZOOM, f"{ONE_HOT}, {arguments}").code == 1


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (f"{ONE_HOT}, keys: organs, to_onehot: 3, _disabled_: true", 1),
        (f"{ONE_HOT}, keys: organs, to_onehot: 3, _disabled_: '@off'", 0),
        ("_target_: monai.transforms.ConvertToMultiChannelBasedOnBratsClassesD, keys: organs", 0),
        ("_target_: ConvertToMultiChannelBasedOnBratsClassesd, keys: other", 1),
    ],
)
def test_which_steps_make_channels(steps, step, code):
    assert steps(KEEPS, step, ZOOM).code == code


@pytest.mark.parametrize(("key", "lines"), [("postprocessing", [6]), ("Post", [6]), ("more", [])])
def test_post_processing_exempts_only_the_rest_of_its_own_list(project, key, lines):
    project.write(
        "a.yaml",
        f"pre: [{{{KEEPS}}}]\n{key}:\n  transforms:\n"
        f"  - {{{ONE_HOT}, keys: organs, to_onehot: 3}}\n"
        f"  - {{_target_: OneOf, transforms: [{{{ZOOM}}}]}}\n"
        f"validate: [{{{ZOOM}}}]",
    )
    assert [finding["line"] for finding in project.check().findings] == lines


@pytest.mark.parametrize(
    ("step", "more"),
    [
        ("Resized, align_corners: true", ' and "align_corners": [true, null]'),
        ("RandZoomd, align_corners: [false, false]", ' and "align_corners": [false, null]'),
        ("Zoomd, align_corners: [true, null]", ""),
        ("Zoomd, align_corners: null", ""),
        ("Spacingd, align_corners: true", ""),
    ],
)
def test_the_hint_keeps_align_corners_from_nearest(steps, step, more):
    finding = steps(KEEPS, f"_target_: {step}, {KEYS}, mode: bilinear").finding
    assert finding["hint"] == f'write "mode": ["bilinear", "nearest"]{more}'


def test_each_document_has_its_own_labels(project):
    project.write("a.yaml", f"{{{KEEPS}}}\n---\n{{{ZOOM}}}")
    assert project.check().code == 0


def test_earlier_in_a_python_config_is_earlier_in_its_text(project):
    keys = "keys=['scan', 'organs']"
    keeps = f"a = dict(_target_='Spacingd', {keys}, mode=['bilinear', 'nearest'])"
    one_hot = f"b = dict(_target_='AsDiscreted', {keys}, to_onehot=3)"
    zoom = f"c = dict(_target_='RandZoomd', {keys})"
    for lines, code in (([keeps, one_hot, zoom], 0), ([keeps, zoom, one_hot], 1)):
        project.write("a.py", "\n".join(lines))
        assert project.check().code == code


def test_comments_ignore_and_families(project, steps):
    assert steps(KEEPS, ZOOM, flags=["--ignore=blended_label"]).code == 0
    project.write("a.yaml", f"- {{{KEEPS}}}\n- {{{ZOOM}}}  # layermodes: ignore")
    assert project.check().code == 0
    project.write("pyproject.toml", '[tool.layermodes]\nfamilies = ["torch"]')
    assert steps(KEEPS, ZOOM, "mode: bicubic").code == 0


def test_a_warp_has_no_default_for_only_or_same(steps):
    flags = ["--only=Nearest,area", "--same", "$[1:]", "$[3]"]
    result = steps(
        KEEPS.replace("bilinear", "area").replace("Spacing", "Resize"),
        ZOOM,
        f"_target_: Rotated, {KEYS}",
        "resize: area",
        flags=flags,
    )
    assert ([code for *_, code in result.places], result.report["compared"]) == (
        ["blended_label"] * 2,
        1,
    )
