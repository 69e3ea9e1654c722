import json

import pytest


def test_reports_every_finding_in_every_file(project):
    project.write("a.json", '{"layers": [{"scale": "kChannel"},\n {"scale": 1}]}')
    project.write("broken.json", '{"layers": ')
    project.write("b.json", '{"layers": [{"scale": {"kCHANNEL": null}}]}')
    result = project.check("a.json", "--at", "layers[*].scale=scale", "broken.json", "b.json")
    assert (result.code, result.report["files"], result.report["values"]) == (1, 3, 3)
    assert [(found["file"], found["path"], found["code"]) for found in result.findings] == [
        ("a.json", "$.layers[0].scale", "invalid_mode"),
        ("a.json", "$.layers[1].scale", "invalid_mode"),
        ("broken.json", "$", "syntax_error"),
    ]


@pytest.mark.parametrize(
    ("rule", "value", "code", "words"),
    [
        ("pooling", 0, "not_a_mode", "1 (Max), 2 (Average) or 3 (L2Norm), found 0"),
        ("pooling", 4, "not_a_mode", "4 (Count), which is an end marker"),
        ("padding", 99, "not_a_mode", "99, which has no name"),
        ("padding", -1, "invalid_mode", "found -1"),
        ("padding", True, "invalid_mode", "found true"),
        ("padding", None, "invalid_mode", "found null"),
        ("padding:keras", [[0, 1]], "invalid_mode", "found a list"),
        ("interpolation:torch", "area", "unsupported_mode", '"area" is valid in torch'),
        ("interpolation:opencv", 3, "unsupported_mode", "3 is valid in opencv"),
    ],
)
def test_wrong_value(project, rule, value, code, words):
    finding = project.check_file("a.json", json.dumps({"mode": value}), f"mode={rule}").finding
    assert (finding["code"], finding["hint"]) == (code, None)
    assert words in finding["message"]


@pytest.mark.parametrize(
    "path", ["$.a[0].b", "a[0].b", "['a'][0].b", "..b", "a[?@.k=='x=y'].b", "a[0]['b','b']"]
)
def test_ways_to_write_a_path(project, path):
    result = project.check_file("a.json", '{"a": [{"k": "x=y", "b": 1}]}', f"{path}=pooling")
    assert (result.code, result.report["values"]) == (0, 1)


@pytest.mark.parametrize(
    ("text", "path", "place", "hint"),
    [
        ("x: 1\ninterpolaton: Bicubic", "interpolation", (2, 1), '"interpolaton"'),
        ("a:\n  - Mode: Bicubic", "$..mode", (2, 5), '"Mode"'),
        ("model: {depth: 3}", "$..mode", (1, 1), None),
        ("cfg: {mode: train}", "mode", (1, 1), None),
        ("size: 3", "interpolation", (1, 1), None),
        ("# nothing yet\n---\n", "$", (1, 1), None),
    ],
)
def test_a_rule_that_matches_nothing_is_a_finding(project, text, path, place, hint):
    result = project.check_file("a.yaml", text, f"{path}=interpolation")
    assert result.places == [(*place, "no_match")]
    assert hint in result.finding["hint"] if hint else result.finding["hint"] is None


@pytest.mark.parametrize(
    ("line", "character"),
    [
        ("b:\n\xa0\xa0mode: Bicubc", "U+00A0 NO-BREAK SPACE"),
        ("b: {mode\u200b: Bicubc}", "U+200B ZERO WIDTH SPACE"),
        ("b:\n- mode:\xa0Bicubc", "U+00A0 NO-BREAK SPACE"),
        ("b:\n- mode\uff1aBicubc", "U+FF1A FULLWIDTH COLON"),
        ("b: {\u201cmode\u201d: Bicubc}", "U+201C LEFT DOUBLE QUOTATION MARK"),
    ],
)
def test_a_pasted_character_cannot_hide_a_value(project, line, character):
    finding = project.check_file("a.yaml", f"mode: Nearest\n{line}\n").finding
    assert character in finding["message"]


def test_pasted_characters_elsewhere_are_no_concern(project):
    text = "mode: Nearest\nnote: 'mode:\xa0b'\nother\xa0key: \u201cmode\u201d"
    assert project.check_file("a.yaml", text).code == 0


@pytest.mark.parametrize(
    "text",
    [
        "b:\n  mode:Bicubc",
        "b:\n  mode:anything",
        "b:\n  size:3\n  mode:Bicubic",
        "b:\n- mode:Bicubc",
        "b: {mode:Bicubc}",
    ],
)
def test_no_space_after_the_colon(project, text):
    finding = project.check_file("a.yaml", f"mode: Nearest\n{text}").finding
    assert finding["code"] == "stray_character"
    assert "no space after the colon" in finding["message"]


def test_a_colon_in_text_is_no_concern(project):
    text = "mode: Nearest\ntags: [mode:train]\na: 'mode:Bicubic'\nb: my-mode:Bicubic # mode:Bicubic"
    assert project.check_file("a.yaml", text).code == 0


def test_a_regular_expression_selects(project):
    text = '[{"k": "Up12", "mode": 0}, {"k": "a, \'(\')", "mode": "Nearest"}]'
    rule = """[?match(@.k, 'Up[0-9]+') || @.k == "a, '(')"].mode=interpolation"""
    result = project.check_file("a.json", text, rule)
    assert (result.finding["path"], result.report["values"]) == ("$[0].mode", 2)


def test_long_text_is_clipped(project):
    finding = project.check_file(
        "a.json", json.dumps({"k" * 9999: {"mode": "x" * 130_000}})
    ).finding
    assert len(json.dumps(finding)) < 500


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("resize", "PATH=TYPE"),
        ("=scale", "PATH=TYPE"),
        ("a[?@.k=='x']", "PATH=TYPE"),
        ("a[=scale", "not a valid JSONPath"),
        ("pad-mode=scale", "['pad-mode']"),
        ("a[?@.k==1e400]=scale", "not a valid JSONPath"),
        ("a[?match(@.k, 'Up\\\\d+')]=scale", "regular expression that cannot be used"),
        ('a[?search(@.k,"(" )]=scale', "regular expression that cannot be used"),
        ("a=scael", 'unknown type "scael"; did you mean "scale"?'),
        ("a=scale:", 'unknown dialect ""; expected burn-nn, coreml'),
        ("a=scale:pillow", "does not cover ScaleMode"),
        ("a=scale:nowhere:MINE", "No module named 'nowhere'"),
        ("a=scale:os:sep", "not a layermodes.Dialect"),
    ],
)
def test_a_bad_rule_is_wrong_usage(project, rule, words):
    project.write("a.json", "{}")
    assert words in project.refusal("check", "a.json", "--at", rule)
