"""`dump` after other edits of the file."""

import gc
import os
import pickle
import shutil
import subprocess
import sys
import time
import tracemalloc
from copy import copy, deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pytest
from pydantic import BaseModel, Field, SecretStr, model_validator

from layermodes import DumpError, ScaleMode, dump, load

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


def refused_as_changed(value, file=FILE, **options):
    before = Path(file).read_text()
    with pytest.raises(DumpError) as caught:
        dump(value, file, **options)
    return (caught.value.code, caught.value.path, Path(file).read_text()) == (
        "changed",
        "$",
        before,
    )


class Frozen(BaseModel, frozen=True):
    size: int = 0


@dataclass
class Plain:
    size: int = 0


@pytest.mark.parametrize(
    "make",
    [
        copy,
        deepcopy,
        lambda value: value.model_copy(update={"size": 5}),
        lambda value: value.model_copy(deep=True).model_copy(),
    ],
)
def test_a_copy_is_held_to_the_load_of_its_original_and_not_to_a_later_one(make):
    first = loaded("size: 1", Frozen)
    loaded("size: 2", Frozen)
    assert refused_as_changed(make(first))


def test_the_memory_does_not_show():
    value, built = loaded("size: 1"), Train(size=1)
    assert (value, repr(value.model_fields_set)) == (built, "{'size'}")
    assert b"layermodes" not in (data := pickle.dumps(value))
    assert type(pickle.loads(data).model_fields_set) is set
    (twin := value.model_copy()).rate = 0.5
    assert (value.model_fields_set, twin.model_fields_set) == ({"size"}, {"size", "rate"})
    assert twin.model_dump(exclude_unset=True) == {"size": 1, "rate": 0.5}


def test_it_outlasts_a_validated_assignment():
    class Checked(BaseModel, validate_assignment=True):
        size: int = 0

    value = loaded("size: 1", Checked)
    loaded("size: 2", Checked)
    value.size = 3
    assert refused_as_changed(value)


@pytest.mark.parametrize("saved_as", [dict[str, Any], dict, Any, Train])
def test_a_dict_is_held_to_its_load_as_any_type_and_for_ever(saved_as):
    value = loaded("size: 1", dict[str, Any])
    FILE.write_text("size: 2")
    for number in range(150):
        (other := Path(f"{number}.json")).write_text("{}")
        load(dict[str, Any], other)
    assert refused_as_changed(Train(**value) if saved_as is Train else value, type=saved_as)


@pytest.mark.parametrize(("type", "make"), [(dict, dict), (Plain, replace)])
def test_a_value_that_cannot_be_traced_is_stopped_by_data_and_not_by_a_comment(type, make):
    value = loaded("size: 1", type)
    FILE.write_text("size: 1  # c")
    dump(make(value), FILE, type=type)
    FILE.write_text("size: true")
    with pytest.raises(DumpError):
        dump(make(value), FILE, type=type)


def test_a_tag_is_data():
    tags = {"!Own": str.upper}
    value = loaded("a: b", dict)
    FILE.write_text("a: !Own b")
    assert refused_as_changed(value, type=dict, tags=tags)


def test_a_dict_would_undo_a_models_save_but_another_class_would_not():
    data, plain, serve = loaded("size: 1", dict), load(Plain, FILE), load(Serve, FILE)
    serve.port = 81
    dump(serve, FILE)
    assert refused_as_changed(data, type=dict)
    dump(replace(plain, size=2), FILE)
    assert FILE.read_text() == "size: 2\nport: 81"


@pytest.mark.parametrize("type", [Train, dict])
def test_a_link_that_leads_elsewhere_now_is_a_change(type):
    Path("b.yaml").write_text("size: 2")
    Path("c.yaml").write_text("size: 3")
    FILE.symlink_to("b.yaml")
    value, _ = load(type, FILE), load(type, "c.yaml")
    FILE.unlink()
    FILE.symlink_to("c.yaml")
    assert refused_as_changed(value, type=type)


def test_copies_of_one_value_may_follow_each_other_and_toggle_back():
    base = loaded("size: 1", Frozen)
    for size in (2, 3, 1, 2):
        dump(base.model_copy(update={"size": size}), FILE)
        assert FILE.read_text() == f"size: {size}"


@pytest.mark.parametrize("type", [Train, dict])
def test_a_loop_may_copy_save_and_have_its_job_load_the_copy(type):
    for size, name in enumerate(["a.yaml", "b.yaml"] * 2, start=2):
        Path(name).write_text(f"size: 1  # {name}")
        value = load(type, name)
        value = value | {"size": size} if type is dict else value.model_copy(update={"size": size})
        shutil.copy(name, "run.yaml")
        dump(value, "run.yaml", type=type)
        assert load(type, "run.yaml") == value


@pytest.mark.parametrize("type", [Train, dict])
def test_but_a_copy_over_the_file_that_was_loaded_is_an_edit(type):
    Path("b.yaml").write_text("size: 2")
    value, _ = loaded("size: 1", type), load(type, "b.yaml")
    shutil.copy("b.yaml", FILE)
    assert refused_as_changed(value, type=type)


@pytest.mark.parametrize("type", [Train, Plain, dict])
def test_little_is_kept_of_files_whose_values_are_gone(type):
    text, base = f"size: 1\n#{'x' * 200_000}\n", loaded("size: 2", type)
    dump(base, FILE, type=type)
    tracemalloc.start()
    for number in range(20):
        (file := Path(f"{number}.yaml")).write_text(text)
        load(type, file)
        dump(copy(base), file, type=type)
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 3 * len(text)


COUNTER = """
from layermodes import DumpError, dump, load
saved = 0
for _ in range(150):
    value = load(dict[str, int], "a.json")
    try:
        dump({"count": value["count"] + 1}, "a.json", type=dict[str, int])
        saved += 1
    except DumpError as error:
        assert error.code == "changed"
print(saved)
"""


def test_each_save_of_two_processes_survives_or_is_refused():
    Path("a.json").write_text('{"count": 0}')
    jobs = [subprocess.Popen([sys.executable, "-c", COUNTER], stdout=subprocess.PIPE) for _ in "ab"]
    saved = sum(int(job.communicate()[0]) for job in jobs)
    assert (load(dict, "a.json"), os.listdir()) == ({"count": saved}, ["a.json"])


def test_a_validator_may_save_another_file_during_a_save():
    class Logged(BaseModel):
        @model_validator(mode="after")
        def log(self):
            dump(Serve(), "log.yaml")
            return self

    dump(Logged.model_construct(), FILE)
    assert load(Serve, "log.yaml") == Serve()


def test_an_empty_toml_file_that_was_not_loaded_is_written_whole():
    Path("a.toml").write_text("# c\n")
    dump(Serve(), "a.toml")
    assert Path("a.toml").read_text() == "# c\nport = 80\n"
