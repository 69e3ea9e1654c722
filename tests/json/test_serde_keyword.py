"""`serde=True`: a model with dialects reads and writes what real serde does."""

import asyncio
import json
import math
import pickle
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

import jsonschema
import pytest
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    PlainSerializer,
    TypeAdapter,
    ValidationError,
    computed_field,
    create_model,
)
from serde.net import NET, Conv, Net, Resize, texts
from support import ROOT
from typing_extensions import TypeAliasType, TypedDict

from layermodes import (
    ConfigError,
    Dialect,
    MLCPoolingType,
    MLCPoolingTypeModel,
    ScaleMode,
    check,
    dialects,
    dump,
    dumps,
    json_schema,
    load,
    loads,
)
from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MPSGraphPaddingStyle as Padding

pytestmark = pytest.mark.usefixtures("project")

BY_RUST, *ANSWERS = map(json.loads, (ROOT / "tests/serde/net.jsonl").read_text().splitlines())

Names = Annotated[MLCPoolingType, dialects.NAMES]
Torch = Annotated[Padding, dialects.TORCH]
Pillow = Annotated[Interpolation, dialects.PILLOW]
MAX = MLCPoolingType.Max


def one(field, default=...):
    return create_model("One", it=(field, default))


def test_we_read_and_write_what_rust_writes():
    assert loads(Net, BY_RUST["output"], serde=True) == NET
    assert dumps(NET, serde=True).decode() == BY_RUST["output"]


def test_rust_reads_what_we_write_but_only_with_the_keyword():
    assert texts() == [row["input"] for row in ANSWERS], "run: tests/serde/regenerate"
    whole, appended, in_dialects = (row.get("output") for row in ANSWERS)
    assert (whole, in_dialects) == (BY_RUST["output"], None)
    added = loads(Net, appended, serde=True).layers[3:]
    assert added == [Conv(), Resize(mode=Interpolation.Bilinear)]


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_the_schema_agrees_with_rust(mode):
    schema = json_schema(Net, mode=mode, serde=True)
    validator = jsonschema.Draft202012Validator(schema)
    for row in ANSWERS:
        assert validator.is_valid(json.loads(row["input"])) == ("output" in row)
    assert schema["$defs"]["Conv"]["properties"]["padding"]["default"] == 1
    assert schema["$defs"]["Resize"]["properties"]["mode"]["default"] == "Bilinear"
    assert not any(name in json.dumps(schema).lower() for name in ("torch", "keras", "opencv"))


def test_two_dialects_with_the_same_members_share_a_definition():
    model = create_model("M", a=Pillow, b=Annotated[Interpolation, dialects.ONNX], c=Interpolation)
    assert list(json_schema(model, serde=True)["$defs"]) == ["InterpolateModeDescription"]


@pytest.mark.parametrize("extension", ["json", "yaml", "toml"])
def test_a_file_is_written_loaded_and_edited(extension):
    dump(NET, file := Path(f"a.{extension}"), serde=True)
    net = load(Net, file, serde=True)
    assert net == NET
    before, net.layers[2].mode = file.read_text(), Interpolation.Nearest
    dump(net, file, serde=True)
    assert file.read_text() == before.replace("Bicubic", "Nearest") != before


T = TypeVar("T")


@dataclass
class Data:
    it: Names


class Typed(TypedDict):
    it: Names


class Box(BaseModel, Generic[T]):
    it: T


class Tree(BaseModel):
    it: "Names | Tree"


class WithInit(BaseModel):
    it: Names

    def __init__(self, **fields):
        super().__init__(**fields)


@pytest.mark.parametrize(
    ("field", "in_dialect", "in_serde"),
    [
        (list[Names | None], '["Max",null]', "[1,null]"),
        (set[Torch], '["same"]', "[2]"),
        (Sequence[Pillow], "[3]", '["Bicubic"]'),
        (dict[Names, Torch], '{"Max":"same"}', '{"1":2}'),
        (dict[Pillow, int], '{"3":3}', '{"Bicubic":3}'),
        (Annotated[Literal[MAX], dialects.TORCH], '"max"', "1"),
        *((owner, '{"it":"Max"}', '{"it":1}') for owner in (Data, Typed, Box[Names], WithInit)),
        (Tree, '{"it":{"it":"Max"}}', '{"it":{"it":1}}'),
        (Torch | tuple[int, int], "[1,2]", "[1,2]"),
        (Annotated[Interpolation, dialects.TORCH] | int, "3", "3"),
        (Torch | Annotated[Padding, dialects.ONNX], '"NOTSET"', "0"),
        (Torch | Pillow, "3", '"Bicubic"'),
    ],
)
def test_it_reaches_any_depth(field, in_dialect, in_serde):
    model, in_dialect, in_serde = one(field), f'{{"it":{in_dialect}}}', f'{{"it":{in_serde}}}'
    value = loads(model, in_dialect)
    assert (dumps(value).decode(), dumps(value, serde=True).decode()) == (in_dialect, in_serde)
    assert dumps({"a": [value]}, serde=True).decode() == f'{{"a":[{in_serde}]}}'
    Path("a.json").write_text(in_serde)
    assert loads(model, in_serde, serde=True) == load(model, "a.json", serde=True) == value
    jsonschema.validate(json.loads(in_serde), json_schema(model, serde=True))


@pytest.mark.parametrize(
    ("field", "text", "code"),
    [
        *((Names, text, "invalid_mode") for text in ("4", "11", '"Max"', "true", "1.0", '"1"')),
        (Torch, "0", "excluded_mode"),
        (Pillow, "3", "invalid_mode"),
        (Annotated[Interpolation, dialects.COREML], '{"Bicubic": null}', "excluded_mode"),
    ],
)
def test_a_field_keeps_the_members_that_it_has(field, text, code):
    with pytest.raises(ValidationError) as caught:
        loads(field, text, serde=True)
    assert [error["type"] for error in caught.value.errors()] == [code]


def test_serdes_longer_form_is_read():
    narrow = Annotated[Interpolation, dialects.COREML]
    assert loads(tuple[Pillow, narrow], '[{"Bicubic":null},{"Nearest":null}]', serde=True) == (
        Interpolation.Bicubic,
        Interpolation.Nearest,
    )


@pytest.mark.parametrize("field", [Names, Names | None, Names | list[int]])
def test_a_member_that_the_field_lacks_is_not_written(field):
    with pytest.raises(TypeError, match="Count"):
        dumps(one(field).model_construct(it=MLCPoolingType.Count), serde=True)


def test_a_number_that_a_unions_int_has_read_stays_that_number():
    assert dumps(loads(Pillow | int, "3", serde=True), type=Pillow | int, serde=True) == b"3"


def test_the_models_own_settings_hold():
    class Own(BaseModel, ser_json_bytes="base64", ser_json_inf_nan="strings"):
        size: Annotated[int, PlainSerializer(hex, when_used="json")] = Field(16, alias="side")
        data: bytes = b"\xff"
        clip: float = math.inf
        pooling: Names = "Max"

    expected = b'{"side":"0x10","data":"_w==","clip":"Infinity","pooling":1}'
    assert dumps(Own(), serde=True) == expected


Nested = TypeAliasType("Nested", "list[Nested] | Torch | int")
SWAPPED = Dialect("swapped", {MAX: [2], MLCPoolingType.Average: [1]})


@pytest.mark.parametrize(
    "field",
    [
        Torch | int,
        Padding | float | None,
        Torch | Names,
        Torch | Literal[0, 1],
        Torch | Any,
        MLCPoolingTypeModel | Annotated[int, Field(ge=0)],
        list[Torch] | tuple[int, int],
        dict[str, list[Torch | int]],
        dict[Torch, str] | dict[int, str],
        Nested,
        Annotated[MLCPoolingType, SWAPPED],
    ],
)
def test_an_ambiguous_field_is_refused_by_its_name(field):
    inner = create_model("Inner", pad=(field, None))
    model = one(list[inner], [])
    calls = [
        lambda: loads(model, "{}", serde=True),
        lambda: dumps(model(), serde=True),
        lambda: json_schema(model, serde=True),
        lambda: load(model, "a.json", serde=True),
        lambda: dump(model(), "a.json", serde=True),
    ]
    for call in calls:
        with pytest.raises(TypeError, match=r"Inner\.pad is ambiguous"):
            call()
    with pytest.raises(ValueError, match=r"^Inner\.pad is ambiguous"):
        check(model=model, serde=True)
    assert dumps(model()) == b'{"it":[]}'


def in_dialect():
    return TypeAdapter(Names).dump_json(MAX) == b'"Max"'


def during_a_call(function):
    """Return what a function gives when a validator runs it."""
    return loads(Annotated[int, AfterValidator(lambda _: function())], "0", serde=True)


def test_the_keyword_ends_with_its_call():
    with pytest.raises(ValidationError):
        loads(Names, '"Max"', serde=True)
    assert in_dialect()

    async def later():
        return in_dialect()

    async def main():
        return await during_a_call(lambda: asyncio.ensure_future(later()))

    assert asyncio.run(main())


def test_it_does_not_reach_another_thread_even_with_its_context():
    with ThreadPoolExecutor(1) as pool:
        assert during_a_call(lambda: pool.submit(copy_context().run, in_dialect).result())
    assert not during_a_call(in_dialect)


def test_each_of_our_calls_sets_it_for_itself():
    Path("a.json").write_text('"Max"')
    assert during_a_call(lambda: (loads(Names, '"Max"'), load(Names, "a.json"))) == (MAX, MAX)
    assert during_a_call(lambda: json_schema(Names)["enum"][0]) == "Max"
    assert (
        during_a_call(lambda: dialects.NAMES.write(dialects.TORCH.read(type(MAX), "max"))) == "Max"
    )

    class Both(BaseModel):
        @computed_field
        def texts(self) -> list[str]:
            return [WithInit(it=MAX).model_dump_json(), dumps(WithInit(it=MAX)).decode()]

    assert json.loads(dumps(Both(), serde=True))["texts"] == ['{"it":1}', '{"it":"Max"}']


def test_code_that_runs_inside_the_call_must_use_members():
    with pytest.raises(ValidationError, match="invalid_mode"):
        loads(one(Pillow, Field(3, validate_default=True)), "{}", serde=True)


def test_a_validator_with_a_dialect_still_pickles():
    assert pickle.loads(pickle.dumps(TypeAdapter(Names).validator)).validate_json('"Max"') is MAX


def test_a_finding_has_its_line_and_a_hint_in_serdes_spelling():
    Path("a.yaml").write_text("a: 1\nb: Max\n")
    with pytest.raises(ConfigError) as caught:
        load(dict[str, Names], "a.yaml", serde=True)
    [finding] = caught.value.findings
    assert (finding.line, finding.hint) == (2, "did you mean 1 (Max)?")
    assert finding.message == 'expected 1 (Max), 2 (Average) or 3 (L2Norm), found "Max"'


def test_a_default_in_the_dialect_counts_for_only_and_for_a_misspelt_key():
    model = create_model("M", resample=(Pillow, 3), scale=(ScaleMode, "kCHANNEL"))
    Path("a.yaml").write_text("resampel: Bicubic")
    Path("b.yaml").write_text("resampel: Nearest")
    report = check(["a.yaml", "b.yaml"], model=model, serde=True)
    assert [(found.file, found.code) for found in report.findings] == [("b.yaml", "misspelt_key")]
    assert (
        check("a.yaml", model=model, serde=True, only="Nearest").findings[0].code == "excluded_mode"
    )


def test_the_command_and_the_setting(project):
    project.module("m", "from serde.net import Net")
    project.write("net.json", BY_RUST["output"])
    assert project.check("net.json", "--model", "m:Net").code == 1
    assert project.check("net.json", "--model", "m:Net", "--serde").code == 0
    rule = '[[tool.layermodes.rules]]\nfiles = ["net.json"]\nserde = true\n'
    project.write("pyproject.toml", rule + 'model = "m:Net"')
    assert project.check().code == 0
    project.write("pyproject.toml", rule + 'at = "a"\ntype = "scale"')
    assert '"serde" goes only with "model"' in project.refusal("check")

    assert project.run("schema", "out", "--model", "m:Net", "--serde").code == 0
    [file] = Path("out").iterdir()
    assert file.name == "Net.serde.schema.json"
    jsonschema.validate(json.loads(BY_RUST["output"]), json.loads(file.read_text()))
    for command in (["check", "net.json"], ["schema", "out"]):
        assert "--serde goes only with --model" in project.refusal(*command, "--serde")
