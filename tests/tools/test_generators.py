"""Code that is generated from a model's serialization schema takes what we write."""

import runpy
import subprocess
from typing import Annotated

import pytest
from pydantic import BaseModel, ValidationError

from layermodes import (
    InterpolateModeDescription,
    MLCPoolingType,
    MPSGraphPaddingStyle,
    ScaleMode,
    dialects,
    dumps,
    json_schema,
)

pytestmark = pytest.mark.tools


class Layer(BaseModel):
    pooling: MLCPoolingType = MLCPoolingType(99)
    scale: ScaleMode = ScaleMode.kCHANNEL
    padding: MPSGraphPaddingStyle = MPSGraphPaddingStyle.TF_SAME
    resize: InterpolateModeDescription = InterpolateModeDescription.Nearest
    resample: Annotated[InterpolateModeDescription, dialects.PILLOW] = 3


RIGHT = dumps(Layer()).decode()
WRONG = ['{"scale": {}}', '{"scale": "channel"}', '{"pooling": "Max"}', '{"resample": 1}']


@pytest.fixture(autouse=True)
def schema(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Layer.json").write_bytes(dumps(json_schema(Layer, mode="serialization")))


def run(command):
    done = subprocess.run(command.split(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_typescript(tmp_path):
    lines = [run("json2ts Layer.json"), f"export const right: Layer = {RIGHT};"]
    for number, text in enumerate(WRONG):
        lines += ["// @ts-expect-error", f"export const wrong{number}: Layer = {text};"]
    (tmp_path / "layer.ts").write_text("\n".join(lines))
    assert run("tsc --strict --noEmit layer.ts") == ""


def test_python():
    run("datamodel-codegen --input Layer.json --input-file-type jsonschema --output layer.py")
    names = runpy.run_path("layer.py")
    generated = names["Layer"]
    generated.model_rebuild(_types_namespace=names)
    layer = generated.model_validate_json(RIGHT)
    assert Layer.model_validate_json(layer.model_dump_json()) == Layer.model_validate_json(RIGHT)
    padding = names["MPSGraphPaddingStyleNamed"](layer.padding.root)
    names_read = (layer.scale.name, padding.name, layer.resample.name)
    assert names_read == ("kCHANNEL", "TF_SAME", "Bicubic")
    for text in WRONG:
        with pytest.raises(ValidationError):
            generated.model_validate_json(text)
