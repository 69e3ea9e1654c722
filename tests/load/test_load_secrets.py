"""A type that holds a secret keeps its values out of every message."""

from dataclasses import make_dataclass
from pathlib import Path
from typing import Annotated, Literal
from uuid import UUID

import pytest
from pydantic import AfterValidator, BaseModel, Field, Secret, SecretBytes, SecretStr, create_model
from pydantic_core import PydanticCustomError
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
