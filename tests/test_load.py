"""`load` beside the stock route, which is `yaml.safe_load` and then `model_validate`."""

import math
from dataclasses import dataclass, make_dataclass
from datetime import date
from enum import Enum
from numbers import Real
from pathlib import Path
from typing import Annotated, Any, Literal

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, BeforeValidator, Field, create_model, model_validator
from typing_extensions import TypedDict

from layermodes import ConfigError, MLCPoolingType, ScaleMode, check, dialects, dump, load
from layermodes import InterpolateModeDescription as Interpolation

Pillow = Annotated[Interpolation, dialects.PILLOW]


class Label(Enum):
    cat = 0
    dog = 1


texts = st.sampled_from(["cat", "0", "-1", "", "a b", "é"])
numbers = st.integers(-2, 11)
floats = st.sampled_from([0.5, -2.0, 1e-6, math.inf, -math.inf])
anything = st.recursive(
    st.none() | st.booleans() | numbers | floats | texts,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(numbers | st.sampled_from(["cat", "12"]), inner, max_size=3)
    ),
    max_leaves=4,
)

# Each field is a type, with a strategy for its data.
KEYS = [
    (str, texts),
    (int, numbers),
    (Any, numbers | st.just("cat")),
    (Literal[0, 1], st.integers(0, 1)),
    (Label, st.integers(0, 1)),
    (Pillow, st.sampled_from([0, 2, 3])),
    (MLCPoolingType, numbers),
]
LEAVES = [
    *KEYS,
    (Any, anything),
    (float, floats),
    (Path, st.just("runs/a")),
    (ScaleMode, st.just("kCHANNEL")),
    (set[int], st.sets(numbers).map(sorted)),
]


def model_of(fields, kind):
    types = {name: type for name, (type, _) in fields.items()}
    data = {name: strategy for name, (_, strategy) in fields.items()}
    if kind == "dataclass":
        return make_dataclass("Part", types.items()), st.fixed_dictionaries(data)
    if kind == "typed dict":
        return TypedDict("Part", types), st.fixed_dictionaries(data)
    if kind == "aliases":
        types = {name: Annotated[type, Field(alias=name.upper())] for name, type in types.items()}
        data = {name.upper(): strategy for name, strategy in data.items()}
    declared = {name: (type, ...) for name, type in types.items()}
    model = create_model("Part", **declared, __config__={"extra": "allow"})
    return model, st.fixed_dictionaries(data, optional={"more": anything})


def models(fields, kinds):
    named = st.dictionaries(st.sampled_from("abc"), fields, min_size=1)
    return st.builds(model_of, named, st.sampled_from(kinds))


def containers(inner):
    return st.one_of(
        inner.map(lambda one: (list[one[0]], st.lists(one[1], max_size=2))),
        inner.map(lambda one: (tuple[one[0], ...], st.lists(one[1], max_size=2))),
        inner.map(lambda one: (one[0] | None, one[1] | st.none())),
        st.builds(
            lambda key, one: (dict[key[0], one[0]], st.dictionaries(key[1], one[1], max_size=3)),
            st.sampled_from(KEYS),
            inner,
        ),
        models(inner, ["model", "aliases", "dataclass", "typed dict"]),
    )


fields = st.recursive(st.sampled_from(LEAVES), containers, max_leaves=3)


@settings(max_examples=300)
@given(models(fields, ["model", "aliases"]), st.data())
def test_load_is_the_stock_route_and_dump_gives_the_data_back(tmp_path_factory, made, draws):
    model, documents = made
    file, data = tmp_path_factory.getbasetemp() / "a.yaml", draws.draw(documents)
    file.write_text(yaml.safe_dump(data, sort_keys=False))
    loaded = load(model, file)
    assert loaded == model.model_validate(yaml.safe_load(file.read_text()))
    dump(loaded, file)
    assert yaml.safe_load(file.read_bytes()) == data


@pytest.fixture
def loaded(tmp_path):
    def loaded(type, text, name="a.yaml"):
        (file := tmp_path / name).write_text(text)
        assert check(file, model=type).findings == []
        return load(type, file)

    return loaded


@dataclass
class Plain:
    weights: Any
    names: dict[str, str]
    size: tuple[int, int]
    folder: Path | str
    day: date | str


class Strict(BaseModel, strict=True):
    weights: Any
    names: dict[str, str]
    size: tuple[int, int]
    folder: Path | str
    day: date | str


FILES = {
    "a.yaml": "{weights: {0: 1, -1: 2, '2': 3}, names: {0: a}, size: [8, 8], folder: b, "
    "day: '2020-01-02'}",
    "a.py": "weights = {0: 1, -1: 2, '2': 3}; names = {0: 'a'}; size = 8, 8; folder = 'b'\n"
    "day = '2020-01-02'",
}


@pytest.mark.parametrize("type", [Plain, Strict])
@pytest.mark.parametrize("name", FILES)
def test_integer_keys_change_no_other_field(loaded, type, name):
    assert vars(loaded(type, FILES[name], name)) == {
        "weights": {0: 1, -1: 2, "2": 3},
        "names": {"0": "a"},
        "size": (8, 8),
        "folder": Path("b"),
        "day": date(2020, 1, 2),
    }


@pytest.mark.parametrize(
    ("name", "text"), [("a.yaml", "a: {1: x, '1': y}"), ("a.py", "a = {'1': 'y', 1: 'x'}")]
)
def test_a_number_and_its_text_are_two_keys(loaded, name, text):
    assert loaded(dict[str, Any], text, name) == {"a": {1: "x", "1": "y"}}


@dataclass
class Binary:
    names: dict[Literal[0, 1], str]
    size: tuple[int, int]
    folder: Path | str = ""


def test_literal_keys_in_a_strict_type(loaded):
    text = "{names: {0: a}, size: [8, 8], folder: b}"
    assert loaded(Binary, text) == Binary({0: "a"}, (8, 8), Path("b"))


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("{names: {0: a}, size: [8, '8']}", "$.size[1]"),
        ("{names: {0: a, 2: b}, size: [8, 8]}", '$.names["2"]'),
        ("{names: {0: a, 1: 5}, size: [8, 8]}", '$.names["1"]'),
    ],
)
def test_a_right_integer_key_is_no_finding_beside_a_mistake(tmp_path, text, path):
    (file := tmp_path / "a.yaml").write_text(text)
    assert [finding.path for finding in check(file, model=Binary).findings] == [path]


def test_a_validator_sees_integer_keys(loaded):
    in_order = BeforeValidator(lambda names: [names[key] for key in sorted(names)])
    assert loaded(Annotated[list[str], in_order], "{10: b, 9: a}") == ["a", "b"]

    class Counted(BaseModel):
        names: Any
        _first: str | None = None

        def model_post_init(self, context):
            self._first = self.names.get(0)

    assert loaded(Counted, "names: {0: a}")._first == "a"


def test_integer_keys_let_no_wrong_mode_in(tmp_path):
    class Net(BaseModel):
        pooling: MLCPoolingType

        @model_validator(mode="before")
        @classmethod
        def needs_a_background(cls, data):
            assert 0 in data["names"]
            return data

    (file := tmp_path / "a.yaml").write_text("{names: {0: a}, pooling: true}")
    with pytest.raises(ConfigError, match=r"\$\.pooling.*invalid_mode"):
        load(Net, file)


def test_a_field_that_json_cannot_validate(loaded):
    class Gain(BaseModel, arbitrary_types_allowed=True):
        gain: Real

    assert loaded(Gain, "gain: 0.5").gain == 0.5


def test_only_toml_has_an_empty_table(tmp_path):
    (tmp_path / "a.toml").write_text("# All defaults.\n")
    (tmp_path / "a.yaml").write_text("# All defaults.\n")
    assert load(dict[str, int], tmp_path / "a.toml") == {}
    with pytest.raises(ConfigError, match='needs "names"'):
        load(Binary, tmp_path / "a.toml")
    with pytest.raises(ConfigError, match="the file is empty"):
        load(dict[str, int], tmp_path / "a.yaml")
    assert check(tmp_path / "a.toml", model=dict[str, int]).findings[0].code == "no_match"
