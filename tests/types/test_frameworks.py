"""The types inside the libraries that users have them in."""

import asyncio
from dataclasses import dataclass
from typing import Annotated, Literal

import httpx
import msgspec
import pytest
import typer
import yaml
from fastapi import FastAPI, Query
from omegaconf import OmegaConf
from openapi_spec_validator import validate
from packaging.version import Version
from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic_settings import BaseSettings
from typer.testing import CliRunner

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType, MPSGraphPaddingStyle, ScaleMode, dialects

NamedPooling = Annotated[MLCPoolingType, dialects.NAMES]
Torch = Annotated[Interpolation, dialects.TORCH]
Pillow = Annotated[Interpolation, dialects.PILLOW]
PillowFromText = Annotated[Pillow, BeforeValidator(lambda v: int(v) if type(v) is str else v)]


class Block(BaseModel):
    pooling: MLCPoolingType
    scale: ScaleMode
    padding: MPSGraphPaddingStyle
    resample: Pillow
    weights: dict[ScaleMode, float] = {}


DATA = {"pooling": 99, "scale": "kCHANNEL", "padding": 0, "resample": 3, "weights": {"kUNIFORM": 1}}

app = FastAPI()


def request(method, url, body=None):
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
    return asyncio.run(client.request(method, url, json=body))


@app.post("/block")
def echo(block: Block) -> Block:
    return block


@app.get("/pooling")
def pooling(name: NamedPooling) -> MLCPoolingType:
    return name


class Resize(BaseModel):
    resample: PillowFromText = Field(3, validate_default=True)


@app.get("/resize")
def resize(query: Annotated[Resize, Query()]) -> str:
    return query.resample.name


def test_fastapi_takes_the_default_that_it_publishes():
    [parameter] = app.openapi()["paths"]["/resize"]["get"]["parameters"]
    assert parameter["schema"]["default"] == 3
    answers = [request("GET", f"/resize{q}").json() for q in ("", "?resample=3", "?resample=0")]
    assert answers == ["Bicubic", "Bicubic", "Nearest"]


def test_fastapi_body():
    assert request("POST", "/block", DATA).json() == DATA
    response = request("POST", "/block", DATA | {"pooling": True, "resample": 1})
    assert response.status_code == 422
    codes = [error["type"] for error in response.json()["detail"]]
    assert codes == ["invalid_mode", "unsupported_mode"]


def test_fastapi_query_by_name():
    assert request("GET", "/pooling?name=Average").json() == 2
    assert request("GET", "/pooling?name=Count").json()["detail"][0]["type"] == "invalid_mode"


def test_openapi_document():
    document = app.openapi()
    validate(document)
    schemas = document["components"]["schemas"].values()  # FastAPI chooses their keys.
    assert [schema["title"] for schema in schemas].count("Block") == 1
    assert [0, 2, 3] in [schema.get("enum") for schema in schemas]


@pytest.mark.parametrize(
    ("field", "text", "member"),
    [
        (NamedPooling, "Average", MLCPoolingType.Average),
        (ScaleMode, "kCHANNEL", ScaleMode.kCHANNEL),
        (MLCPoolingType, "1", MLCPoolingType.Max),
        (Pillow, "3", Interpolation.Bicubic),
    ],
)
def test_input_that_is_declared_to_be_text(field, text, member):
    assert TypeAdapter(field).validate_strings(text) is member
    with pytest.raises(ValidationError, match="invalid_mode"):
        TypeAdapter(field).validate_strings("other")


def test_settings_from_the_environment(monkeypatch):
    class Settings(BaseSettings, env_prefix="LAYER_"):
        name: NamedPooling
        resample: PillowFromText

    monkeypatch.setenv("LAYER_NAME", "Average")
    monkeypatch.setenv("LAYER_RESAMPLE", "3")
    assert (Settings().name, Settings().resample) == (MLCPoolingType.Average, Interpolation.Bicubic)


def test_through_yaml():
    block = Block.model_validate(DATA)
    data = yaml.safe_load(yaml.safe_dump(block.model_dump(mode="json")))
    assert data == DATA
    assert Block.model_validate(data) == block


@pytest.mark.skipif(Version(typer.__version__) < Version("0.29"), reason="it ignores metadata")
@pytest.mark.parametrize(
    ("field", "arguments", "printed"),
    [
        (Torch, [], "Nearest"),
        (Torch, ["--mode", "bicubic"], "Bicubic"),
        (Torch, ["--mode", "Bicubic"], "Bicubic"),  # As `--help` lists it.
        (Pillow, ["--mode", "2"], "Bilinear"),
        (Torch, ["--mode", "area"], None),
        (Annotated[Literal[Interpolation.Nearest], dialects.TORCH], ["--mode", "bicubic"], None),
    ],
)
def test_typer(field, arguments, printed):
    program = typer.Typer()

    @program.command()
    def main(mode: field = Interpolation.Nearest):
        print(mode.name)

    result = CliRunner().invoke(program, arguments)
    assert (result.exit_code, result.stdout) == ((0, f"{printed}\n") if printed else (2, ""))


@dataclass
class Structured:
    pooling: MLCPoolingType = MLCPoolingType.Max
    mode: Interpolation = Interpolation.Nearest


def test_the_types_are_enums_to_hydra():
    config = OmegaConf.merge(Structured, {"pooling": "Average", "mode": "Bicubic"})
    assert OmegaConf.to_object(config) == Structured(MLCPoolingType.Average, Interpolation.Bicubic)


def test_the_types_have_serdes_json_in_msgspec():
    text = b'{"pooling":99,"mode":"Bicubic"}'
    value = msgspec.json.decode(text, type=Structured)
    assert value == Structured(MLCPoolingType(99), Interpolation.Bicubic)
    assert msgspec.json.encode(value) == text
