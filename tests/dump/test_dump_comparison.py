"""What `dump` compares when it reads its text back, and what it adds to a file."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy
import pytest
from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    Field,
    PlainSerializer,
    SecretStr,
    create_model,
)

from layermodes import DumpError, dump, load
from layermodes._dump import ways

pytestmark = pytest.mark.usefixtures("project")

FILE = Path("a.yaml")


def one(field, default=...):
    settings = {"arbitrary_types_allowed": True}
    return create_model("One", it=(field, default), size=(int, 0), __config__=settings)


def saved(model, text, code):
    """Load a text, run `code` on its value `one`, save that, and return the file's text."""
    FILE.write_text(text)
    exec(code, globals() | {"one": (value := load(model, FILE))})
    dump(value, FILE)
    return FILE.read_text()


def refusal(model, text, code):
    with pytest.raises(DumpError) as caught:
        saved(model, text, code)
    assert FILE.read_text() == text
    return caught.value.code, caught.value.path


@dataclass(unsafe_hash=True)
class User:
    name: str
    password: SecretStr = field(compare=False)


USERS = "it:\n- {name: b, password: x}\n- {name: a, password: y}\n"


def test_a_password_moves_with_its_user():
    expected = "it:\n- {name: a, password: y}\n- {name: b, password: x}\n"
    assert saved(one(list[User]), USERS, "one.it.sort(key=lambda user: user.name)") == expected


def test_a_field_that_a_class_leaves_out_of_its_equality_is_compared():
    code = "one.it[0].password = SecretStr('z')"
    assert refusal(one(list[User]), USERS, code) == ("lossy", "$.it[0].password")
    assert refusal(one(set[User]), USERS, "one.it.pop()")[0] == "lossy"


Clamped = Annotated[float, AfterValidator(lambda number: min(number, 1.0))]


@pytest.mark.parametrize(
    ("field", "text", "given"),
    [
        (Clamped, "0.5", "5"),
        (Clamped, "0.5", "5.0"),
        (set[Clamped], "[0.5]", "[5]"),
        (set[Clamped], "[0.5]", "{5}"),
        (Annotated[Path, AfterValidator(Path.absolute)], "/a", "'b'"),
    ],
)
def test_a_validator_that_does_more_than_convert_is_noticed(field, text, given):
    assert refusal(one(field), f"it: {text}", f"one.it = {given}") == ("lossy", "$.it")


def test_a_conversion_alone_is_no_loss():
    assert saved(one(Clamped), "it: 0.5", "one.it = 1") == "it: 1.0"
    assert saved(one(set[Path]), "it: [a]", "one.it = ['b']") == "it: [b]"


Array = Annotated[numpy.ndarray, BeforeValidator(numpy.array)]


@pytest.mark.parametrize(
    ("model", "text"),
    [
        (one(Array), "it: [1, 2]\n"),
        (one(Annotated[Array, PlainSerializer(numpy.ndarray.tolist)]), "it: [1, 2]\n"),
        (one(dict[str, Array]), "it: {a: [1, 2]}\n"),
        (one(type, Path), "other: 1\n"),
        (one(type, User), "other: 1\n"),
        (one(Any, len), "other: 1\n"),
    ],
)
def test_what_pydantic_cannot_write_does_not_block_another_change(model, text):
    assert saved(model, text, "one.size = 2") == f"{text}size: 2\n"


def test_it_is_left_out_of_a_new_file_and_refused_where_it_must_be_written():
    dump(one(type, Path)(), "b.yaml")
    assert Path("b.yaml").read_text() == "size: 0\n"
    assert refusal(one(type, Path), "size: 1", "one.it = int") == ("lossy", "$.it")
    with pytest.raises(DumpError, match=r"\$\.it is of type ndarray"):
        saved(one(Array), "it: [1, 2]", "one.it[0] = 3")


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({"validation_alias": "image_size"}, "image_size: 224"),
        ({"validation_alias": AliasChoices("a", "b"), "serialization_alias": "b"}, "b: 224"),
        ({"validation_alias": AliasChoices("a", "b"), "serialization_alias": "c"}, "a: 224"),
        ({"serialization_alias": "out"}, "size: 224"),
        ({"validation_alias": AliasPath("image", "size")}, "image: {size: 224}"),
    ],
)
def test_a_field_is_written_under_a_key_that_the_model_reads(settings, text):
    Path("expected.yaml").write_text(text)
    expected = load(dict, "expected.yaml")
    model = create_model("Resize", size=(int, Field(224, **settings)))
    dump(model(), "new.yaml")
    assert load(dict, "new.yaml") == expected
    FILE.write_text(f"- {text}")
    dump([*load(list[model], FILE), model()], FILE, type=list[model])
    assert load(list, FILE) == [expected, expected]


class Conv(BaseModel):
    kind: Literal["conv"] = "conv"
    size: int = 3
    stride: int = 1


class Pool(BaseModel):
    kind: Literal["pool"] = "pool"
    ceil: bool = False


def test_a_new_item_has_the_keys_that_all_others_of_its_class_have():
    text = "it:\n- {kind: conv, size: 5}\n- {kind: pool}\n- {kind: conv, size: 1, stride: 2}\n"
    added = saved(one(list[Conv | Pool]), text, "one.it.append(Conv())").removeprefix(text)
    assert added == "- kind: conv\n  size: 3\n"


def test_a_refusal_has_a_code_and_a_path_and_can_be_pickled():
    FILE.write_text("it: x")
    with pytest.raises(DumpError) as caught:
        dump(one(int)(it=1), FILE)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.code, copy.path, str(copy)) == ("unreadable", "$.it", str(caught.value))


@pytest.mark.parametrize("error", [TypeError, ValueError])
def test_a_fault_of_ours_is_no_refusal_and_has_no_cause(monkeypatch, error):
    def fail(*_):
        try:
            raise KeyError("hunter2")
        except KeyError as cause:
            raise error("a fault") from cause

    monkeypatch.setattr(ways, "new_text", fail)
    with pytest.raises(error, match=r"^a fault$") as caught:
        dump(Conv(), FILE)
    assert (type(caught.value), caught.value.__cause__, caught.value.__context__) == (
        error,
        None,
        None,
    )
