"""A type that holds a secret keeps its values out of every message."""

import os
from dataclasses import make_dataclass
from pathlib import Path
from typing import Annotated, Literal
from uuid import UUID

import pytest
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    Secret,
    SecretBytes,
    SecretStr,
    create_model,
    field_validator,
)
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings
from typing_extensions import TypeAliasType, TypedDict

from layermodes import ConfigError, ScaleMode, check, load


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def said(field, text, secret=SecretStr):
    model = create_model("It", it=(field, ...), token=(secret, None))
    Path("a.yaml").write_text(f"it: {text}")
    with pytest.raises(ConfigError) as caught:
        load(model, "a.yaml")
    assert check("a.yaml", model=model).findings == caught.value.findings
    return str(caught.value)


def raising(make):
    def validate(value):
        raise make(value)

    return Annotated[str, AfterValidator(validate)]


class Cat(BaseModel):
    kind: Literal["cat"]


class Dog(BaseModel):
    kind: Literal["dog"]


@pytest.mark.parametrize(
    ("field", "text", "kept"),
    [
        (Annotated[SecretStr, Field(min_length=9)], "hunter2", "at least 9"),
        (int, "hunter2", "integer"),
        (UUID, "hunter2", "UUID"),
        (raising(ValueError), "hunter2", "a validator refuses"),
        (raising(KeyError), "hunter2", "raised KeyError"),
        (raising(lambda value: PydanticCustomError("own", value)), "hunter2", "(own)"),
        (Annotated[Cat | Dog, Field(discriminator="kind")], "{kind: hunter2}", "'cat', 'dog'"),
        (Cat, "{name: hunter2}", 'needs "kind"'),
        (ScaleMode, "kChannel", 'found "kChannel"'),
        (str, "@hunter2", "syntax_error"),
    ],
)
def test_no_value_is_shown_but_a_mode(field, text, kept):
    message = said(field, text)
    assert "hunter2" not in message
    assert kept in message


@pytest.mark.parametrize(
    "secret",
    [
        SecretBytes | None,
        Secret[int],
        dict[str, list[SecretStr]],
        TypeAliasType("Token", SecretStr),
        TypedDict("Login", {"token": SecretStr}),
        make_dataclass("Login", [("token", SecretStr)]),
        create_model("Login", token=(SecretStr, ...)),
        create_model("Hidden", __config__={"hide_input_in_errors": True}),
    ],
)
def test_the_secret_may_be_anywhere_in_the_type(secret):
    assert "hunter2" not in said(int, "hunter2", secret)
    assert "hunter2" in said(int, "hunter2", str)


@pytest.mark.parametrize(
    "text", ["*hunter2", "!hunter2", "!!hunter2", "*hunter2!", "@hunter2", "[*hunter2]"]
)
def test_a_password_that_needs_quotes_is_not_shown(text):
    Path("a.yaml").write_text(f"token: {text}")
    with pytest.raises(ConfigError, match="put it in quotes") as caught:
        load(create_model("It", token=(SecretStr, ...)), "a.yaml")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "token: hunter2\n["),
        ("a.yaml", "token: &hunter2 [*hunter2]"),
        ("a.yaml", "token: {!hunter2 a: 1}"),
        ("a.yaml", "<<: !hunter2 a"),
        ("a.json", '{"token": hunter2}'),
        ("a.toml", "token = hunter2"),
        ("a.py", "token = dict(hunter2=1, **a, b)"),
        ("a.yaml", "token: hunter2\0"),
    ],
)
def test_an_error_carries_no_text_for_a_crash_reporter_to_find(name, text):
    Path(name).write_text(text)
    with pytest.raises(ConfigError) as caught:
        load(create_model("It", token=(SecretStr, ...)), name)
    assert (caught.value.__context__, caught.value.__cause__) == (None, None)
    _, *our_frames = caught.traceback
    assert "hunter2" not in repr([caught.value, *(frame.locals for frame in our_frames)])


class Database(BaseModel):
    host: str = "a"
    port: int = 1


class Settings(BaseSettings, env_prefix="APP_", env_nested_delimiter="__"):
    password: str = ""
    user: str = ""
    size: int = 1
    scale: ScaleMode = ScaleMode.kUNIFORM
    database: Database = Database()

    @field_validator("user")
    @classmethod
    def can_log_in(cls, user, info):
        assert not info.data["password"], info.data["password"]
        return user


@pytest.mark.parametrize(
    ("variable", "kept"),
    [
        ("SIZE", '"size" gets a value that is not in the file'),
        ("SCALE", 'expected "kUNIFORM"'),
        ("DATABASE__PORT", '"database.port"'),
        ("PASSWORD", "a validator refuses"),
    ],
)
def test_a_value_from_the_environment_is_not_shown(monkeypatch, variable, kept):
    monkeypatch.setenv(f"APP_{variable}", "hunter2")
    Path("a.yaml").write_text("user: a\ndatabase: {host: b}")
    with pytest.raises(ConfigError) as caught:
        load(Settings, "a.yaml")
    assert "hunter2" not in str(caught.value)
    assert kept in str(caught.value)
    assert check("a.yaml", model=Settings).findings == caught.value.findings


def test_a_settings_model_still_shows_what_the_file_has():
    Path("a.yaml").write_text("size: large")
    with pytest.raises(ConfigError, match='found "large"'):
        load(Settings, "a.yaml")


@pytest.mark.parametrize("field", [int, UUID, raising(ValueError)])
def test_nor_is_a_default_from_the_environment_shown(monkeypatch, field):
    monkeypatch.setenv("TOKEN", "hunter2")
    default = Field(default_factory=lambda: os.environ["TOKEN"], validate_default=True)
    Path("a.yaml").write_text("{}")
    with pytest.raises(ConfigError, match='"it" gets a value that is not in the file') as caught:
        load(create_model("It", it=(field, default)), "a.yaml")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("field", "text", "column"),
    [
        (create_model("Closed", __config__={"extra": "forbid"}), "{password:hunter2}", 6),
        (create_model("Closed", a=str, __config__={"extra": "forbid"}), "{a: b,hunter2}", 11),
        (create_model("Open", the_database_password=str), "{the_database_password:hunter2}", 6),
        (dict[str, str], "{password:hunter2}", 6),
    ],
)
def test_a_key_that_may_hold_a_value_is_hidden(field, text, column):
    message = said(field, text)
    assert "hunter2" not in message
    assert message.startswith(f"a.yaml:1:{column}: $.it: ")
    assert "a space after a colon" in message
