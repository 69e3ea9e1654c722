"""`--strict`, which also reports pairs that were not compared, and backends that differ."""

import pytest

from layermodes import check

PARTS = ("--same", "$.a", "$.b")
BICUBIC = "{mode: bicubic}"
PILLOW = "ResizeImage: {interpolation: bicubic, backend: PIL}"
OPENCV = "ResizeImage: {interpolation: bicubic}"


@pytest.fixture
def strict(project):
    project.write("agrees.yaml", f"a: {BICUBIC}\nb: {BICUBIC}")

    def strict(text, *flags, name="x.yaml"):
        project.write(name, text)
        assert project.check(*PARTS, *flags).code == 0
        return project.check(*PARTS, "--strict", *flags)

    return strict


@pytest.mark.parametrize(
    ("second", "place", "words"),
    [
        ("{interpolation: 2}", (2, 20), "2 is a number whose reader is unknown; add a rule"),
        ("{interpolation: Random}", (2, 20), "another mode each time; write one mode"),
        ("[ResizeImage: {backend: pil}]", (2, 5), "is unknown; write the mode"),
        ("[Resize: {interp: $x}]", (2, 22), 'does not show which mode "$x" is'),
        ("{}", (1, 1), "$.b has no mode"),
        ("[", (1, 1), "x.yaml was not read: invalid YAML"),
    ],
)
def test_a_pair_that_was_not_compared(project, strict, second, place, words):
    result = strict(f"a: {BICUBIC}\nb: {second}")
    assert result.places == [(*place, "not_compared")]
    assert words in result.finding["message"]
    assert result.finding["message"] in project.run("check", *PARTS, "-v").out


def test_a_mode_that_cannot_be_told_comes_before_a_side_with_none(strict):
    assert strict("a: {}\nb: {interp: 2}").places == [(2, 13, "not_compared")]


@pytest.mark.parametrize("present", ["train.yaml", "serve.yaml"])
def test_a_missing_file_is_reported_at_its_partner(project, present):
    project.write(present, BICUBIC)
    result = project.check("--same", "train.yaml", "serve.yaml", "--strict")
    assert (result.files, result.places) == ([present], [(1, 1, "not_compared")])


@pytest.mark.parametrize(
    ("first", "second", "column", "words"),
    [
        (PILLOW, OPENCV, 34, "$.b has the backend OpenCV, but $.a has the backend Pillow at"),
        (OPENCV, f"{OPENCV}, {PILLOW}", 73, "$.b has the backend Pillow, but $.a has"),
        (f"{OPENCV}, {PILLOW}", OPENCV, 34, "but $.a also has the backend Pillow"),
    ],
)
def test_backends_that_differ(strict, first, second, column, words):
    result = strict(f"a: [{first}]\nb: [{second}]")
    assert result.places == [(2, column, "different_backend")]
    assert words in result.finding["message"]


@pytest.mark.parametrize(
    "second",
    [
        PILLOW.replace("PIL", "pil"),
        PILLOW.replace("PIL", "'${backend}'"),
        PILLOW.replace("PIL", "null"),
        BICUBIC,
        f"{OPENCV}, {BICUBIC}",
    ],
)
def test_a_backend_that_is_the_same_or_unknown(strict, second):
    assert strict(f"a: [{PILLOW}]\nb: [{second}]").code == 0


@pytest.mark.parametrize(
    ("arguments", "code"),
    [("", 1), ("backend='cv2'", 1), ("backend='pillow'", 0), ("interpolation='bilinear', **k", 0)],
)
def test_the_backends_of_openmmlab(strict, arguments, code):
    text = f"a = [dict(type='Resize', backend='pillow')]\nb = [dict(type='Resize', {arguments})]"
    assert strict(text, name="x.py").code == code


def test_modes_that_differ_are_the_only_finding(project):
    project.write("a.yaml", f"a: [{PILLOW}]\nb: [ResizeImage: {{}}]")
    assert project.check(*PARTS, "--strict").finding["code"] == "different_mode"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"a: {BICUBIC}\nb: {{interp: 2}}", "not_compared"),
        (f"a: {BICUBIC}", "not_compared"),
        (f"a: [{PILLOW}]\nb: [{OPENCV}]", "different_backend"),
    ],
)
def test_comments_and_ignore(strict, text, code):
    for result in (strict(f"{text}  # layermodes: ignore"), strict(text, f"--ignore={code}")):
        assert (result.code, "Ignored 1 finding" in result.err) == (0, True)


def test_the_setting_and_the_argument(project, strict):
    strict(f"a: {BICUBIC}")
    assert [found.code for found in check(same=[PARTS[1:]], strict=True).findings] == [
        "not_compared"
    ]
    project.write("pyproject.toml", "[tool.layermodes]\nstrict = true")
    assert project.check(*PARTS).finding["code"] == "not_compared"


def test_the_flag_with_no_pair_says_that_it_does_nothing(project, strict):
    assert "no pair was given" in project.check("--strict").err


def test_a_side_that_is_not_in_the_file_is_called_missing(strict):
    assert strict(f"a: {BICUBIC}").finding["message"].endswith("$.b is missing; add it")


@pytest.mark.parametrize("side", ["", "b: {size: 8}"])
@pytest.mark.parametrize("key", ["_base_", "_BASE_", "defaults"])
def test_a_side_that_is_left_to_another_file_is_not_followed(strict, key, side):
    message = strict(f"{key}: [base.yaml]\na: {BICUBIC}\n{side}").finding["message"]
    assert f"{key} is not followed" in message
    assert "add " not in message
