import codecs
import math
import os
import sys

import pytest
import yaml

from layermodes._formats import YAML, parse

# The wrong value is on line 3, after text that is not ASCII.
SAMPLES = {
    "json": '{\n"mode": "Nearest", "b":\n{"é😀": "\u2028", "mode": "Bicubc"}}\n',
    "yaml": 'mode: Nearest # \u2028 \x85 x\nb:\n  {é😀: "\u2028", mode: "Bicubc"}\n',
    "toml": 'mode = "Nearest" # é\n\nb = {"é😀" = "\u2028", mode = "Bicubc"}\n',
}
WAYS_TO_SAVE = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
}


@pytest.mark.parametrize("extension", SAMPLES)
@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_how_a_file_is_saved_changes_nothing(project, extension, way):
    text = SAMPLES[extension]
    result = project.check_file(f"my [configs]/é.{extension.upper()}", WAYS_TO_SAVE[way](text))
    column = text.split("\n")[2].index('"Bicubc"') + 1
    assert result.places == [(3, column, "invalid_mode")]
    assert result.report["values"] == 2


@pytest.mark.parametrize("extension", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_another_encoding_is_named(project, extension, encoding):
    content = codecs.encode(SAMPLES[extension], encoding, "ignore")
    finding = project.check_file(f"a.{extension}", content).finding
    assert finding["code"] == "bad_encoding"
    assert "not UTF-8" in finding["message"]


@pytest.mark.parametrize(
    ("name", "text", "line", "column", "words"),
    [
        ("a.json", "\n", 1, 1, "empty"),
        ("a.json", '{\n  // why\n  "mode": 1}', 2, 3, "no comments"),
        ("a.json", "{'mode': 1}", 1, 2, "invalid JSON"),
        ("a.json", '{"mode":\xa01}', 1, 9, "NO-BREAK SPACE"),
        ("a.json", '{"mode": \u201cx\u201d}', 1, 10, "QUOTATION MARK"),
        ("a.json", '{"mode": "x', 1, 10, "invalid JSON"),
        ("a.yaml", "a:\n\tmode: x", 2, 1, "not a tab"),
        ("a.yaml", "a: 1\nmode:\xa0x\nb: 2", 3, 1, "NO-BREAK SPACE"),
        ("a.yaml", "mode:\xa0x\n\n\nb: 2", 4, 2, "NO-BREAK SPACE"),
        ("a.toml", "```toml\nmode = 1\n```", 1, 1, 'at "```toml"'),
        ("a.yaml", "a: [1\nb: 2", 2, 2, "from line 1"),
        ("a.yaml", "é: \x1b", 1, 4, "U+001B"),
        ("a.yaml", "a: &x 1\n---\nmode: *x", 3, 7, "no anchor &x"),
        ("a.yaml", "<<: 3", 1, 5, "<< needs a mapping"),
        ("a.yaml", "a: !!int x", 1, 10, "!!int"),
        ("a.toml", "a = 1\nmode = Nearest", 2, 8, "invalid TOML"),
        ("a.toml", 'mode =\xa0"x"', 1, 7, "NO-BREAK SPACE"),
        ("a.toml", 'a = """\nx', 2, 2, "invalid TOML"),
    ],
)
def test_syntax_error(project, name, text, line, column, words):
    result = project.check_file(name, text)
    assert result.places == [(line, column, "syntax_error")]
    assert words in f"{result.finding['message']} {result.finding['hint']}"


def test_trailing_comma_is_named(project):
    finding = project.check_file("a.json", '{"mode": "Nearest",\n}').finding
    assert "comma" in f"{finding['message']} {finding['hint']}"


@pytest.mark.parametrize(
    ("name", "text", "line", "column"),
    [
        ("a.json", '{"mode": "Nearest", "a": [{"k": 1,\n "\\u006b": 2}]}', 2, 2),
        ("a.json", '{"k": {"mode": 1},\n"k": {"mode": "Nearest"}}', 2, 1),
        ("a.yaml", "mode: Nearest\nk: 1\n'k': 2", 3, 1),
        ("a.yaml", "mode: Nearest\n1: a\n0x1: b", 3, 1),
        ("a.yaml", "mode: Nearest\n3.1: a\n3.10: b", 3, 1),
        ("a.yaml", "mode: Nearest\n3.10: a\n'3.10': b", 3, 1),
        ("a.toml", 'mode = "Nearest"\nk = 1\n  k = [\n2]', 3, 3),
        ("a.toml", "k = {a = 1, a = 2}", 1, 13),
        ("a.toml", "k = 1\nk = {a = 2}\n", 2, 1),
        ("a.toml", "[k]\n[j]\n[k]\n", 3, 2),
    ],
)
def test_repeated_key_is_reported_where_it_repeats(project, name, text, line, column):
    assert project.check_file(name, text).places == [(line, column, "repeated_key")]


def test_json_may_hold_what_python_writes(project):
    text = '{"a": [NaN, -Infinity], "mode": Infinity}'
    assert project.check_file("a.json", text).places == [(1, 33, "invalid_mode")]


# The core schema, section 10.3.2 of the YAML 1.2.2 specification.
@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, text) for text in ("no", "on", "20_01_02", "12:30", "2024-01-01", "0b1", "tRue")],
        *[("1e-6", 1e-6), ("1.", 1.0), ("-.INF", -math.inf), ("010", "010"), ("0o10", 8)],
        *[("0x1F", 31), ("+1", 1), ("TRUE", True), ("~", None), ("", None), ("'1'", "1")],
        *[("!!str 1", "1"), ("! 1", "1"), ("!!int '1'", 1), ("!!float 1", 1.0), ("!Own 1", 1)],
        ("!!python/tuple [1]", [1]),
        ("!LinearWarmup {steps: 5}", {"steps": 5}),
        ("a\u2028b", "a\u2028b"),
    ],
)
def test_yaml_is_1_2(text, value):
    [document] = parse(f"%YAML 1.2\n---\nk: {text}\n".encode(), YAML).documents
    assert repr(document["k"]) == repr(value)


@pytest.mark.parametrize("text", ["10_000", "-1_000_000", "+999_999", "'1_000'"])
def test_an_integer_may_have_groups_of_three_digits(text):
    assert repr(parse(text.encode(), YAML).documents) == repr([yaml.safe_load(text)])


@pytest.mark.parametrize("text", ["!!bool yes", "!!int 1_000", "!!int 0b11", "!!float 1:30.5"])
def test_a_tag_admits_the_spellings_of_yaml_1_1(text):
    assert repr(parse(text.encode(), YAML).documents) == repr([yaml.safe_load(text)])


def test_yaml_tags_are_never_run(project):
    text = "a: !!python/object/apply:os.mkdir [ran]\nmode: Nearest"
    assert project.check_file("a.yaml", text).code == 0
    assert not os.path.exists("ran")


@pytest.mark.parametrize(
    ("text", "values", "places"),
    [
        ("mode: Nearest\n---\n---\n# none\n---\nmode: x\n...\n", 2, [(6, 7)]),
        ("m: &m !Tag x\na: {mode: *m}\nb: {mode: *m}", 1, [(1, 12)]),
        ("m: &m # why\n  'x'\nmode: *m", 1, [(2, 3)]),
        ("a: &a {mode: x}\nb: {<<: *a}\nc: *a", 1, [(1, 14)]),
        ("a: &m x\nb: &m Nearest\nmode: *m", 1, []),
        ("1: {mode: x}\n'1': {mode: y}\ntrue: {mode: z}", 3, [(1, 11), (2, 13), (3, 14)]),
        ("? [a, b]\n: {mode: x}\n~: {mode: y}", 2, [(2, 10), (3, 11)]),
        ("mode:\nb: 1", 1, [(1, 6)]),
    ],
)
def test_yaml_value_is_reported_once_where_it_is_written(project, text, values, places):
    result = project.check_file("a.yaml", text)
    assert [place[:2] for place in result.places] == places
    assert result.report["values"] == values


@pytest.mark.parametrize(
    ("mapping", "wrong"),
    [
        ("{<<: [*good, *bad]}", False),
        ("{<<: [*bad, *good]}", True),
        ("{mode: Nearest, <<: *bad}", False),
        ("{<<: {<<: *bad}}", True),
        ("{<<: *bad, <<: *good}", False),
        ("{<<: *good, <<: [*bad, *good]}", True),
        ("{'<<': *bad, <<: *good}", False),
    ],
)
def test_yaml_merge_order(project, mapping, wrong):
    text = f"a: &bad {{mode: x}}\nb: &good {{mode: Nearest}}\nc: {mapping}"
    assert (yaml.safe_load(text)["c"]["mode"] == "x") is wrong
    result = project.check_file("a.yaml", text, "c.mode=interpolation")
    assert result.places == ([(1, 16, "invalid_mode")] if wrong else [])


@pytest.mark.parametrize(
    "mapping", ["{z: 0, <<: *a}", "{<<: [*a, *b], y: 0}", "{w: 0, <<: {<<: *b, v: 0}}"]
)
def test_merged_keys_have_pyyamls_order(mapping):
    text = f"a: &a {{x: 1, y: 2}}\nb: &b {{z: 3, x: 4}}\nc: {mapping}"
    assert repr(parse(text.encode(), YAML).documents) == repr([yaml.safe_load(text)])


@pytest.mark.parametrize("key", ["0", "007", "3.10", "True", "~"])
def test_yaml_key_that_is_not_a_string_is_reached_by_its_text(project, key):
    result = project.check_file("a.yaml", f"layers: {{{key}: 7}}", f"layers['{key}']=pooling")
    assert result.finding["path"] in (f'$.layers["{key}"]', f"$.layers.{key}")


def test_toml_tables_split_and_nested(project):
    text = (
        "[[a]]\nmode = 1\n[other]\n[[a]]\n[[a.b]]\n[[a.b]]\nc.mode = 2\n[a.'d.e']\n"
        '"mo\\u0064e" = 3 # mode = 0\nf = [ # x\n 1979-05-27 07:32:00, {mode = 4}]\n[mode]\n'
    )
    assert [
        (f["line"], f["column"], f["path"]) for f in project.check_file("a.toml", text).findings
    ] == [
        (2, 8, "$.a[0].mode"),
        (7, 10, "$.a[1].b[1].c.mode"),
        (9, 15, '$.a[1]["d.e"].mode'),
        (11, 31, '$.a[1]["d.e"].f[1].mode'),
        (12, 1, "$.mode"),
    ]


@pytest.mark.skipif(sys.version_info < (3, 15), reason="tomllib reads TOML 1.1 from Python 3.15")
def test_toml_1_1(project):
    text = 'a = "\\e"\nb = {\n  at = 07:32, # x\n  c = {\n    mode = 1,\n  },\n}\nmode = 2'
    assert [place[:2] for place in project.check_file("a.toml", text).places] == [(5, 12), (8, 8)]


def test_files_that_cannot_be_read(project):
    project.write("a.txt", "{}")
    os.mkfifo("pipe.json")
    result = project.check("a.txt", "absent.json", "pipe.json", "--at", "a=scale")
    assert [place[2] for place in result.places] == ["unreadable_file"] * 3
    reasons = [finding["message"].partition(": ")[2] for finding in result.findings]
    assert reasons == [
        "its name does not end in .json, .yaml, .yml, .toml, .py or .onnx",
        "No such file or directory",
        "not a regular file",
    ]


@pytest.mark.parametrize("text", ['{"mode": "Nearest",}', '{"mode": ["Nearest" ,\n]}'])
def test_a_comma_after_the_last_item_of_json_gets_its_hint_on_every_python(project, text):
    hint = project.check_file("a.json", text).finding["hint"]
    assert hint == "JSON allows no comma after the last item"
