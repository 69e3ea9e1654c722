"""The scanner of TOML's positions, held to what `tomllib` reads at each of them."""

import json
import tomllib
from random import Random

import pytest
from support import SEEDS, paths_in

from layermodes._formats import TOML, parse

KEYS = ["a", "b-1", "0", "true", "a.b", "", "#", "é", '"', "[x]", "=", "a b"]
SCALARS = [
    *("1", "-1_000", "0x1F", "+1.5e-3", "-inf", "true", "07:32:00", "1979-05-27"),
    *("1979-05-27 07:32:00Z", "1979-05-27T00:32:00.5-07:00"),
    *('""', "''", r'"\"# ]"', r"'\'", '"é, }"', '"""\n[a]\nb = "1" """', "'''#\n'''''", '"""a""""'),
]


class Writer:
    """Writes a random TOML text, in every form that a key, a value and a table can have."""

    def __init__(self, random):
        self.random = random

    def gap(self):
        return self.random.choice(["", "", " ", "\t "])

    def line_end(self):
        return self.random.choice(["\n", "\n\n", ' # [a] = "\n', "#'''\n  "])

    def key(self, names):
        def part(name):
            forms = [json.dumps(name), f"'{name}'"]
            if name in KEYS[:4]:
                forms.append(name)
            return self.gap() + self.random.choice(forms) + self.gap()

        return ".".join(map(part, names))

    def pairs(self, names, depth):
        for name in names:
            dotted = [name, *self.random.choices(KEYS, k=self.random.choice([0, 0, 1, 2]))]
            yield f"{self.key(dotted)}={self.gap()}{self.value(depth)}"

    def value(self, depth):
        kind, size = self.random.randrange(4), self.random.randrange(4)
        if kind == 0 and depth:
            return "{" + ",".join(self.pairs(self.random.sample(KEYS, size), depth - 1)) + " }"
        if kind == 1 and depth:
            ends = [",", ", ", "," + self.line_end(), self.line_end() + ","]
            items = (self.value(depth - 1) + self.random.choice(ends) for _ in range(size))
            return "[" + "".join(items) + self.random.choice(["", self.value(0)]) + "]"
        return self.random.choice(SCALARS)

    def table(self, names, depth):
        *own, first, second = self.random.sample(KEYS, self.random.randint(2, 5))
        text = "".join(pair + self.line_end() for pair in self.pairs(own, 2))
        for name in [first, second][: self.random.randint(0, depth)]:
            inner = [*names, name, *self.random.choices(KEYS, k=self.random.randrange(2))]
            for header in self.random.choice([["[{}]"], ["[[{}]]"], ["[[{}]]"] * 2]):
                text += header.format(self.key(inner)) + self.line_end()
                text += self.table(inner, depth - 1)
        return text


def test_every_value_is_found_with_its_own_text():
    for seed in SEEDS:
        text = Writer(Random(seed)).table([], 2)
        expected = dict(paths_in([tomllib.loads(text)]))
        found = {(0,)}
        for entry in parse(text.encode(), TOML).entries():
            found |= {entry.path, *(part.path for part in entry.key)}
            for part in entry.key:
                assert tomllib.loads(f"{text[part.start : part.end]} = 1") == {part.path[-1]: 1}
            if entry.holder:
                written = text[entry.value_start : entry.end]
                assert tomllib.loads(f"it = {written}") == {"it": expected[entry.path]}
        assert found == expected.keys()


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [("[k]\n[k", 2, 2), ("k = 1\nk = 2 = [", 2, 1), ("k = 1\n k . a = [{}]]", 2, 2)],
)
def test_a_repeated_key_is_found_before_more_that_is_wrong(project, text, line, column):
    assert project.check_file("a.toml", text).places == [(line, column, "repeated_key")]
