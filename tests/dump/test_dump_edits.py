"""`dump` over an existing file: the exact text of each edit, and each refusal."""

import os
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

import pytest
from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    Field,
    SecretStr,
    computed_field,
)
from typing_extensions import TypedDict

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import dialects, dump, load


class Step(BaseModel):
    name: str = ""
    size: int = Field(1, alias="side")


class Pool(BaseModel):
    kind: Literal["pool"]
    size: int = 2


class Conv(BaseModel):
    kind: Literal["conv"] = "conv"


class Net(BaseModel):
    mode: Annotated[Interpolation, dialects.OPENCV] = Interpolation.Nearest
    name: str | None = None
    size: int = Field(8, validation_alias=AliasChoices("size", "old_size", AliasPath("args", 0)))
    half: int = Field(default_factory=lambda data: data["size"] // 2)
    day: date | None = None
    token: SecretStr | None = None
    a: Step | None = None
    b: Step = Step(side=3)
    layer: Pool | Conv | None = None
    steps: list[Step] = []
    sizes: list[int] = []
    words: list[str] = []
    tags: set[str] = set()
    table: dict[Any, Any] = {}
    named: dict[str, Step] = {}
    typed: TypedDict("Typed", {"a": int}) | None = None  # A dict with its keys is still a dict.


TAGS = {"!ENV": lambda name: "hunter2", "!Step": lambda fields: fields}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, text, code, model=Net, **options):
    """Load a text, run `code` on its value `it`, save that, and return the file's text."""
    Path(name).write_bytes(text.encode())
    value = load(model, name, tags=TAGS)
    exec(code, globals() | {"it": value})
    dump(value, name, tags=TAGS, **options)
    return Path(name).read_bytes().decode()


BICUBIC = "it.mode = Interpolation.Bicubic"

YAML = [
    # A value.
    ("mode: 5  # c\nother: !Own x\n", BICUBIC, "mode: 2  # c\nother: !Own x\n"),
    ("mode: 5\nname: 'a'\n", "it.name = 'b'", "mode: 5\nname: 'b'\n"),
    ('name: "a"\n', "it.name = 'b'", 'name: "b"\n'),
    ("name: a\n", "it.name = '1_000'", 'name: "1_000"\n'),
    ("name: a\n", "it.name = None", "name: null\n"),
    ("name:  # c\n", "it.name = 'b'", "name: b  # c\n"),
    ("name: | # c\n  a\n\nmode: 0\n", "it.name = 'b'", "name: |- # c\n  b\n\nmode: 0\n"),
    ("day: 2020-01-02\n", "it.day = date(2021, 1, 2)", "day: 2021-01-02\n"),
    ("old_size: 4\nhalf: 1\n", "it.size = 8", "old_size: 8\nhalf: 1\n"),
    ("args: [4, x]\nhalf: 1\n", "it.size = 6", "args: [6, x]\nhalf: 1\n"),
    ("a: {side: 2}\nlayer: {kind: pool, size: 2}\n", "it.layer.size = 3", ("size: 2", "size: 3")),
    ("table: {007: 1, a: .nan}\n", "it.table[7] = True", "table: {007: true, a: .nan}\n"),
    ("token: a\nmode: 0\n", BICUBIC, "token: a\nmode: 2\n"),
    ("token: !ENV A\na: !Step {side: 2}\n", "it.a.size = 3", ("side: 2", "side: 3")),
    ("%YAML 1.2\n---\nmode: 0\n...\n---\n", BICUBIC, ("mode: 0", "mode: 2")),
    ("\ufeffa: {}\r\nb: {}\nmode: 0", BICUBIC, "\ufeffa: {}\r\nb: {}\nmode: 2"),
    ("name: |\n  a b\n\n   c\n", "it.name = 'a x\\n\\n c\\n'", ("a b", "a x")),
    ("name: |-\n  a\n  \n  b\n", "it.name = 'x\\n\\nb'", ("  a", "  x")),
    ("name: |+\n  a\n\nmode: 0\n", "it.name = 'b\\n\\n'", ("  a", "  b")),
    ("name: |2-\n    a\n  b\n", "it.name = '  x\\nb'", ("  a", "  x")),
    ("name: |\n  a", "it.name = 'b'", "name: |-\n  b"),
    ("name: |\n  a\n", "it.name = ' b'", "name: ' b'\n"),
    ("name: >\n  a b\n  c d\n  e\n\n  f\n", "it.name = 'a b x y d e\\nf\\n'", ("c d", "x y d")),
    ("table: {a: !!float 1}\n", "it.table['a'] = 2.5", ("1", "2.5")),
    # A new key, a section, and a default that has shifted.
    ("a:\n    name: x\n    # c\n# d\n", "it.a.size = 2", ("x\n", "x\n    side: 2\n")),
    ("a:\n    name: x\n    # c\n# d\n", BICUBIC, ("# d", "mode: 2\n# d")),
    ("a:\n   name: x\n", "it.b.name = 'y'", 'a:\n   name: x\nb:\n   name: "y"\n   side: 3\n'),
    ("a: ~  # c\nmode: 0\n", "it.a = Step()", "a:  # c\n  name: ''\n  side: 1\nmode: 0\n"),
    ("a: {}\n", "it.a.size = 2", "a:\n  side: 2\n"),
    ("size: 4\n", "it.size = 6", "size: 6\nhalf: 2\n"),
    ("layer:\n  kind: pool  # c\n  size: 3\n", "it.layer = Conv()", "layer:\n  kind: conv  # c\n"),
    ("mode: 0\n", "it.a = Step(name='x')", "mode: 0\na:\n  name: x\n"),
    ("steps:\n- name: a\n", "it.steps.append(Step(name='b'))", "steps:\n- name: a\n- name: b\n"),
    ("steps: [{side: 2}]\n", "it.steps.append(Step(name='b'))", ("}]", "}, {name: b, side: 1}]")),
    ("steps: [{name: a}, {name: b}]\n", "it.steps.reverse()", "steps: [{name: b}, {name: a}]\n"),
    # Deletions.
    ("# c\na:  # d\n  # e\n  side: 2\nmode: 0\n", "it.a = None", "# c\na: null  # d\nmode: 0\n"),
    ("table:\n  # c\n  a: 1\n  b: 2\n", "del it.table['a']", "table:\n  # c\n  b: 2\n"),
    ("table:\n  # c\n  a: 1\n", "it.table.clear()", "table: {}\n  # c\n"),
    ("table: {a: 1, b: 2, c: 3}\n", "it.table = {'b': 2, 'd': 4}", "table: {b: 2, d: 4}\n"),
    ("table:\n  a:\n  - b: 1\n    c: 2\n", "del it.table['a'][0]['b']", ("b: 1\n    ", "")),
    # Lists.
    ("words:\n# a\n- a\n\n# -\n\n# b\n- b\n", "del it.words[1]", "words:\n# a\n- a\n\n# -\n\n"),
    ("words:\n  # a\n  - a\n", "it.words.insert(0, 'b')", "words:\n  - b\n  # a\n  - a\n"),
    ("steps:\n- name: a\n  # p: 0.1\n- name: b\n", "del it.steps[1]", ("- name: b\n", "")),
    ("steps:\n- name: a\n\n  # p\n# b\n- name: b\n", "del it.steps[0]", "steps:\n# b\n- name: b\n"),
    ("words:\n- a\n  # a\n- b\n", "it.words.insert(1, 'c')", ("- b", "- c\n- b")),
    (
        "steps:\n- name: a  # a\n- name: b  # b\n  side: 2\n",
        "del it.steps[0]; it.steps[0].size = 3",
        "steps:\n- name: b  # b\n  side: 3\n",
    ),
    (
        "steps:\n- {name: a, side: 1}  # a\n- {name: b, side: 2}  # b\n",
        "it.steps[0].size, it.steps[1].size = 2, 1",
        "steps:\n- {name: a, side: 2}  # a\n- {name: b, side: 1}  # b\n",
    ),
    ("sizes: [\n 1,  # a\n 2  # b\n]\n", "it.sizes.append(3)", ("2  # b\n", "2,  # b\n 3,\n")),
    ("words:\n  - a\n", "it.words.clear()", "words: []\n"),
    ("sizes: []  # c\n", "it.sizes = [1, 2]", "sizes: [1, 2]  # c\n"),
    ("sizes: [1,2]\n", "it.sizes.append(3)", "sizes: [1,2,3]\n"),
    ("sizes:\n- 1  # c\n- 2\n", "it.sizes = [3, 4]", "sizes:\n- 3  # c\n- 4\n"),
    ("# c\nwords:\n  - a\n  - b\n", "it.words.reverse()", "# c\nwords:\n  - b\n  - a\n"),
    ("tags: [b, a]  # c\n", "it.tags.add('c')", "tags: [a, b, c]  # c\n"),
    ("table:\n  a: 1\n  b: 2\n", "it.table = {'b': 2, 'a': 1}", "table:\n  b: 2\n  a: 1\n"),
    # Anchors.
    ("mode: &m 0\nother: *m\n", BICUBIC, "mode: &m 2\nother: *m\n"),
    ("size: &s 4\nhalf: *s\n", "it.size = it.half = 6", "size: &s 6\nhalf: *s\n"),
    ("size: &s 4\nhalf: *s\n", "it.size = 6", "size: &s 6\nhalf: 4\n"),
    ("a: &a {side: 2}\nb:\n  <<: *a\n", "it.b.size = 5", ("*a\n", "*a\n  side: 5\n")),
    ("a: &a {side: 2}\nb: {<<: *a}\n", "it.a.size = 5", "a: &a {side: 5}\nb: {<<: *a, side: 2}\n"),
    ("x: &x {name: null}\n<<: *x\n", "it.name = 'a'", "x: &x {name: null}\n<<: *x\nname: a\n"),
    (
        "table: {a: &a {w: 5}, b: {<<: *a}}\n",
        "it.table['a']['w'] = None",
        "table: {a: &a {w: null}, b: {<<: *a, w: 5}}\n",
    ),
    ("table: {a: &a 1, b: *a}\n", "it.table['a'] = True", "table: {a: &a true, b: 1}\n"),
    ("a: &a {side: 2}\nb: *a\n", "it.a.size = it.b.size = 5", "a: &a {side: 5}\nb: *a\n"),
]
JSON = [
    ('{"$schema": "s", "mode":5}', BICUBIC, '{"$schema": "s", "mode":2}'),
    ('{"\\ud83d\\ude00": NaN,\n\t"mode"\n: 0}\n', BICUBIC, (": 0", ": 2")),
    ('{\n\t"x": 1\n}\n', "it.sizes = [1]", '{\n\t"x": 1,\n\t"sizes": [\n\t\t1\n\t]\n}\n'),
    ('{\n  "sizes": [1, 2]\n}\n', "it.sizes.append(3)", ("2]", "2, 3]")),
    ('{\n  "sizes": [\n    1\n  ]\n}\n', "it.sizes.clear()", '{\n  "sizes": []\n}\n'),
    ("{}", "it.name = 'é'", '{\n  "name": "é"\n}'),
]
TOML = [
    ("mode = 5 # c\r\n[other]\r\nx = 'y'\r\n", BICUBIC, ("5", "2")),
    ("#:schema s\nname = 'a'\nmode = 0\n", "it.name = None", "#:schema s\nmode = 0\n"),
    ("mode = 0\n# c\nname = 'a' # d\n", "it.name = None", "mode = 0\n# c\n"),
    ("mode = 0\n\n# c\n[a]\n# d\nside = 2\n", "it.a = None", "mode = 0\n\n# c\n"),
    ("[a]\nside = 2\n\n[b]\n\n[x]\n", "it.a = None", "[b]\n\n[x]\n"),
    ("day = 2020-01-02\n", "it.day = date(2021, 1, 2)", "day = 2021-01-02\n"),
    ('day = "2020-01-02"\n', "it.day = date(2021, 1, 2)", 'day = "2021-01-02"\n'),
    ("name = 2020-01-02\n", "it.name = '2021-01-02'", "name = 2021-01-02\n"),
    ("mode = 0\n", "it.a = Step()", 'mode = 0\n\n[a]\nname = ""\nside = 1\n'),
    ("table.a = 1 # c\n", "it.table.clear()", "table = {}\n"),
    ("[table]\na = 1 # c\nb = 2\n", "it.table = {'b': 2, 'a': 3}", ("1", "3")),
    (
        "#:schema s\n[[steps]]\n\n# b\n[[steps]]\nside = 2\n",
        "del it.steps[0]",
        ("s\n[[steps]]\n", "s\n"),
    ),
    ("[[steps]]\n\n# b\n[[steps]]\nside = 2\n", "del it.steps[1]", "[[steps]]\n"),
    ("[[steps]]\nside = 2\n", "it.steps.clear()", "steps = []\n"),
    ('name = """\na b\nc\n"""\n', "it.name = 'a x\\nc\\n'", ("a b", "a x")),
    ("name = '''a\nb'''\n", r"it.name = 'a\n\\'", ("b", "\\")),
    ('name = """a"""\n', r"it.name = '\\' + 4 * chr(34)", 'name = """\\\\""\\"' + '""""\n'),
    ("name = 'a'\n", "it.name = 'b'", "name = 'b'\n"),
    ("[[steps]]\nname = 'a'\n# a\n[[steps]]\n", "del it.steps[1]", "[[steps]]\nname = 'a'\n# a\n"),
    (
        "[[steps]]\nname = 'a'\n# a\n",
        "it.steps.append(Step(name='b'))",
        ("# a\n", '# a\n\n[[steps]]\nname = "b"\n'),
    ),
    (
        "[[steps]]\nname = 'a'\n\n[[steps]]\nname = 'b' # b\n",
        "del it.steps[0]; it.steps[0].size = 3",
        "[[steps]]\nname = 'b' # b\nside = 3\n",
    ),
    ("# c\n\n# a\n[a]\n", BICUBIC, "# c\n\nmode = 2\n\n# a\n[a]\n"),
    ("[table.a]\nb = 1\n", "it.table['c'] = 2", "[table.a]\nb = 1\n\n[table]\nc = 2\n"),
    ("table = {a.b = 1, c = 2}\n", "it.table['a']['d'] = 3", ("2}", "2, a.d = 3}")),
    ("# Only this.\n", BICUBIC, "# Only this.\nmode = 2\n"),
    ("", BICUBIC, "mode = 2\n"),
    ("sizes = [\n  1, # c\n]\n", "it.sizes.append(2)", "sizes = [\n  1, # c\n  2,\n]\n"),
]
EDITS = {"a.yaml": YAML, "a.json": JSON, "a.toml": TOML}


@pytest.mark.parametrize(
    ("name", "text", "code", "expected"), [(name, *row) for name in EDITS for row in EDITS[name]]
)
def test_an_edit(name, text, code, expected):
    """`expected` is the whole text, or what is replaced in it."""
    assert saved(name, text, "") == text
    assert saved(name, text, code) == (
        text.replace(*expected) if type(expected) is tuple else expected
    )


@pytest.mark.parametrize(
    ("name", "text", "code", "words"),
    [
        ("a.yaml", "words:\n- a  # c\n- b\n", "it.words.reverse()", r"\$\.words .*a comment"),
        ("a.yaml", "words:\n# c\n- a\n- a\n", "it.words.pop()", r"\$\.words .*a comment"),
        ("a.yaml", "words: [&x a, b]\n", "it.words.reverse()", r"\$\.words .*an anchor"),
        ("a.yaml", "words: [!!str a, b]\n", "it.words.reverse()", r"\$\.words .*a tag"),
        (
            "a.yaml",
            "sizes:\n- 8  # eight\n- 2  # two\n",
            "it.sizes.sort()",
            r"\$\.sizes .*a comment",
        ),
        ("a.yaml", "words:\n- a\n- b\n  # c\n", "it.words.reverse()", r"\$\.words .*a comment"),
        ("a.yaml", "words: [no, b]\n", "it.words.reverse()", r"\$\.words .*YAML 1\.1"),
        ("a.yaml", "sizes: [0644, 1]\n", "it.sizes.reverse()", r"\$\.sizes .*YAML 1\.1"),
        ("a.yaml", "words: [no]\n? name\n", "it.name = 'a'", r"\$\.name "),
        (
            "a.yaml",
            "steps:\n- {name: resize, keep_ratio: true}\n",
            "it.steps[0] = Step(name='crop')",
            r"\$\.steps\[0\] .*another item.*ignores",
        ),
        (
            "a.yaml",
            "steps:\n- {name: a, side: 1}  # a\n- {name: b, side: 2}\n",
            "it.steps = [Step(name='b', side=1), Step(name='a', side=2)]",
            r"\$\.steps .*a comment",
        ),
        (
            "a.yaml",
            "steps:\n- {name: a, side: 2}  # c\n- {name: b}\n- {name: a, side: 3}\n",
            "it.steps = it.steps[:0:-1]",
            r"\$\.steps .*a comment",
        ),
        (
            "a.yaml",
            "layer: {kind: pool, ceil: true}\n",
            "it.layer = Conv()",
            r"\$\.layer .*another class",
        ),
        ("a.yaml", "table:\n  a: 1  # c\n", "it.table = {'b': 1}", r"\$\.table .*a comment"),
        ("a.toml", "[table]\na = 1  # c\n", "it.table = {'b': 1}", r"\$\.table .*a comment"),
        (
            "a.json",
            '{"named": {"a": {"x": 1}}}',
            "it.named = {'b': it.named['a']}",
            r"\$\.named .*ignores",
        ),
        (
            "a.yaml",
            "table: {z: !!bool true}\n",
            "it.table['z'] = {}",
            r"\$\.table\.z has the tag !!bool",
        ),
        ("a.yaml", "name: !!timestamp 2020-01-02\n", "it.name = 'a'", r"\$\.name has the tag"),
        (
            "a.yaml",
            "x: &s 1\nsizes: [&s 2]\ny: *s\n",
            "it.sizes.clear()",
            r"\$\.sizes .*no anchor &s",
        ),
        ("a.yaml", "sizes: [1, # c\n 2]\n", "it.sizes.pop()", r"\$\.sizes .*comment"),
        (
            "a.yaml",
            "table: {a: !!python/tuple []}\n",
            "it.table['a'] = None",
            r"\$\.table\.a .*tag",
        ),
        ("a.yaml", "name: !ENV A\n", "it.name = 'b'", r"\$\.name has the tag !ENV"),
        ("a.yaml", "a: {name: !ENV A}\n", "it.a = None", r"\$\.a\.name has the tag !ENV"),
        ("a.yaml", "words: [!ENV A, b]\n", "del it.words[0]", r"\$\.words\[0\] has the tag"),
        ("a.yaml", "a: &a {side: 2}\nb: *a\n", "it.b.size = 5", r"\$\.b .*alias"),
        ("a.yaml", "a: &a {side: 2}\nb: *a\n", "it.a.size = 5", r"\$\.b .*alias"),
        ("a.yaml", "x: &x {a: 1}\ntable: {<<: *x}\n", "it.table.clear()", r"\$\.table\.a .*merge"),
        ("a.yaml", "a: {side: &s 2}\nsize: *s\n", "it.a = None", r"\$\.a .*no anchor &s"),
        ("a.yaml", "# c\nname: |\n  a", BICUBIC, r"\$ .*other values"),
        ("a.toml", "words = [\n'a', # c\n'b']\n", "it.words.reverse()", r"\$\.words .*a comment"),
        ("a.toml", "sizes = [\n1, # c\n2]\n", "it.sizes.pop()", r"\$\.sizes .*comment"),
        ("a.toml", "[table]\n\n# c\n[table.a]\n", "it.table['a'] = 2", r"\$\.table\.a .*a comment"),
        ("a.toml", "table.a.b = 1 # c\n", "it.table['a'] = 2", r"\$\.table\.a .*a comment"),
        ("a.toml", "# c\n[[table.a]]\n", "it.table['a'].append(2)", r"\$\.table\.a .*tables"),
        (
            "a.json",
            '{"steps": [{"name": "a", "x": 1}, {"name": "b"}]}',
            "it.steps.reverse()",
            r"\$\.steps .*a key that the model ignores",
        ),
    ],
)
def test_a_refusal_names_the_path_the_cause_and_the_remedy(name, text, code, words):
    with pytest.raises(
        ValueError, match=f"^cannot write {name}: {words}.*overwrite=True"
    ) as caught:
        saved(name, text, code)
    assert "hunter2" not in str(caught.value)
    assert (os.listdir(), Path(name).read_bytes()) == ([name], text.encode())


@pytest.mark.parametrize("text", ["token: a\n", "token: a  # c\n"])
def test_a_changed_secret_is_refused(text):
    with pytest.raises(ValueError, match=r"\$\.token .*secret as stars"):
        saved("a.yaml", text, "it.token = SecretStr('b')")


@pytest.mark.parametrize("text", ["size: hunter2", "name: @hunter2", "name: !ENV A", "{}\n---\n{}"])
def test_a_file_that_does_not_load_is_replaced_only_on_request(text):
    Path("a.yaml").write_text(text)
    with pytest.raises(ValueError, match=r"does not load.*line.*overwrite=True") as caught:
        dump(Net(), "a.yaml")
    assert "hunter2" not in str(caught.value)
    assert Path("a.yaml").read_text() == text
    dump(Net(), "a.yaml", overwrite=True)
    assert load(Net, "a.yaml") == Net()


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.yaml", "# c", "# c\nkind: conv\n"),
        ("a.toml", "\ufeff# c\r\n", '\ufeff# c\r\nkind = "conv"\r\n'),
        ("a.json", " \n", '{\n  "kind": "conv"\n}\n'),
    ],
)
def test_a_file_with_no_document_is_written_whole_below_its_comments(name, text, expected):
    Path(name).write_bytes(text.encode())
    dump(Conv(), name)
    assert Path(name).read_bytes().decode() == expected


def test_the_opening_comments_belong_to_no_item():
    Path("a.yaml").write_text("# head\n- a\n# b\n- b\n")
    dump(["b"], "a.yaml", type=list[str])
    assert Path("a.yaml").read_text() == "# head\n# b\n- b\n"


class Square(BaseModel):
    size: int = 2

    @computed_field
    def area(self) -> int:
        return self.size**2


def test_a_computed_field_is_rewritten_only_if_the_file_has_it_and_the_change_alters_it():
    assert saved("a.yaml", "size: 2\n", "it.size = 3", Square) == "size: 3\n"
    assert saved("a.yaml", "size: 2\narea: 4\n", "it.size = 3", Square) == "size: 3\narea: 9\n"
    assert saved("a.yaml", "size: 2\narea: 0\n", "", Square) == "size: 2\narea: 0\n"


def test_a_layout_that_cannot_be_edited_is_written_anew_if_nothing_is_lost():
    text = saved("a.yaml", "sizes:\n- 1\n- 2\n? name\n", "it.name = 'a'")
    assert "\nname: a\n" in text
    assert load(Net, "a.yaml") == Net(sizes=[1, 2], name="a")


def test_a_save_with_no_change_leaves_the_file_itself():
    Path("a.json").write_text("{}")
    before = os.stat("a.json")
    dump(Net(), "a.json")
    assert os.path.samestat(os.stat("a.json"), before)
