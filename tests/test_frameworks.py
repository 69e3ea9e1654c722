"""The types inside the libraries that users have them in."""

import asyncio
from typing import Annotated

import httpx
import pytest
import yaml
from fastapi import FastAPI
from openapi_spec_validator import validate
from pydantic import BaseModel, ValidationError
from pydantic_settings import BaseSettings

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType, MPSGraphPaddingStyle, ScaleMode, dialects

NamedPooling = Annotated[MLCPoolingType, dialects.NAMES]


class Block(BaseModel):
    pooling: MLCPoolingType
    scale: ScaleMode
    padding: MPSGraphPaddingStyle
    resample: Annotated[Interpolation, dialects.PILLOW]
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
def pooling(name: NamedPooling, number: MLCPoolingType | None = None) -> MLCPoolingType:
    return name


def test_fastapi_body():
    assert request("POST", "/block", DATA).json() == DATA
    response = request("POST", "/block", DATA | {"pooling": True, "resample": 1})
    assert response.status_code == 422
    codes = [error["type"] for error in response.json()["detail"]]
    assert codes == ["invalid_mode", "unsupported_mode"]


def test_fastapi_query_is_text():
    assert request("GET", "/pooling?name=Average").json() == 2
    assert request("GET", "/pooling?name=Average&number=1").status_code == 422


def test_openapi_document():
    document = app.openapi()
    validate(document)
    schemas = document["components"]["schemas"]
    assert schemas["InterpolateModeDescription_pillow"]["enum"] == [0, 2, 3]


def test_environment_is_text(monkeypatch):
    class Settings(BaseSettings, env_prefix="LAYER_"):
        name: NamedPooling
        scale: ScaleMode
        number: MLCPoolingType = MLCPoolingType.Max

    monkeypatch.setenv("LAYER_NAME", "Average")
    monkeypatch.setenv("LAYER_SCALE", "kCHANNEL")
    assert (Settings().name, Settings().scale) == (MLCPoolingType.Average, ScaleMode.kCHANNEL)
    monkeypatch.setenv("LAYER_NUMBER", "1")
    with pytest.raises(ValidationError, match="invalid_mode"):
        Settings()


def test_through_yaml():
    block = Block.model_validate(DATA)
    data = yaml.safe_load(yaml.safe_dump(block.model_dump(mode="json")))
    assert data == DATA
    assert Block.model_validate(data) == block
