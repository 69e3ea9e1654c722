"""YAML tags under `load` and under a model rule."""

import os
from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import pytest
from pydantic import (
    BaseModel,
    BeforeValidator,
    OnErrorOmit,
    create_model,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

from layermodes import ConfigError, ScaleMode, check, load

ENV = {"!ENV": os.environ.__getitem__}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TOKEN", "hunter2")


def loaded(type, text, tags=None):
    Path("a.yaml").write_text(text)
    return load(type, "a.yaml", tags=tags)


def refusal(type, text, tags=None):
    with pytest.raises(ConfigError) as caught:
        loaded(type, text, tags)
    [finding] = caught.value.findings
    return finding


def one(field):
    return create_model("One", it=(field, None), size=(int, 0))


class Grow(BaseModel):
    kind: Literal["Grow"] = "Grow"
    factor: int


class Shrink(BaseModel):
    kind: Literal["Shrink"] = "Shrink"
    factor: int


class Remote(BaseModel):
    port: int


class Local(BaseModel):
    folder: str = "."


@pytest.mark.parametrize(
    ("field", "marked"),
    [
        (str, "^!ENV KEY"),
        (str, "&anchor ^!ENV KEY"),
        (Any, "{a: [^!ENV KEY]}"),
        (bool, "^!ENV KEY"),
        (ScaleMode, "^!ENV kCHANNEL"),
        (set[Any], "[^!ENV KEY]"),
        (Grow | Shrink, "^!ENV {factor: 2}"),
        (Remote | Local, "{port: ^!ENV PORT}"),
        (list[OnErrorOmit[int]], "[1, ^!ENV KEY]"),
        (Annotated[str, BeforeValidator(str)], "^!ENV KEY"),
        (Annotated[str, BeforeValidator(str.lower)], "^!ENV KEY"),
        (Annotated[Path, BeforeValidator(lambda text: Path(text))], "^!ENV KEY"),
        (Annotated[int, BeforeValidator(lambda v: v if isinstance(v, int) else 0)], "^!ENV KEY"),
        (Annotated[Local, BeforeValidator(lambda v: {"folder": f"{v['a']}"})], "{a: ^!ENV KEY}"),
        (create_model("Open", __config__={"extra": "allow"}), "{a: ^!ENV KEY}"),
        (dict[str, int], "{^!ENV KEY: 1}"),
        (dict[str, int], "{<<: ^!ENV {a: 1}}"),
    ],
)
def test_an_unknown_tag_that_the_model_reads_is_refused_where_it_is(field, marked):
    finding = refusal(one(field), f"it: {marked.replace('^', '')}")
    assert (finding.code, finding.column) == ("model_error", marked.index("^") + 5)
    assert "!ENV" in finding.message
    assert "tags=" in finding.message or "on a key or after <<" in finding.message


@pytest.mark.parametrize("kind", [int, str | None, dict, Mapping])
def test_asking_for_the_type_of_a_tagged_value_is_reading_it(kind):
    class Square(BaseModel):
        size: int = 8

        @model_validator(mode="before")
        @classmethod
        def from_the_old_key(cls, data):
            return {"size": data["side"]} if isinstance(data.get("side"), kind) else {}

    assert "!ENV is unknown" in refusal(Square, "side: !ENV SIZE").message
    assert loaded(Square, "side: []\nother: !ENV SIZE").size == 8


def test_a_mistake_elsewhere_does_not_make_a_tag_read():
    doubled = Annotated[int, BeforeValidator(lambda text: text * 2)]
    assert refusal(one(doubled), "it: x\nother: !ENV SIZE").path == "$.it"


def test_a_tag_that_the_model_does_not_read_does_no_harm():
    class Copied(BaseModel):
        size: int

        @model_validator(mode="before")
        @classmethod
        def lower_keys(cls, data):
            return {key.lower(): value for key, value in deepcopy(data).items()}

    text = "SIZE: 1\na: !Own x\nb: [!ENV ABSENT]\nc: !Join [!Own x]"
    assert loaded(Copied, text, ENV | {"!Join": "".join}).size == 1


def test_a_merge_key_cannot_include_a_file():
    assert "!include" in refusal(Any, "<<: !include base.yaml", {"!include": dict}).message


def test_a_model_with_no_fields_reads_no_tag():
    assert loaded(create_model("Empty"), "a: !Own x").model_dump() == {}


def test_the_known_tags():
    text = "[!!python/tuple [1], !!timestamp 2020-01-02, !!str 1, !!float 1, !!map {}]"
    assert loaded(Any, text) == [[1], "2020-01-02", "1", 1.0, {}]


def test_a_function_gets_the_value_as_if_it_had_no_tag_inner_tags_first():
    calls = []
    tags = {"!Own": lambda value: calls.append(value) or len(calls), "!!binary": bytes.fromhex}
    text = "[&a !Own {0: !Own 1.5, b: !Own '2'}, *a, !!binary ff]"
    assert loaded(Any, text, tags) == [3, 3, b"\xff"]
    assert calls == [1.5, "2", {0: 1, "b": 2}]


def test_a_result_is_validated_like_any_value():
    tags = {"!Shrink": lambda fields: {"kind": "Shrink", **fields}}
    assert loaded(Grow | Shrink, "!Shrink {factor: 2}", tags) == Shrink(factor=2)
    assert refusal(Grow | Shrink, "!Shrink {factor: x}", tags).column == 18
    assert "!Own" in refusal(Grow | Shrink, "!Shrink {factor: !Own 2}", tags).message
    assert loaded(tuple[Path, int], "[!Path a, 1]", {"!Path": Path}) == (Path("a"), 1)


def test_a_function_that_raises_is_named_by_the_class_alone():
    finding = refusal(one(str), "it: !ENV ABSENT", ENV)
    assert (finding.column, finding.message) == (
        5,
        "the tag !ENV has a function that raised KeyError",
    )


def tell(value):
    raise ValueError(f"not {value}")


@pytest.mark.parametrize(
    ("field", "text"),
    [
        (int, "!ENV TOKEN"),
        (Annotated[str, BeforeValidator(tell)], "!ENV TOKEN"),
        (Annotated[Any, BeforeValidator(tell)], "[!ENV TOKEN]"),
        (Annotated[Any, BeforeValidator({}.__getitem__)], "!ENV TOKEN"),
        (Remote, "!Vault x"),
        (Annotated[Remote, BeforeValidator(lambda v: {"port": v["a"] + "!"})], "{a: !ENV TOKEN}"),
    ],
)
def test_no_message_shows_a_result(field, text):
    finding = refusal(one(field), f"it: {text}", ENV | {"!Vault": lambda _: {"port": "hunter2"}})
    assert "hunter2" not in str(finding)


@pytest.mark.parametrize("error", [ValueError, KeyError, partial(PydanticCustomError, "own")])
def test_nor_does_another_fields_validator(error):
    class Login(BaseModel):
        password: str
        user: str

        @field_validator("user")
        @classmethod
        def can_log_in(cls, user, info):
            raise error(f"no {user} has the password {info.data['password']}")

    assert "hunter2" not in str(refusal(Login, "password: !ENV TOKEN\nuser: a", ENV))
    assert "no a has the password b" in str(refusal(Login, "password: b\nuser: a", ENV))


def test_nor_a_key_of_a_result():
    closed = create_model("Closed", __config__={"extra": "forbid"})
    assert "hunter2" not in str(
        refusal(one(closed), "it: !Vault x", {"!Vault": lambda _: {"hunter2": 1}})
    )


def test_a_mode_and_the_other_fields_are_shown():
    assert "hunter2" in refusal(one(ScaleMode), "it: !ENV TOKEN", ENV).message
    assert "large" in refusal(one(str), "it: !ENV TOKEN\nsize: large", ENV).message


def test_a_model_rule_passes_over_a_scalar_or_a_list_and_checks_inside_a_mapping():
    class Net(BaseModel):
        scale: ScaleMode
        name: str
        sizes: Any
        step: Grow

    text = "scale: !ENV SCALE\nname: !ENV NAME\nsizes: !Range [a]\nstep: !Grow {factor: %s}"
    Path("a.yaml").write_text(text % 2)
    report = check("a.yaml", model=Net)
    assert (report.findings, report.skipped) == ([], 3)
    Path("a.yaml").write_text(text % "x")
    assert [finding.path for finding in check("a.yaml", model=Net).findings] == ["$.step.factor"]
