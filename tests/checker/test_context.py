"""The rest of a step, or later code, may keep a mode from being the one that runs."""

import pytest

ONLY = "--only=Nearest"
PARTS = ("--same", "$.a", "$.b")
SPACING = "_target_: Spacingd, mode: bilinear"
ALBU = "_target_: albumentations.Resize, interpolation: 2"
STEPS = "b = dict(resize='nearest')\na = [dict(type='Resize', interpolation='bicubic')]\n"


def exit_codes(project):
    """Those under `only`, and under `same`: 0 if left out, 1 if used, 2 if it cannot be told."""
    return project.check(ONLY).code, project.check(*PARTS).code


@pytest.mark.parametrize(
    ("step", "codes"),
    [
        (f"{{{SPACING}, _disabled_: true}}", (0, 0)),
        (f"{{{SPACING}, _disabled_: ' True'}}", (0, 0)),
        (f"{{{SPACING}, _disabled_: false}}", (1, 1)),
        (f"{{{SPACING}, _disabled_: 'false'}}", (1, 1)),
        (f"{{{SPACING}, _disabled_: '$not @on'}}", (0, 2)),
        (f"{{_target_: Compose, _disabled_: true, transforms: [{{{SPACING}}}]}}", (0, 0)),
        ("{_target_: mylab.Resize, mode: bicubic, _disabled_: true}", (0, 0)),
        ("{mode: bicubic, _disabled_: true}", (1, 1)),
        (f"{{{ALBU}, area_for_downscale: image}}", (0, 2)),
        (f"{{{ALBU}, area_for_downscale: null}}", (1, 1)),
    ],
)
def test_a_step_that_is_off_or_may_be(project, step, codes):
    project.write("a.yaml", f"a: [{{resize: nearest}}, {step}]\nb: {{resize: nearest}}")
    assert exit_codes(project) == codes


@pytest.mark.parametrize(("switch", "code"), [("false", 0), ('"${on}"', 0), ("true", 1)])
def test_a_preprocessor_that_does_not_resize(project, switch, code):
    project.write("preprocessor_config.json", f'{{"do_resize": {switch}, "resample": 3}}')
    assert project.check(ONLY).code == code


def test_a_mode_that_is_not_used_must_still_be_valid(project):
    project.write("preprocessor_config.json", '{"do_resize": false, "resample": 9}')
    project.write("a.yaml", "{_target_: Spacingd, mode: x, _disabled_: true}")
    assert [found["code"] for found in project.check().findings] == ["invalid_mode"] * 2


@pytest.mark.parametrize(
    ("code", "codes"),
    [
        ("for step in a:\n    step['interpolation'] = mode", (0, 2)),
        ("for i, step in enumerate(a):\n    if i:\n        step.update(more)", (0, 2)),
        ("for steps in (a, c):\n    for step in steps:\n        step[key] = 1", (0, 2)),
        ("[step.update(more) for steps in [a] for step in steps]", (0, 2)),
        ("for step in a:\n    print(step)\nfor step in c:\n    step[key] = 1", (1, 1)),
        ("c = Compose(a)", (1, 1)),
    ],
)
def test_a_loop_that_changes_its_items(project, code, codes):
    project.write("a.py", STEPS + code)
    assert exit_codes(project) == codes


def test_a_name_that_later_code_may_change_keeps_its_side_from_being_told(project):
    project.write("a.py", f"{STEPS}c = dict(a=[dict(resize='area')], b=b)\nc['a'][0]['x'] = 1")
    assert "cannot be told" in project.check("--same", "$.c", "$.b").err
