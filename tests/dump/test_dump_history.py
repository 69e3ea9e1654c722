"""`dump` after other edits of the file, and after a tag's function has given a value."""

import gc
import shutil
import time
from copy import copy
from pathlib import Path
from typing import Any

import pytest
from pydantic import BaseModel, Field, SecretStr, model_validator

from layermodes import ScaleMode, dump, load
from layermodes._load import history

pytestmark = pytest.mark.usefixtures("project")

FILE = Path("a.yaml")


class Train(BaseModel):
    size: int | bool = 0
    rate: float = 0.1
    token: SecretStr | None = None


class Serve(BaseModel):
    port: int = 80


def loaded(text, type=Train, **options):
    FILE.write_text(text)
    return load(type, FILE, **options)


@pytest.mark.parametrize("edit", ["size: 2", "size: true", "size: 1\ntoken: a", "rate: 0.1"])
@pytest.mark.parametrize("is_a_copy", [False, True])
def test_an_edit_since_the_load_is_not_undone(edit, is_a_copy):
    value = loaded("size: 1")
    FILE.write_text(edit)
    value = value.model_copy() if is_a_copy else value
    value.rate = 0.5
    with pytest.raises(ValueError, match=r"has changed since .*load it again"):
        dump(value, FILE)
    assert FILE.read_text() == edit
    dump(value, FILE, overwrite=True)
    assert load(Train, FILE) == value


@pytest.mark.parametrize(("loaded_as", "saved_as"), [(dict[str, int],) * 2, (Train | Serve, None)])
def test_that_holds_for_a_dict_and_through_a_union_or_a_link(loaded_as, saved_as):
    value = copy(loaded("size: 1", loaded_as))
    FILE.write_text("size: 2")
    Path("link.yaml").symlink_to(FILE)
    with pytest.raises(ValueError, match="has changed since"):
        dump(value, "link.yaml", type=saved_as)


def test_each_value_is_held_to_its_own_load():
    first, second = loaded("size: 1"), load(Train, FILE)
    for first.size in (2, 3):
        dump(first, FILE)
    with pytest.raises(ValueError, match="has changed since"):
        dump(second, FILE)


def test_an_edit_since_a_save_is_not_undone_either():
    dump(value := Train(), FILE)
    FILE.write_text("size: 2")
    with pytest.raises(ValueError, match="has changed since"):
        dump(value, FILE)


def test_two_models_can_share_a_file():
    train, serve = loaded("size: 1\nport: 81\n"), load(Serve, FILE)
    train.size, serve.port = 2, 82
    dump(train, FILE)
    FILE.write_text(f"# c\n{FILE.read_text()}")
    dump(serve, FILE)
    assert FILE.read_text() == "# c\nsize: 2\nport: 82\n"


def test_a_new_comment_is_no_obstacle_even_if_each_load_gives_another_default():
    class Run(BaseModel):
        started: int = Field(default_factory=time.perf_counter_ns)

    value = loaded("{}", Run)
    FILE.write_text("{}  # c")
    dump(value, FILE)
    assert load(Run, FILE) == value


@pytest.mark.parametrize("text", ["", "# c\n"])
def test_nor_is_a_file_that_has_no_document_now(text):
    value = loaded("size: 1")
    FILE.write_text(text)
    dump(value, FILE)
    assert load(Train, FILE) == value


@pytest.mark.parametrize("make", [lambda value: value, copy])
def test_a_sweep_may_copy_a_template_over_its_output(make):
    template = loaded("# c\nsize: 1\n")
    for template.size in (2, 3, 4):
        shutil.copy(FILE, "out.yaml")
        dump(make(template), "out.yaml")
        assert Path("out.yaml").read_text() == f"# c\nsize: {template.size}\n"


def test_a_member_is_one_object_for_all_loads_and_so_has_no_memory_of_its_own():
    first = loaded("kCHANNEL", ScaleMode)
    for member in (ScaleMode.kUNIFORM, first):
        dump(member, FILE)
        assert load(ScaleMode, FILE) is member


def test_little_is_kept():
    gc.collect()
    before = len(history._by_value)
    for number in range(150):
        (file := Path(f"{number}.json")).write_text("{}")
        load(Train, file)
    assert (len(history._by_value), len(history._recent)) == (before, 100)


def test_an_empty_toml_file_that_was_not_loaded_is_written_whole():
    Path("a.toml").write_text("# c\n")
    dump(Serve(), "a.toml")
    assert Path("a.toml").read_text() == "# c\nport = 80\n"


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
        ("dump(it.all['a'], FILE, tags=TAGS, overwrite=True)", "$.key"),
    ],
)
def test_what_a_tag_gave_is_never_written(code, path):
    value = loaded(TAGGED, Logins, tags=TAGS)
    with pytest.raises(ValueError, match="the tag !ENV gave") as caught:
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
