"""`dump`, judged by other libraries' readers."""

import json
import math
import os
import stat
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import pytest
import ruamel.yaml
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from pydantic import BaseModel, Field, SecretStr

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import MLCPoolingType, ScaleMode, ScaleModeModel, dialects, dump, load

Pillow = Annotated[Interpolation, dialects.PILLOW]
READERS = {"json": json.loads, "yaml": yaml.safe_load, "YML": yaml.safe_load, "toml": tomllib.loads}


@dataclass
class Step:
    resample: Pillow


class Config(BaseModel):
    scale: ScaleMode = Field(ScaleMode.kCHANNEL, alias="scale-mode")
    name: str = "é"
    weights: dict[MLCPoolingType, float] = {MLCPoolingType(99): 1e-6}
    steps: list[Step] = [Step(Interpolation.Bicubic)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("extension", READERS)
def test_it_writes_the_spellings_in_field_order(extension):
    dump(Config(), file := Path(f"a.{extension}"))
    text = file.read_text(encoding="utf-8")
    data = READERS[extension](text)
    assert data == {
        "scale-mode": "kCHANNEL",
        "name": "é",
        "weights": {"99": 1e-6},
        "steps": [{"resample": 3}],
    }
    assert list(data)[:2] == ["scale-mode", "name"]
    assert ("é" in text, text[-1], text.count("\n") > 4) == (True, "\n", True)
    assert load(Config, file) == Config()


def test_a_bare_value():
    dump([Interpolation.Bicubic], "a.yaml", type=list[Pillow])
    assert Path("a.yaml").read_text() == "- 3\n"
    for value in (ScaleMode.kCHANNEL, ScaleModeModel("kCHANNEL")):
        dump(value, "a.json")
        assert Path("a.json").read_text() == '"kCHANNEL"\n'


@given(st.text("0178abeEfinlNoxy_+-.:~=<# \n\x85\u2028", max_size=5))
@example("no")
@example("1e-6")
@example("0o17")
@example("y")
@example("<<")
def test_yaml_means_the_same_in_both_versions(tmp_path_factory, text):
    data, file = {text: [text, 1e-6, 1e20]}, tmp_path_factory.getbasetemp() / "a.yaml"
    dump(data, file, type=dict[str, Any])
    written = file.read_text(encoding="utf-8")
    assert yaml.safe_load(written) == data
    for version in ("1.1", "1.2"):
        reader = ruamel.yaml.YAML(typ="safe", pure=True)
        assert reader.load(f"%YAML {version}\n---\n{written}") == data


class Optional(BaseModel):
    name: str = "a"
    unset: Pillow | None = None
    preset: Pillow | None = Interpolation.Nearest
    sizes: list[int | None] = []


def test_toml_leaves_a_null_out():
    dump(Optional(), "a.toml")
    assert tomllib.loads(Path("a.toml").read_text()) == {"name": "a", "preset": 0, "sizes": []}


class Lossy(BaseModel):
    token: SecretStr | None = None
    password: str = Field("", exclude=True)
    gain: float = 0
    step: Step | None = None


@dataclass
class LongStep(Step):
    size: int = 8


@pytest.mark.parametrize(
    ("value", "name", "words"),
    [
        (Lossy(token="hunter2"), "a.json", r"\$\.token would load again as"),
        (Lossy(password="hunter2"), "a.yaml", r"\$\.password would load again as ''"),
        (Lossy(gain=math.nan), "a.json", r"would not load again: \$\.gain"),
        (Lossy(step=LongStep(Interpolation.Nearest)), "a.json", r"\$\.step .* as a Step"),
        (Optional(preset=None), "a.toml", r"\$\.preset would load again as .*Nearest"),
        (Optional(sizes=[1, None]), "a.toml", r"\$\.sizes\[1\] is null"),
        (Optional.model_construct(preset="bilnear"), "a.yaml", "bilnear"),
        (ScaleMode.kCHANNEL, "a.toml", "holds a mapping"),
        ([ScaleMode.kCHANNEL], "a.json", "needs its type"),
        (object(), "a.json", "not JSON serializable"),
        (Config(), "a.py", "does not end in .json, .yaml, .yml or .toml"),
    ],
)
def test_what_would_not_come_back_is_refused(value, name, words):
    Path(name).write_text("before")
    with pytest.raises(ValueError, match=f"^cannot write {name}: .*{words}") as refusal:
        dump(value, name)
    assert "hunter2" not in str(refusal.value)
    assert (os.listdir(), Path(name).read_text()) == ([name], "before")


def test_a_link_and_the_permissions_stay():
    real, link = Path("real.json"), Path("link.json")
    real.write_text("before")
    real.chmod(0o640)
    link.symlink_to(real)
    dump(Config(), link)
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    assert load(Config, real) == Config()


def test_a_new_file_has_the_usual_permissions():
    dump(Config(), "a.json")
    Path("usual").touch()
    assert os.stat("a.json").st_mode == os.stat("usual").st_mode


def test_a_full_disk_loses_nothing(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path("a.json").write_text("before")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left on device: 'a\.json'"):
        dump(Config(), "a.json")
    assert (os.listdir(), Path("a.json").read_text()) == (["a.json"], "before")


def test_only_a_file_is_replaced():
    os.mkfifo("pipe.json")
    with pytest.raises(OSError, match="not a regular file"):
        dump(Config(), "pipe.json")
    with pytest.raises(FileNotFoundError, match=r"absent/a\.json"):
        dump(Config(), "absent/a.json")
