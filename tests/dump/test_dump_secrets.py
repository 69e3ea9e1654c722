"""`dump` writes nothing that came from a tag's function, the environment or a factory."""

import os
import stat
from copy import copy
from dataclasses import make_dataclass, replace
from pathlib import Path
from typing import Annotated, Any
from uuid import uuid4

import pytest
from pydantic import (
    AnyUrl,
    BaseModel,
    Field,
    PlainSerializer,
    SecretStr,
    create_model,
    model_validator,
)
from pydantic_settings import BaseSettings

from layermodes import DumpError, dump, load

pytestmark = pytest.mark.usefixtures("project")

FILE = Path("a.yaml")


def loaded(text, type, **options):
    FILE.write_text(text)
    return load(type, FILE, **options)


def refusal(value, file, **options):
    with pytest.raises(DumpError) as caught:
        dump(value, file, **options)
    assert "hunter2" not in str(caught.value)
    return caught.value.code, caught.value.path


class Login(BaseModel):
    key: str
    host: str = "a"
    url: str | None = None

    @model_validator(mode="after")
    def build_the_url(self):
        self.url = self.url or f"{self.key}@{self.host}"
        return self


class Logins(BaseModel):
    all: dict[str, Login]
    note: str = ""


SECRET = 'hunter2 "quoted"\nand long'
TAGS = {"!ENV": lambda name: SECRET}
TAGGED = "all:\n  a: {key: !ENV KEY}\n"


@pytest.mark.parametrize(
    ("code", "path"),
    [
        ("it.all['b'] = it.all['a']; dump(it, FILE, tags=TAGS)", "$.all.b.key"),
        ("it.all['a'].host = 'b'; dump(it, FILE, tags=TAGS)", "$.all.a.url"),
        ("it.all[SECRET] = Login(key='b'); dump(it, FILE, tags=TAGS)", "$.all"),
        ("dump(it, FILE, tags=TAGS, overwrite=True)", "$.all.a.key"),
        ("dump(it, FILE, overwrite=True)", "$.all.a.key"),
        ("dump(it, 'b.toml')", "$.all.a.key"),
        ("dump(copy(it), 'b.json')", "$.all.a.key"),
        ("dump(it.all['a'], 'b.json')", "$.key"),
        ("dump(it.model_dump(), 'b.json', type=dict)", "$.all.a.key"),
        ("dump(it.model_dump(mode='json'), 'b.json', type=Any)", "$.all.a.key"),
        ("dump(create_model('Other', pw=str)(pw=it.all['a'].key), 'b.json')", "$.pw"),
        ("dump({it.all['a'].key: 1}, 'b.json', type=dict)", "$"),
        ("dump(it.all['a'], FILE, tags=TAGS, overwrite=True)", "$.key"),
    ],
)
def test_what_a_tag_gave_is_never_written(code, path):
    value = loaded(TAGGED, Logins, tags=TAGS)
    with pytest.raises(DumpError, match="the tag !ENV gave") as caught:
        exec(code, globals() | {"it": value})
    assert f": {path} would show" in str(caught.value)
    assert not any(word in str(caught.value) for word in ("hunter2", "overwrite"))
    assert ([*Path().iterdir()], FILE.read_text()) == ([FILE], TAGGED)


def test_other_edits_are_saved_beside_such_a_tag():
    value = loaded(TAGGED, Logins, tags=TAGS)
    value.note = "b"
    dump(value, FILE, tags=TAGS)
    assert FILE.read_text() == f"{TAGGED}note: b\n"


def test_a_short_result_and_what_the_file_shows_are_no_secrets():
    tags = {"!PORT": lambda _: "8080", "!Shrink": lambda fields: {"kind": "Shrink", **fields}}
    value = loaded("- !PORT a\n- !Shrink {by: bicubic}\n", list[Any], tags=tags)
    dump([*value, "8080 Shrink bicubic"], FILE, type=list[Any], tags=tags)
    assert FILE.read_text().endswith('- "8080 Shrink bicubic"\n')


def test_a_result_is_guarded_after_any_number_of_loads():
    first = loaded(TAGGED, Logins, tags=TAGS)
    for number in range(150):
        (other := Path(f"{number}.yaml")).write_text(TAGGED)
        load(dict, other, tags=TAGS)
    assert refusal(copy(first), "b.json") == ("secret", "$.all.a.key")
    assert refusal(first.model_dump(), "b.json", type=dict) == ("secret", "$.all.a.key")


@pytest.mark.parametrize(("field", "result"), [(AnyUrl, "db://u:hunter2@h/"), (int, 12345678)])
def test_a_result_that_is_no_text_in_the_value_is_guarded_by_its_type(field, result):
    value = loaded("a: !ENV A", dict[str, field], tags={"!ENV": lambda _: result})
    assert refusal(value, "b.json", type=dict[str, field]) == ("secret", "$.a")


def test_an_equal_text_that_the_program_made_is_no_secret():
    loaded(TAGGED, Logins, tags=TAGS)
    dump({"key": SECRET}, "b.json", type=dict)
    assert load(dict, "b.json") == {"key": SECRET}


def test_many_results_with_one_start_are_told_apart():
    tags = {"!ENV": lambda number: f"secret{number}."}
    value = loaded("".join(f"- !ENV {number}\n" for number in range(2000)), list, tags=tags)
    dump([*value, "secret2000."], FILE, type=list, tags=tags)
    longer = [*value, "secret2000.", "a secret1999. b"]
    assert refusal(longer, FILE, type=list, tags=tags) == ("secret", "$[2001]")


@pytest.fixture
def settings(monkeypatch):
    """A class of its own for each test, since what a class has got is remembered."""

    class Settings(BaseSettings, env_prefix="APP_", env_file=".env", extra="ignore"):
        name: str = ""
        password: str = ""

    Path(".env").write_text("APP_PASSWORD=hunter2\nSTAGE=production\n")
    Path("elsewhere").mkdir()
    return Settings


def test_what_the_environment_gave_goes_into_no_new_file(settings):
    assert refusal(settings(), "b.yaml") == ("secret", "$.password")
    value, _ = loaded("name: a", settings), load(settings, FILE)
    assert refusal(value, "b.yaml") == ("secret", "$.password")
    assert refusal(value.model_dump(), "b.yaml", type=dict) == ("secret", "$.password")


def test_nor_into_its_own_file_once_the_environment_is_another(settings, monkeypatch):
    value, file = loaded("name: a\n", settings), FILE.absolute()
    value.name = "production"
    dump(value, file)
    monkeypatch.chdir("elsewhere")
    assert refusal(value, file) == ("secret", "$.password")
    assert file.read_text() == "name: production\n"


class Db(BaseModel):
    host: str
    port: int = 1
    password: str = Field(default_factory=lambda: os.environ["PASSWORD"])


class App(BaseModel):
    db: Db = Field(default_factory=lambda: Db(host="h"))
    more: list[Db] = []
    spare: Db | None = None


@pytest.mark.parametrize(
    ("text", "code", "expected"),
    [
        ("more: []\n", "it.db.port = 2", "more: []\ndb:\n  host: h\n  port: 2\n"),
        (
            "more: [{host: a, password: b}]",
            "it.more.append(Db(host='c'))",
            "more: [{host: a, password: b}, {host: c}]",
        ),
        (
            "{db: {host: a, port: 1, password: b}, more: [], spare: null}",
            "it.spare = Db(host='c')",
            "{db: {host: a, port: 1, password: b}, more: [], spare: {host: c, port: 1}}",
        ),
    ],
)
def test_an_edit_adds_no_text_that_a_factory_gave(monkeypatch, text, code, expected):
    monkeypatch.setenv("PASSWORD", "hunter2")
    exec(code, {"it": (value := loaded(text, App)), "Db": Db})
    dump(value, FILE)
    assert FILE.read_text() == expected


def test_nor_does_it_for_a_dataclass_that_has_pydantics_field():
    host = make_dataclass(
        "Host", [("name", str), ("key", str, Field(default_factory=lambda: "hunter2"))]
    )
    value = loaded("- name: a\n", list[host])
    dump([*value, replace(value[0], name="b")], FILE, type=list[host])
    assert FILE.read_text() == "- name: a\n- name: b\n"


def test_not_even_if_the_factory_now_gives_another(monkeypatch):
    monkeypatch.setenv("PASSWORD", "hunter2")
    value = loaded("db: {host: a}", App)
    monkeypatch.setenv("PASSWORD", "another")
    assert refusal(value, FILE) == ("secret", "$.db.password")
    value.db.password = "on purpose"
    dump(value, FILE)
    assert FILE.read_text() == "db: {host: a, password: on purpose}"


def test_a_factory_that_gives_another_text_each_time_is_written_out():
    run = create_model("Run", id=(str, Field(default_factory=lambda: f"r{uuid4()}")))
    dump(value := loaded("{}", run), FILE)
    assert load(run, FILE) == value


def test_a_new_file_for_a_type_with_a_secret_is_private():
    revealed = Annotated[SecretStr, PlainSerializer(lambda one: one.get_secret_value())]
    dump(create_model("Job", token=revealed)(token="hunter2"), FILE)
    assert (FILE.read_text(), stat.S_IMODE(FILE.stat().st_mode)) == ("token: hunter2\n", 0o600)
