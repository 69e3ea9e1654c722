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

from layermodes import DumpError, dialects, dump, load
from layermodes import InterpolateModeDescription as Interpolation


class Step(BaseModel):
    name: str = ""
    size: int = Field(1, alias="side")


class Pool(BaseModel):
    kind: Literal["pool"]
    size: int = 2


class Conv(BaseModel):
    kind: Literal["conv"] = "conv"


class Named(BaseModel):
    type: Literal["conv"] = "conv"
    name: str
    size: int = 3


class NamedPool(BaseModel):
    type: Literal["pool"]
    name: str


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
    layers: list[Named | NamedPool] = []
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

DICT = "table:\n  # above a\n  a: 1  # a\n  # above b\n  b: 2\n"
FIRST = "# First.\n- type: conv\n  name: a  # a\n"
SECOND = "- type: conv  # Second.\n  name: 'b'\n  ignored: 1\n"
POOL = "# Max beat average.\n- type: pool\n  name: p\n"
LAYERS = f"layers:\n{FIRST}{SECOND}{POOL}"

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
    ("table: {0x7: 1, a: .nan}\n", "it.table[7] = True", "table: {0x7: true, a: .nan}\n"),
    ("table: {007: 1}\n", "it.table[7] = 2", "table: {007: 1, 7: 2}\n"),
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
    ("name: >\n  a b\n  c d\n  e\n\n  f\n", "it.name = 'a b e\\nf\\n'", ("\n  c d\n ", "")),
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
    ("a: &a {side: 2}\nb: *a\n", "it.b.size = 5", "a: &a {side: 2}\nb: {side: 5}\n"),
    ("a: &a {side: 2}\nb: *a\n", "it.a.size = 5", "a: &a {side: 5}\nb: {side: 2}\n"),
    (
        "table:\n  a: &n 4\n  b: [*n, 2]\n",
        "del it.table['a']; it.table['b'][0] = 3",
        "table:\n  b: [3, 2]\n",
    ),
    ("x: &x {sizes: [1]}\ntable: {<<: *x}\n", "it.table['sizes'] = [2]", ("x}", "x, sizes: [2]}")),
    (
        "x: &x\n  on: no  # c\n  lr: 1e-3\n  size: 1\ntable: *x\n",
        "it.table['size'] = 2",
        (" *x\n", "\n  on: no\n  lr: 1e-3\n  size: 2\n"),
    ),
    ("words: [&w no, *w]\n", "it.words[0] = 'a'", "words: [&w a, no]\n"),
    # A dict's keys.
    (DICT, "it.table = {'a': 1, 'x': 0, 'b': 2}", ("  # above b", "  x: 0\n  # above b")),
    (DICT, "it.table = {'x': 0, **it.table}", ("  # above a", "  x: 0\n  # above a")),
    (DICT, "it.table = {'x': 0, 'b': 2}", ("a: 1  # a", "x: 0")),
    (DICT, "it.table = {'x': 1, 'b': 2}", ("a: 1", "x: 1")),
    (
        DICT,
        "it.table = {'b': 3, 'a': 1}",
        "table:\n  # above b\n  b: 3\n  # above a\n  a: 1  # a\n",
    ),
    (
        DICT,
        "it.table['x'] = it.table.pop('a')",
        "table:\n  # above b\n  b: 2\n  # above a\n  x: 1  # a\n",
    ),
    (
        "table:\n  a: 1\n  b: 2\n\n  # Heading.\n\n  c: 3\n",
        "it.table = {'b': 2, 'c': 3, 'a': 1}",
        "table:\n  b: 2\n\n  # Heading.\n\n  c: 3\n  a: 1\n",
    ),
    (
        "table:\n  seed:\n  a: 1\n  out: ./run\n  amp: True\n",
        "del it.table['a']; it.table['b'] = 2",
        "table:\n  seed:\n  out: ./run\n  amp: True\n  b: 2\n",
    ),
    ("table: {'a': 1, b: 2}\n", "it.table = {'x': 1, 'b': 2}", ("a'", "x'")),
    ("table: {0: a, 1: b}\n", "it.table = {2: 'c', 1: 'b', 0: 'a'}", "table: {2: c, 1: b, 0: a}\n"),
    ("named: {a: {x: 1}}\n", "it.named = {'b': it.named['a']}", "named: {b: {x: 1}}\n"),
    (
        "table:\n  l:\n  - a: 1\n    # b\n    b: 2\n",
        "it.table['l'][0] = {'b': 2, 'a': 1}",
        "table:\n  l:\n  -\n    # b\n    b: 2\n    a: 1\n",
    ),
    (
        "table:\n  a: {x: no, z: 1}\n",
        "it.table = {'b': {'x': 'no', 'z': 2}}",
        "table:\n  b:\n    x: no\n    z: 2\n",
    ),
    # A list's items.
    ("words:\n- a  # c\n- b\n  # d\n", "it.words.reverse()", "words:\n- b\n  # d\n- a  # c\n"),
    ("words:\n- a\n\n- b\n\n- c\n", "it.words.reverse()", "words:\n- c\n\n- b\n\n- a\n"),
    ("words: [&x no, !!str b]\n", "it.words.reverse()", "words: [!!str b, &x no]\n"),
    ("words: [\n a,  # a\n b\n]\n", "it.words.reverse()", "words: [\n b,\n a,  # a\n]\n"),
    ("words:\n- a  # c\n", "it.words.append('a')", "words:\n- a  # c\n- a\n"),
    ("words: [a, 'a', b]\n", "del it.words[0]", "words: [a, b]\n"),
    ("sizes:\n- 8  # h\n- 8  # w\n", "it.sizes[0] = 9", ("8  # h", "9  # h")),
    ("sizes: [0644, 1]\n", "it.sizes.reverse()", "sizes: [1, 0644]\n"),
    (LAYERS, "it.layers.reverse()", f"layers:\n{POOL}{SECOND}{FIRST}"),
    (
        LAYERS,
        "it.layers[1:1] = [Named(name='x')]; it.layers[3:3] = [Named(name='z')]",
        f"layers:\n{FIRST}- type: conv\n  name: x\n{SECOND}- type: conv\n  name: z\n{POOL}",
    ),
    (
        LAYERS,
        "it.layers[1].size = 5; it.layers.insert(0, Named(name='x')); it.layers.reverse()",
        f"layers:\n{POOL}{SECOND}  size: 5\n{FIRST}- type: conv\n  name: x\n",
    ),
    (LAYERS, "it.layers[2] = Named(name='p')", (POOL, "- type: conv\n  name: p\n")),
    (
        "table:\n  l:\n  - A: {x: 1}  # a\n  - B: {x: 2}  # b\n",
        "it.table['l'] = [{'B': {'x': 1}}, {'A': {'x': 3}}]",
        "table:\n  l:\n  - B: {x: 1}  # b\n  - A: {x: 3}  # a\n",
    ),
    (
        "table:\n  b: [z, x]\n  a: 1\n",
        "it.table = {'a': 1, 'b': ['x', 'w', 'z']}",
        "table:\n  a: 1\n  b: [x, w, z]\n",
    ),
    (  # The defaults that these items leave out do not make the list look sorted.
        "steps:\n- {name: a}  # a\n- {name: a, side: 1}\n- {}\n",
        "it.steps[1].size = 2",
        ("side: 1", "side: 2"),
    ),
    # Spellings.
    (
        "table: {a: False, b: 2e-5}\n",
        "it.table |= {'a': True, 'b': 1e-5}",
        "table: {a: True, b: 1e-5}\n",
    ),
    (
        "table: {a: 0.001, b: 2.0e-04}\n",
        "it.table = dict.fromkeys('ab', 1e-5)",
        "table: {a: 0.00001, b: 1.0e-05}\n",
    ),
    ("table:\n  a: TRUE\n", "it.table['b'] = False", "table:\n  a: TRUE\n  b: FALSE\n"),
    ("day:\nname: a  # c\n", "it.name = None", "day:\nname:  # c\n"),
    ("day: ~\ntable: {a: 1}\n", "it.table['b'] = None", ("1}", "1, b: ~}")),
    ("day:\ntable: {a: 1}\n", "it.table['b'] = None", ("1}", "1, b: null}")),
    ("name: a\n", "it.name = './out'", "name: ./out\n"),
    ("words: ['a', 'b', 'c']\n", "it.name = 'd'", ("]\n", "]\nname: 'd'\n")),
    ("sizes: [1]\n", "it.words = ['a']", "sizes: [1]\nwords: [a]\n"),
]
JSON = [
    ('{"$schema": "s", "mode":5}', BICUBIC, '{"$schema": "s", "mode":2}'),
    ('{"\\ud83d\\ude00": NaN,\n\t"mode"\n: 0}\n', BICUBIC, (": 0", ": 2")),
    ('{\n\t"x": 1\n}\n', "it.sizes = [1]", '{\n\t"x": 1,\n\t"sizes": [\n\t\t1\n\t]\n}\n'),
    ('{\n  "sizes": [1, 2]\n}\n', "it.sizes.append(3)", ("2]", "2, 3]")),
    ('{\n  "sizes": [\n    1\n  ]\n}\n', "it.sizes.clear()", '{\n  "sizes": []\n}\n'),
    (
        '{"table": {"a": 1,"b": 2e-5}}',
        "it.table = {'b': 1e-5, 'x': 1}",
        '{"table": {"b": 1e-5,"x": 1}}',
    ),
    (
        '{"steps": [{"name": "a", "x": 1}, {"name": "b"}]}',
        "it.steps.reverse()",
        '{"steps": [{"name": "b"}, {"name": "a", "x": 1}]}',
    ),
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
    ("[[steps]]\nname = 'a'\n# a\n[[steps]]\n", "del it.steps[1]", "[[steps]]\nname = 'a'\n"),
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
    ("table = {a.b = 1, c = 2}\n", "it.table['a']['d'] = 3", ("1,", "1, a.d = 3,")),
    ("[a]\nside = 2\n# b\n[b]\n", "it.a = None", "# b\n[b]\n"),
    ("[table]\na = 1  # c\n", "it.table = {'b': 1}", ("a =", "b =")),
    ("[table.a]\n[table.a.z]\n", "it.table = {'b c': {'z': {}}}", (".a", '."b c"')),
    ("[table]\na = 1\n# b\nb = 2\n", "it.table = {'a': 1, 'x': 0, 'b': 2}", ("# b", "x = 0\n# b")),
    (
        "[table]\n# b\nb = 2e-5\n",
        "it.table = {'x': 0, 'b': 1e-5}",
        "[table]\nx = 0\n# b\nb = 1e-5\n",
    ),
    (
        "[table.a]\n\n[table.b]\n\n[table.c]\n",
        "it.table = {'a': {}, 'x': {'z': 1}, 'c': {}}",
        ("b]\n", "x]\nz = 1\n"),
    ),
    (
        "mode = 0\n# a\n[[steps]]\nname = 'a'\n# b\n[[steps]]\nname = 'b'\n# under b\n",
        "it.steps.reverse()",
        "mode = 0\n# b\n[[steps]]\nname = 'b'\n# under b\n\n# a\n[[steps]]\nname = 'a'\n",
    ),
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
        ("a.yaml", "words:\n# c\n- a\n- a\n", "it.words.pop()", r"\$\.words\[0\] .*a comment"),
        ("a.yaml", "sizes:\n- 8  # h\n- 2\n", "it.sizes.sort()", r"\$\.sizes\[0\] .*its place"),
        ("a.yaml", "words:\n- a  # c\n- b\n", "it.words = [*'bc']", r"\$\.words\[0\] .*two saves"),
        ("a.yaml", "words: [&x a, *x]\n", "it.words.pop()", r"\$\.words\[0\] equals"),
        ("a.yaml", "tags: [no, b]\n", "it.tags.add('c')", r"\$\.tags .*YAML 1\.1"),
        ("a.yaml", "tags:\n- a  # c\n", "it.tags.add('c')", r"\$\.tags .*a comment"),
        ("a.yaml", "words: [no]\n? name\n", "it.name = 'a'", r"\$\.name "),
        (
            "a.yaml",
            "x: &x {name: base}\nsteps:\n- {<<: *x, keep_ratio: true}\n",
            "it.steps[0] = Step(name='crop')",
            r"\$\.steps\[0\] .*another item.*ignores.*two saves",
        ),
        (
            "a.yaml",
            "steps:\n- {side: 2, name: a}  # c\n- {side: 3, name: a}\n",
            "it.steps = [Step(name='a', side=4)]",
            r"\$\.steps\[0\] .*new items.*a comment",
        ),
        (
            "a.yaml",
            "layer: {kind: pool, ceil: true}\n",
            "it.layer = Conv()",
            r"\$\.layer .*another class",
        ),
        (
            "a.yaml",
            "table:\n  a: true  # c\n  b: 1\n",
            "it.table = {'b': 1, 'x': True}",
            r"\$\.table\.a .*renamed or deleted.*two saves",
        ),
        (
            "a.toml",
            "[table.a]\nb = 1  # c\n",
            "it.table = {'x': {'b': 2}}",
            r"\$\.table\.a .*renamed and changed.*a comment",
        ),
        (
            "a.json",
            '{"named": {"a": {"x": 1}}}',
            "it.named = {'b': Step(side=2)}",
            r"\$\.named\.a .*ignores",
        ),
        (
            "a.yaml",
            "table: {a: &n 1, b: *n}\n",
            "it.table = {'b': 1, 'a': 1}",
            r"\$\.table\.b .*above its anchor &n",
        ),
        (
            "a.yaml",
            "words: [&w a, &w b]\nx: *w\n",
            "it.words.reverse()",
            r"\$\.words\[0\] .*two anchors",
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
        ("a.yaml", "a: &a {x: 2}\nb: *a\n", "it.b.size = 5", r"\$\.b .*alias.*ignores"),
        ("a.yaml", "a: &a {x: 2}\nb: *a\n", "it.a.size = 5", r"\$\.b .*alias.*ignores"),
        ("a.yaml", "a: &a {name: !ENV A}\nb: *a\n", "it.b.size = 5", r"\$\.b\.name .*!ENV"),
        ("a.yaml", "x: &x {a: 1}\ntable: {<<: *x}\n", "it.table.clear()", r"\$\.table\.a .*merge"),
        ("a.yaml", "table: {a: &n 4, b: *n}", "del it.table['a']", r"\$\.table\.a .*no anchor &n"),
        ("a.yaml", "a: {side: &s 2}\nsize: *s\n", "it.a = None", r"\$\.a .*no anchor &s"),
        ("a.yaml", "# c\nname: |\n  a", BICUBIC, r"\$ .*other values"),
        ("a.toml", "words = [\n'a', # c\n'b']\n", "it.words.reverse()", r"\$\.words .*a comment"),
        ("a.toml", "sizes = [\n1, # c\n2]\n", "it.sizes.pop()", r"\$\.sizes .*comment"),
        ("a.toml", "[table]\n\n# c\n[table.a]\n", "it.table['a'] = 2", r"\$\.table\.a .*a comment"),
        ("a.toml", "table.a.b = 1 # c\n", "it.table['a'] = 2", r"\$\.table\.a .*a comment"),
        ("a.toml", "# c\n[[table.a]]\n", "it.table['a'].append(2)", r"\$\.table\.a .*tables"),
    ],
)
def test_a_refusal_names_the_path_the_cause_and_the_remedy(name, text, code, words):
    with pytest.raises(DumpError, match=f"^cannot write {name}: {words}.*overwrite=True") as caught:
        saved(name, text, code)
    assert "hunter2" not in str(caught.value)
    assert str(caught.value).startswith(f"cannot write {name}: {caught.value.path} ")
    assert caught.value.code == ("secret" if "a secret" in str(caught.value) else "not_editable")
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
