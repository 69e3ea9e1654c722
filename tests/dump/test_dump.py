"""`dump`, judged by other libraries' readers."""

import json
import math
import os
import subprocess
import sys
import tomllib
from collections import OrderedDict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import pytest
import ruamel.yaml
import tomlrt
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    Json,
    PlainSerializer,
    SecretStr,
    computed_field,
    create_model,
)
from typing_extensions import TypedDict

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType, ScaleMode, ScaleModeModel, dialects, dump, load
from layermodes import MPSGraphPaddingStyle as Padding

Pillow = Annotated[Interpolation, dialects.PILLOW]
READERS = {"json": json.loads, "yaml": yaml.safe_load, "YML": yaml.safe_load, "toml": tomllib.loads}


@dataclass
class Step:
    resample: Pillow


class Config(BaseModel):
    scale: ScaleMode = Field(ScaleMode.kCHANNEL, alias="scale-mode")
    name: str = "é"
    weights: dict[MLCPoolingType, float] = {MLCPoolingType(99): 1e-6}
    steps: list[Step] = [Step(Interpolation.Bicubic)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("extension", READERS)
def test_it_writes_the_spellings_in_field_order(extension):
    dump(Config(), file := Path(f"a.{extension}"))
    text = file.read_text(encoding="utf-8")
    data = READERS[extension](text)
    assert data == {
        "scale-mode": "kCHANNEL",
        "name": "é",
        "weights": {99 if READERS[extension] is yaml.safe_load else "99": 1e-6},
        "steps": [{"resample": 3}],
    }
    assert list(data)[:2] == ["scale-mode", "name"]
    assert ("é" in text, text[-1], text.count("\n") > 4) == (True, "\n", True)
    assert load(Config, file) == Config()


def test_a_bare_value():
    dump([Interpolation.Bicubic], "a.yaml", type=list[Pillow])
    assert Path("a.yaml").read_text() == "- 3\n"
    for value in (ScaleMode.kCHANNEL, ScaleModeModel("kCHANNEL")):
        dump(value, "a.json")
        assert Path("a.json").read_text() == '"kCHANNEL"\n'


@given(st.text("0178abeEfinlNoxy_+-.:~=<# \n\x85\u2028", max_size=5))
@example("no")
@example("1e-6")
@example("0o17")
@example("y")
@example("<<")
def test_yaml_means_the_same_in_both_versions(tmp_path_factory, text):
    data, file = {text: [text, 1e-6, 1e20]}, tmp_path_factory.mktemp("saved") / "a.yaml"
    dump(data, file, type=dict[str, Any])
    written = file.read_text(encoding="utf-8")
    assert yaml.safe_load(written) == data
    for version in ("1.1", "1.2"):
        reader = ruamel.yaml.YAML(typ="safe", pure=True)
        assert reader.load(f"%YAML {version}\n---\n{written}") == data


class Optional(BaseModel):
    name: str = "a"
    unset: Pillow | None = None
    preset: Pillow | None = Interpolation.Nearest
    sizes: list[int | None] = []


def test_toml_leaves_a_null_out():
    dump(Optional(), "a.toml")
    assert tomllib.loads(Path("a.toml").read_text()) == {"name": "a", "preset": 0, "sizes": []}


def model_of(field, value, **settings):
    """Make a model of one field, and give it a value as an assignment does: with no validation."""
    return create_model("One", it=(field, ...), __config__=settings).model_construct(it=value)


def saved(value, name="a.yaml"):
    dump(value, name)
    return READERS[name.partition(".")[2]](Path(name).read_text(encoding="utf-8"))


class Frozen(BaseModel, frozen=True):
    sizes: frozenset[int]


@dataclass
class Weights:
    by_class: Any


Torch = Annotated[Padding, dialects.TORCH]


@pytest.mark.parametrize(
    ("field", "value", "data"),
    [
        (dict[int, str], {0: "cat", -1: "none"}, {0: "cat", -1: "none"}),
        (dict[str, str], {"0": "cat"}, {"0": "cat"}),
        (dict[Literal[0, 1], str], {0: "cat"}, {0: "cat"}),
        (dict[Pillow, int], {Interpolation.Bicubic: 1}, {3: 1}),
        (dict[Torch, dict[int, int]], {Padding.TF_SAME: {1: 2}}, {"same": {1: 2}}),
        (Any, [{0: 1.0, "1": 2.0}], [{0: 1.0, "1": 2.0}]),
        (Weights, Weights({0: math.inf}), {"by_class": {0: math.inf}}),
        (set[int], {10, 9, -1, 2**40}, [-1, 9, 10, 2**40]),
        (set[float], {math.inf, 10.5, 9.5}, [9.5, 10.5, math.inf]),
        (set[Pillow], set(Interpolation), [0, 2, 3]),
        (set[Frozen], {Frozen(sizes=[8, 1]), Frozen(sizes=[])}, [{"sizes": [1, 8]}, {"sizes": []}]),
        (list[float], (0.5, 0.5), [0.5, 0.5]),
        (Any, {"size": (8, ())}, {"size": [8, []]}),
        (Path, "runs", "runs"),
        (set[Path], {"runs"}, ["runs"]),
        (Path | str, Path("runs"), "runs"),
        (set[Path | str], {Path("a"), "b"}, ["a", "b"]),
        (dict[Path | str, int], {Path("a"): 1}, {"a": 1}),
        (Pillow, 3, 3),
        (dict[Pillow, int], {3: 1}, {3: 1}),
        (Annotated[Interpolation, dialects.OPENCV], 5, 1),
        (Frozen, {"sizes": [1]}, {"sizes": [1]}),
        (Torch | int, Padding.TF_SAME, "same"),
        (Torch | int, 0, 0),
        (Json[list[int]], [1], "[1]"),
    ],
)
def test_what_is_no_loss_is_saved(field, value, data):
    assert repr(saved(model_of(field, value))) == repr({"it": data})


@pytest.mark.parametrize("name", ["a.json", "a.toml"])
def test_only_yaml_has_integer_keys(name):
    value = {0: {"a": 1}, 1: 2}  # TOML writes a table after the plain values.
    assert saved(model_of(Any, value), name) == {"it": {"0": {"a": 1}, "1": 2}}


@pytest.mark.parametrize(
    "moment", [date(2020, 1, 2), time(3, 4), datetime(2020, 1, 2), datetime(2020, 1, 2, tzinfo=UTC)]
)
def test_toml_has_its_own_dates(moment):
    assert saved(model_of(list[type(moment)], [moment]), "a.toml") == {"it": [moment]}
    assert saved(model_of(str, moment.isoformat()), "b.toml") == {"it": moment.isoformat()}


@pytest.mark.parametrize("field", [float, float | None, Any])
@pytest.mark.parametrize("number", [math.inf, -math.inf, math.nan])
def test_infinity_and_nan(field, number):
    for name in ("a.yaml", "a.toml"):
        assert repr(saved(model_of(field, number), name)) == repr({"it": number})
    with pytest.raises(ValueError, match=r"\$\.it.*ser_json_inf_nan"):
        dump(model_of(field, number), "a.json")
    constants = model_of(field, number, ser_json_inf_nan="constants")
    assert repr(saved(constants, "a.json")) == repr({"it": number})


def test_a_set_has_one_order_under_any_hash_seed():
    code = (
        "from layermodes import dump; import sys;"
        "dump({frozenset(w) for w in ('cab', 'fed', 'ihg')}, sys.argv[1], type=set[frozenset[str]])"
    )
    for seed in "123":
        command = [sys.executable, "-c", code, "a.json"]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
        assert json.loads(Path("a.json").read_text()) == [list("abc"), list("def"), list("ghi")]


@pytest.mark.parametrize(
    ("extra", "data"),
    [("ignore", {"size": 2, "area": 4}), ("forbid", {"size": 2}), ("allow", {"size": 2})],
)
def test_computed_fields_and_private_attributes(extra, data):
    class Square(BaseModel, extra=extra):
        size: int = 2
        _uses: int = 0

        @computed_field
        @cached_property
        def area(self) -> int:
            return self.size**2

    square = Square()
    square._uses = square.area
    assert saved(square) == data


def test_a_model_of_nulls_is_an_empty_toml_file():
    class Unset(BaseModel):
        name: str | None = None

    assert saved(Unset(), "a.toml") == {}
    assert load(Unset, "a.toml") == Unset()


class Lossy(BaseModel):
    token: SecretStr | None = None
    password: str = Field("", exclude=True)
    step: Step | None = None
    note: str = "hunter2"


@dataclass
class LongStep(Step):
    size: int = 8


class Named(TypedDict):
    name: str


def tell(value):
    raise RuntimeError(f"not {value}")


def refuse(value):
    raise ValueError(f"not {value}")


CIRCLE = []
CIRCLE.append(CIRCLE)


@pytest.mark.parametrize(
    ("value", "name", "words"),
    [
        (Lossy(token="hunter2"), "a.json", r"\$\.token would load again as .*secret"),
        (Lossy(password="hunter2"), "a.yaml", r"\$\.password would load again .*excluded"),
        (Lossy(step=LongStep(Interpolation.Nearest)), "a.json", r"\$\.step .* as a Step"),
        (Optional(preset=None), "a.toml", r"\$\.preset would load again as .*Nearest.*no null"),
        (Optional(sizes=[1, None]), "a.toml", r"\$\.sizes\[1\] is null"),
        (model_of(int | None, None), "a.toml", r"\$\.it: TOML has no null"),
        (model_of(Any, {"a": None}), "a.toml", r"\$\.it\.a would be lost: TOML has no null"),
        (model_of(Named, {"name": "", "b": "hunter2"}), "a.yaml", r"\$\.it\.b would be lost"),
        (model_of(Any, {0.5: "hunter2"}), "a.yaml", r'\$\.it\["0.5"\] would be lost'),
        (model_of(Any, {1: "a", "1": "hunter2"}), "a.yaml", r"\$\.it has keys that would merge"),
        (model_of(Any, Path("hunter2")), "a.yaml", r"\$\.it would load again as a str.*Path"),
        (model_of(SecretStr | str, SecretStr("hunter2")), "a.yaml", r"\$\.it .*secret"),
        (model_of(OrderedDict, OrderedDict(a={}, b=1)), "a.toml", r"\$\.it .*another order"),
        (model_of(Any, Padding.Explicit), "a.yaml", r"\$\.it would load again as an int"),
        (model_of(Any, {Padding.Explicit: 1}), "a.yaml", r"\$\.it\[0\] would be lost"),
        (model_of(Any, {"hunter2"}), "a.yaml", r"\$\.it would load again as a list"),
        (model_of(Torch | int, Padding.Explicit), "a.yaml", r"\$\.it .*Explicit has no spelling"),
        (model_of(set[Torch | int], {Padding.Explicit}), "a.json", r"\$\.it .*no spelling"),
        (model_of(Torch | int, MLCPoolingType.Max), "a.json", r"\$\.it .*MLCPoolingType.Max"),
        (Optional.model_construct(preset="bilnear"), "a.yaml", r"\$\.preset .*bilnear"),
        (model_of(list[Pillow], [0, 2, 9, 3]), "a.yaml", r"\$\.it\[2\] has a wrong mode.* 9"),
        (model_of(Lossy | Step, Lossy.model_construct(step=Step(9))), "a.json", r"resample.* 9"),
        (model_of(Pillow | ScaleMode, "bilnear"), "a.yaml", r"\$\.it: .*bilnear"),
        (model_of(int, "hunter2"), "a.yaml", r"\$\.it: the model refuses it \(int_parsing\)"),
        (model_of(Annotated[str, AfterValidator(refuse)], "hunter2"), "a.yaml", "value_error"),
        (model_of(Annotated[str, AfterValidator(tell)], "hunter2"), "a.yaml", "in a validator"),
        (model_of(Annotated[str, AfterValidator(str.swapcase)], "hunter2"), "a.yaml", "changes it"),
        (model_of(Annotated[str, PlainSerializer(tell)], "hunter2"), "a.yaml", r"\$\.it is of"),
        (model_of(Annotated[str, Field(exclude=True)], "hunter2"), "a.yaml", r"\$\.it: .*excluded"),
        (model_of(Any, {"a": [0, object()]}), "a.json", r"\$\.it\.a\[1\] is of type object"),
        (model_of(Any, CIRCLE), "a.json", r"\$\.it\[0\] is of type list"),
        ("hunter2", "a.toml", "holds a mapping"),
        ([ScaleMode.kCHANNEL], "a.json", "needs its type"),
        (object(), "a.json", "not JSON serializable"),
        (Config(), "a.py", "does not end in .json, .yaml, .yml or .toml"),
    ],
    ids=lambda argument: argument if isinstance(argument, str) else "",
)
def test_a_loss_is_refused_by_its_path_and_shows_no_value(value, name, words):
    Path(name).write_text("before")
    with pytest.raises(ValueError, match=f"^cannot write {name}: .*{words}") as refusal:
        dump(value, name, overwrite=True)
    assert "hunter2" not in str(refusal.value)
    assert (refusal.value.__cause__, refusal.value.__context__) == (None, None)
    assert (os.listdir(), Path(name).read_text()) == ([name], "before")


@pytest.mark.parametrize("text", ["", "name = 'a'"])
@pytest.mark.parametrize("error", [tomlrt.TOMLError, KeyError])
def test_no_exception_of_tomlrt_escapes(monkeypatch, error, text):
    def fail(table):
        raise error("hunter2")

    monkeypatch.setattr(tomlrt, "dumps", fail)
    Path("a.toml").write_text(text)
    with pytest.raises(ValueError, match=r"^cannot write a\.toml: tomlrt") as refusal:
        dump(Optional(sizes=[1]), "a.toml")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("extension", ["json", "yaml", "toml"])
def test_a_value_at_the_limit_of_nesting_is_edited(extension):
    opening = "{a = " if extension == "toml" else '{"a": '
    text = opening * 200 + "1" + "}" * 200
    (file := Path(f"a.{extension}")).write_text(text[1:-1] if extension == "toml" else text)
    inner = value = load(Any, file)
    while inner["a"] != 1:
        inner = inner["a"]
    inner["a"] = 2
    dump(value, file, type=Any)
    assert "2}" in file.read_text()
