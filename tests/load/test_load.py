"""`load` beside the stock route, which is a format's own parser and then `model_validate`."""

import json
import math
import tomllib
from dataclasses import dataclass, make_dataclass
from datetime import date
from enum import Enum
from numbers import Real
from pathlib import Path
from typing import Annotated, Any, Literal

import pytest
import tomlkit
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    SecretStr,
    ValidationError,
    WrapValidator,
    create_model,
    field_validator,
    model_validator,
)
from pydantic_core import core_schema
from typing_extensions import TypedDict

from layermodes import ConfigError, MLCPoolingType, ScaleMode, check, dialects, dump, load
from layermodes import InterpolateModeDescription as Interpolation
from layermodes._load import reader

Pillow = Annotated[Interpolation, dialects.PILLOW]
MadePath = Annotated[Path, BeforeValidator(lambda text: Path(text))]


class Label(Enum):
    cat = 0
    dog = 1


class Device(Enum):
    cpu = "cpu"
    unset = None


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
paths, days = st.sampled_from(["runs/a", "s3://bucket/x/"]), st.just("2020-01-02")

# Each field is a type, with a strategy for its data. Some of the data is wrong.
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
    (ScaleMode, st.just("kCHANNEL")),
    (set[int], st.sets(numbers).map(sorted)),
    (Path, paths),
    (Path | str, paths),
    (MadePath, paths),
    (date, days),
    (date | str, days | texts),
    (Device, st.sampled_from(["cpu", None, "gpu"])),
    (Device | str, st.sampled_from(["cpu", "gpu"])),
]
VALIDATORS = [BeforeValidator(lambda value: value), WrapValidator(lambda one, inner: inner(one))]


def model_of(fields, kind):
    types = {name: type for name, (type, _) in fields.items()}
    data = {name: strategy for name, (_, strategy) in fields.items()}
    if kind == "dataclass":
        return make_dataclass("Part", types.items()), st.fixed_dictionaries(data)
    if kind == "typed dict":
        return TypedDict("Part", types), st.fixed_dictionaries(data)
    declared = {name: (type, ...) for name, type in types.items()}
    extra, others = "allow", {"more": anything}
    if kind == "aliases":
        declared = {name: (type, Field(alias=name.upper())) for name, type in types.items()}
        data = {name.upper(): strategy for name, strategy in data.items()}
        extra, others = "forbid", {"a": texts}
    declared["out"] = Path, Field(Path("out"), validate_default=True)
    model = create_model("Part", **declared, __config__={"extra": extra})
    return model, st.fixed_dictionaries(data, optional=others)


def models(fields, kinds):
    named = st.dictionaries(st.sampled_from("abc"), fields, min_size=1)
    return st.builds(model_of, named, st.sampled_from(kinds))


def containers(inner):
    validators = st.sampled_from(VALIDATORS)
    return st.one_of(
        inner.map(lambda one: (list[one[0]], st.lists(one[1], max_size=2))),
        inner.map(lambda one: (tuple[one[0], ...], st.lists(one[1], max_size=2))),
        inner.map(lambda one: (one[0] | None, one[1] | st.none())),
        st.builds(lambda one, validator: (Annotated[one[0], validator], one[1]), inner, validators),
        st.builds(
            lambda key, one: (dict[key[0], one[0]], st.dictionaries(key[1], one[1], max_size=3)),
            st.sampled_from(KEYS),
            inner,
        ),
        models(inner, ["model", "aliases", "dataclass", "typed dict"]),
    )


fields = st.recursive(st.sampled_from(LEAVES), containers, max_leaves=3)


def as_yaml(data, random):
    """Write YAML in which merge keys give some keys, and aliases repeat some values."""
    anchors = {}

    def flow(value):
        if not isinstance(value, dict | list):
            return yaml.safe_dump([value], default_flow_style=True).strip()[1:-1]
        if anchor := anchors.get(repr(value)):
            return f"*{anchor}"
        if isinstance(value, list):
            text = f"[{', '.join(map(flow, value))}]"
        else:
            pairs = [f"{flow(key)}: {flow(item)}" for key, item in value.items()]
            if (own := random.randint(0, len(pairs))) < len(pairs):
                pairs[own:] = ["<<: [{}]".format(", ".join(f"{{{one}}}" for one in pairs[own:]))]
            text = f"{{{', '.join(pairs)}}}"
        anchors[repr(value)] = f"a{len(anchors)}"
        return f"&{anchors[repr(value)]} {text}"

    return flow(data)


def without_nulls(data):
    if isinstance(data, dict):
        return {key: without_nulls(item) for key, item in data.items() if item is not None}
    return [without_nulls(one) for one in data if one is not None] if type(data) is list else data


def as_toml(data, random):
    return tomlkit.dumps(without_nulls(json.loads(json.dumps(data))))


FORMATS = {
    "yaml": (as_yaml, yaml.safe_load),
    "json": (lambda data, random: json.dumps(data), json.loads),
    "toml": (as_toml, tomllib.loads),
}


def stock_route(model, data):
    """Return the `repr` of the result, which shows types and the order of keys, or the errors."""
    try:
        return repr(model.model_validate(data))
    except ValidationError as error:
        return error.errors()


@pytest.mark.parametrize("extension", FORMATS)
@settings(max_examples=200)
@given(models(fields, ["model", "aliases"]), st.data(), st.randoms(use_true_random=False))
def test_load_is_the_stock_route(tmp_path_factory, extension, made, draws, random):
    (model, documents), (write, read) = made, FORMATS[extension]
    file = tmp_path_factory.mktemp("stock") / f"a.{extension}"
    file.write_text(text := write(draws.draw(documents), random), encoding="utf-8")
    expected = stock_route(model, read(text))
    if isinstance(expected, str):
        assert repr(load(model, file)) == expected
    elif not any("[key]" in error["loc"] for error in expected):  # We try such a key as a number.
        with pytest.raises(ConfigError):
            load(model, file)


@given(models(fields, ["model", "aliases"]), st.data())
def test_what_dump_writes_loads_again(tmp_path_factory, made, draws):
    model, documents = made
    data = draws.draw(documents)
    assume(isinstance(stock_route(model, data), str))
    value, file = model.model_validate(data), tmp_path_factory.mktemp("saved") / "a.yaml"
    dump(value, file)
    assert load(model, file) == value == model.model_validate(yaml.safe_load(file.read_bytes()))


@pytest.fixture
def loaded(tmp_path):
    def loaded(type, text, name="a.yaml"):
        (file := tmp_path / name).write_text(text)
        assert check(file, model=type, ignore="not_a_mode").findings == []
        return load(type, file)

    return loaded


@dataclass
class Plain:
    weights: Any
    names: dict[str, str]
    size: tuple[int, int]
    folder: Path
    day: date


class Strict(BaseModel, strict=True):
    weights: Any
    names: dict[str, str]
    size: tuple[int, int]
    folder: Path
    day: date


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
    folder: Path = Path()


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


@pytest.mark.parametrize(("size", "findings"), [(8, 0), (0, 1)])
def test_an_ordinary_model_is_validated_once(tmp_path, size, findings):
    sizes = []

    class Net(BaseModel):
        names: dict[int, str]
        size: int

        @field_validator("size")
        @classmethod
        def is_positive(cls, size):
            sizes.append(size)
            assert size

    (file := tmp_path / "a.yaml").write_text(f"names: {{0: a}}\nsize: {size}")
    assert (len(check(file, model=Net).findings), sizes) == (findings, [size])


@pytest.mark.parametrize(
    ("type", "name", "text", "expected"),
    [
        (dict[str, int], "a.yaml", "{3.10: 1, 007: 2, 0x1F: 3}", {"3.10": 1, "007": 2, "0x1F": 3}),
        (dict[Any, int], "a.yaml", "{3.10: 1, 0x7: 2, 1_000: 3}", {"3.10": 1, 7: 2, 1000: 3}),
        (dict[float, int], "a.yaml", "{3.10: 1, 2: 2}", {3.1: 1, 2.0: 2}),
        (dict[bool, int], "a.json", '{"true": 1}', {True: 1}),
        (dict[Pillow, int], "a.json", '{"3": 1}', {Interpolation.Bicubic: 1}),
        (dict[MLCPoolingType, int], "a.toml", "99 = 1", {MLCPoolingType(99): 1}),
        (dict[Label, list[Label]], "a.toml", "1 = [0]", {Label.dog: [Label.cat]}),
        (dict[str, Any], "a.toml", "day = 2020-01-02", {"day": "2020-01-02"}),
        (dict[str, SecretStr], "a.toml", "token = 'a'", {"token": SecretStr("a")}),
        (tuple[int] | dict[Literal[0], tuple[int]], "a.json", '{"0": [1]}', {0: (1,)}),
        (tuple[MadePath], "a.json", '["a"]', (Path("a"),)),
    ],
)
def test_the_form_of_a_key_and_what_no_file_can_hold(loaded, type, name, text, expected):
    assert repr(loaded(type, text, name)) == repr(expected)


@pytest.mark.parametrize(
    ("type", "name", "text", "words"),
    [
        (dict[Pillow, int], "a.json", '{"1": 1}', "unsupported_mode"),
        (dict[Pillow, int], "a.yaml", "{1: 1}", "unsupported_mode"),
        (dict[Pillow, int], "a.json", '{"03": 1}', "invalid_mode"),
        (dict[int, int], "a.yaml", "{007: x}", r'1:7: \$\["007"\]'),
        (dict[str, int], "a.yaml", "{1: 1, '1': 2}", "1:2: "),
        (tuple[Path, int, bool], "a.yaml", "[a, '1', 1]", r"(?s)\$\[1\].*\$\[2\]"),
    ],
)
def test_another_attempt_lets_no_mistake_in(tmp_path, type, name, text, words):
    (file := tmp_path / name).write_text(text)
    with pytest.raises(ConfigError, match=words):
        load(type, file)


def test_a_class_that_reads_only_json(loaded):
    schema = core_schema.json_or_python_schema(
        core_schema.no_info_after_validator_function(range, core_schema.int_schema()),
        core_schema.is_instance_schema(range),
    )
    model = create_model("It", it=(Annotated[range, GetPydanticSchema(lambda *_: schema)], ...))
    assert loaded(model, "it: 3").it == range(3)


class MaxPool(BaseModel):
    pooling: Literal[MLCPoolingType.Max]


class AveragePool(BaseModel):
    pooling: Literal[MLCPoolingType.Average]


@pytest.mark.parametrize(
    "type",
    [
        MaxPool,
        MaxPool | AveragePool,
        Annotated[MaxPool | AveragePool, Field(discriminator="pooling")],
    ],
)
def test_a_literal_of_an_open_type_is_told_to_use_numbers(tmp_path, type):
    (file := tmp_path / "a.yaml").write_text("pooling: 1")
    with pytest.raises(ConfigError) as caught:
        load(type, file)
    [finding] = caught.value.findings
    assert (finding.path, "NUMBERS" in finding.hint) == ("$.pooling", True)
    assert check(file, model=type).findings == [finding]


@pytest.mark.parametrize("nested", [False, True])
def test_a_model_is_described_once_and_again_when_it_is_rebuilt(tmp_path, monkeypatch, nested):
    class Net(BaseModel):
        size: int

    made, outline = [], reader.Outline
    monkeypatch.setattr(reader, "Outline", lambda schema, serde: made.append(1) or outline(schema))
    (file := tmp_path / "a.yaml").write_text(
        "[{size: 1, more: 2}]" if nested else "size: 1\nmore: 2"
    )
    type = list[Net] if nested else Net
    assert load(type, file) == load(type, file)
    assert len(made) == 1
    Net.model_config["extra"] = "forbid"
    Net.model_rebuild(force=True)
    with pytest.raises(ConfigError, match='no field "more"'):
        load(type, file)
