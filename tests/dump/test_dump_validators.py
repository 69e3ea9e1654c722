"""`dump` for models whose validators or defaults stand between the file and the value."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import AfterValidator, BaseModel, Field, SecretStr, create_model, model_validator
from pydantic_settings import BaseSettings

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import dialects, dump, load

pytestmark = pytest.mark.usefixtures("project")


def saved(model, text, code, name="a.yaml"):
    """Load a text, run `code` on its value `it`, save that, and return the file's text."""
    Path(name).write_text(text)
    value = load(model, name)
    exec(code, globals() | {"it": value})
    dump(value, name)
    assert load(model, name).model_dump_json(warnings=False) == value.model_dump_json(
        warnings=False
    )
    return Path(name).read_text()


def refusal(model, text, code, name="a.yaml"):
    with pytest.raises(ValueError, match=f"^cannot write {name}: ") as caught:
        saved(model, text, code, name)
    assert Path(name).read_text() == text
    return str(caught.value)


def one(field, validator):
    return create_model("One", it=(Annotated[field, AfterValidator(validator)], ...), size=(int, 0))


class Step(BaseModel):
    name: str
    size: int = 1
    enabled: bool = True


Enabled = one(list[Step], lambda steps: [step for step in steps if step.enabled])
ByName = one(list[Step], lambda steps: sorted(steps, key=lambda step: step.name))


class Doubling(BaseModel):
    sizes: list[int]

    @model_validator(mode="before")
    @classmethod
    def repeat_a_single_size(cls, data):
        return {"sizes": [data["sizes"][0]] * 2 if len(data["sizes"]) == 1 else data["sizes"]}


def test_a_list_whose_length_a_validator_changes_is_written_anew():
    assert saved(Doubling, "sizes: [1]  # c\n", "it.sizes[1] = 2") == "sizes: [1, 2]  # c\n"


class Migrating(BaseModel):
    size: int

    @model_validator(mode="before")
    @classmethod
    def prefer_the_old_key(cls, data):
        return {"size": data.get("old_size") or data["size"]}


def test_an_edit_that_a_validator_undoes_is_refused():
    with pytest.raises(ValueError, match=r"\$\.size .*a validator.*overwrite=True"):
        saved(Migrating, "old_size: 1\n", "it.size = 2")


@pytest.mark.parametrize("text", ["it: null\n", "it: a\n"])
def test_a_field_that_a_validator_resets_is_refused(text):
    model = one(Path | None, lambda folder: None)
    assert "$.it would load again as None: a validator" in refusal(model, text, "it.it = 'b'")


def test_a_field_that_a_validator_fills_is_refused_for_that():
    model = one(str | None, lambda name: name or "run")
    assert "$.it would load again as a str: a validator fills" in refusal(
        model, "it: a\n", "it.it = None"
    )


@pytest.mark.parametrize(
    "code", ["it.it[0].size = 2", "it.it.clear()", "it.it.append(Step(name='c'))"]
)
def test_an_item_that_a_validator_drops_is_not_deleted(code):
    text = "it:\n- {name: a, enabled: false}\n- {name: b}\n"
    assert "an item that a validator drops" in refusal(Enabled, text, code)
    assert saved(Enabled, text, "it.size = 2") == f"{text}size: 2\n"


def test_nor_is_one_that_a_validator_swaps_for_another():
    model = one(list[str], lambda names: [name for name in names if name != "off"] + ["end"])
    assert "a validator drops" in refusal(model, 'it: ["off", a]\n', "it.it[0] = 'b'")


def test_a_list_that_a_validator_sorts_is_written_anew():
    text = "it:\n- name: b\n- name: a\n"
    assert saved(ByName, text, "it.it[0].size = 2") == "it:\n- name: a\n  size: 2\n- name: b\n"
    assert "a comment" in refusal(ByName, text.replace("b", "b  # c"), "it.it[0].size = 2")
    assert "ignores" in refusal(ByName, text + "  x: 1\n", "it.it[0].size = 2")


def test_a_dict_that_a_validator_sorts_gets_its_new_key_at_the_end():
    Path("a.yaml").write_text("it:\n  b: 1  # c\n")
    value = load(one(dict[str, int], lambda entries: dict(sorted(entries.items()))), "a.yaml")
    value.it["a"] = 2
    dump(value, "a.yaml")
    assert Path("a.yaml").read_text() == "it:\n  b: 1  # c\n  a: 2\n"


class Train(BaseModel):
    lr: float = 0.1
    key: str = ""


class Limits(BaseModel):
    low: int
    high: int


class Settings(BaseSettings, env_prefix="APP_", env_nested_delimiter="__"):
    name: str = ""
    train: Train = Train()
    more: dict[str, str] = {}
    limits: Limits = Field(default_factory=lambda: Limits(low=0, high=1))


@pytest.mark.parametrize(
    ("code", "added"),
    [
        ("it.train.lr = 0.5", "train:\n  lr: 0.5\n"),
        ("it.more['a'] = 'b'", "more:\n  a: b\n"),
        (
            "it.train.lr = 0.5; it.limits.high = 2",
            "train:\n  lr: 0.5\nlimits:\n  low: 0\n  high: 2\n",
        ),
    ],
)
def test_an_omitted_section_gets_nothing_from_the_environment(monkeypatch, code, added):
    monkeypatch.setenv("APP_TRAIN__KEY", "hunter2")
    monkeypatch.setenv("APP_MORE__KEY", "hunter2")
    Path("a.yaml").write_text("name: a\n")
    value = load(Settings, "a.yaml")
    exec(code, {"it": value})
    dump(value, "a.yaml")
    assert Path("a.yaml").read_text() == f"name: a\n{added}"


class Pool(BaseModel):
    kind: Literal["pool"] = "pool"
    size: int = 2


class Conv(BaseModel):
    kind: Literal["conv"] = "conv"
    sizes: list[int] = []


@dataclass
class Host:
    name: str
    port: int = 80
    key: str = field(default_factory=lambda: os.environ["PATH"])


class Net(BaseModel):
    layers: list[Annotated[Pool | Conv, Field(discriminator="kind")]] = []
    hosts: dict[str, Host] = {}
    sizes: dict[str, int] = {"a": 1}
    resize: Annotated[Interpolation, dialects.OPENCV] = 2


@pytest.mark.parametrize(
    ("text", "code", "expected"),
    [
        ("layers: [{kind: pool}]", "it.layers.append(Conv())", "[{kind: pool}, {kind: conv}]"),
        ("layers: []", "it.layers.append(Conv())", "layers:\n- kind: conv"),
        (
            "layers: [{kind: pool}]",
            "it.layers += [Conv()]; it.layers[1].sizes.append(3)",
            "{kind: conv, sizes: [3]}]",
        ),
        ("hosts: {a: {name: a}}", "it.hosts['b'] = Host('b', 81)", ", b: {name: b, port: 81}}"),
        ("layers: []", "it.sizes['b'] = 2", "sizes:\n  a: 1\n  b: 2"),
        ("layers: []", "it.resize = Interpolation.Bicubic", "layers: []"),
    ],
)
def test_what_is_added_is_as_short_as_still_loads(text, code, expected):
    assert saved(Net, text, code).endswith(expected)


class Tokenizer(BaseModel):
    name: str = "a"
    vocab: str | None = None
    sizes: list[int] = []
    token: SecretStr = SecretStr("none")

    @model_validator(mode="before")
    @classmethod
    def is_no_pickle(cls, data):
        assert not data.get("vocab", "").endswith(".pickle")
        return data


def test_a_new_file_has_only_the_fields_that_were_set_if_all_do_not_load():
    value = Tokenizer(name="b")
    value.sizes.append(1)
    dump(value, "a.yaml")
    assert Path("a.yaml").read_text() == "name: b\nsizes:\n- 1\n"


def test_the_reason_is_that_of_the_first_attempt():
    with pytest.raises(ValueError, match="an exception in a validator"):
        dump(Tokenizer(token="hunter2"), "a.yaml")
