"""ajv in strict mode and check-jsonschema compile each schema file, and agree with `loads`."""

import json
import re
import subprocess

import pytest
from support import SCHEMA_FILES, WRITTEN_SCHEMA_FILES, accepts, annotation_of

pytestmark = pytest.mark.tools

VALUES = [*range(-1, 8), 2**31 - 1, 2**31, 2**65, 1.5, True, None, [], "1", "area", {"x": None}]
VALUES += [{"kCHANNEL": None}, {"Bicubic": None}, {"Bicubic": 0}]
for file in SCHEMA_FILES:
    choices = json.loads(file.read_bytes())["anyOf"]
    VALUES += [choice["const"] for choice in choices if isinstance(choice.get("const"), str)]


def by_ajv(folder):
    command = "ajv validate --spec=draft2020 --strict=true --all-errors --errors=json -s all.json"
    with open(folder / "errors", "w") as errors:  # Node exits before a pipe has drained.
        subprocess.run([*command.split(), "-d", "data.json"], cwd=folder, stderr=errors)
    return re.findall(r'"instancePath": "/(\d+)/(\d+)', (folder / "errors").read_text())


def by_check_jsonschema(folder):
    command = ["check-jsonschema", "--schemafile", "all.json", "data.json"]
    run = subprocess.run(command, cwd=folder, capture_output=True)
    return re.findall(rb"data.json::\$\[(\d+)\]\[(\d+)\]", run.stdout)


@pytest.mark.parametrize("refused_by", [by_ajv, by_check_jsonschema])
def test_agrees_with_the_reader(tmp_path, refused_by):
    rows = [{"type": "array", "items": json.loads(file.read_bytes())} for file in SCHEMA_FILES]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "array",
        "prefixItems": rows,
        "minItems": len(rows),
        "items": False,
    }
    (tmp_path / "all.json").write_text(json.dumps(schema))
    (tmp_path / "data.json").write_text(json.dumps([VALUES] * len(rows)))
    assert {(int(row), int(index)) for row, index in refused_by(tmp_path)} == {
        (row, index)
        for row, file in enumerate(SCHEMA_FILES)
        for index, value in enumerate(VALUES)
        if not accepts(annotation_of(file), json.dumps(value))
    }


@pytest.mark.parametrize("file", WRITTEN_SCHEMA_FILES, ids=lambda file: file.stem)
def test_strict_ajv_compiles_a_serialization_file(file):
    subprocess.run(["ajv", "compile", "--spec=draft2020", "--strict=true", "-s", file], check=True)
