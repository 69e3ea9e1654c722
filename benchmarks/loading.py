"""Loading an ordinary config, beside a stock parser and `model_validate`."""

import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import create_model

from layermodes import InterpolateModeDescription, ScaleMode, dialects, load

from .race import Peer, Race

FOLDER = tempfile.TemporaryDirectory()
SECTIONS = 16
CALLS = 200

# Each field has its type, and the value that the file gives it.
FIELDS = {
    "name": (str, "resnet50"),
    "size": (int, 224),
    "rate": (float, 0.001),
    "enabled": (bool, True),
    "mean": (list[float], [0.485, 0.456, 0.406]),
    "scale": (ScaleMode, "kCHANNEL"),
    "resample": (Annotated[InterpolateModeDescription, dialects.PILLOW], 3),
}


def races() -> Iterator[Race]:
    names = [f"section{number}" for number in range(SECTIONS)]
    types = {field: type for field, (type, _) in FIELDS.items()}
    model = create_model("Config", **{name: create_model(name, **types) for name in names})
    text = json.dumps({name: {key: value for key, (_, value) in FIELDS.items()} for name in names})

    formats = [
        ("yaml", yaml.safe_dump, "libyaml", partial(yaml.load, Loader=yaml.CSafeLoader), 0.9),
        ("json", partial(json.dumps, indent=2), "`json.loads`", json.loads, 4),
    ]
    for extension, write, parser, read, target in formats:
        file = Path(FOLDER.name, f"config.{extension}")
        file.write_text(write(json.loads(text)))
        ours, stock = partial(load, model, file), partial(_stock, model, file, read)
        assert ours() == stock()
        peer = Peer(f"{parser} and `model_validate`", partial(_often, stock), target)
        work = f"`load` a {extension.upper()} file of {SECTIONS} sections, {CALLS} times"
        yield Race(work, partial(_often, ours), [peer])


def _stock(model: Any, file: Path, read: Callable[[bytes], object]) -> object:
    return model.model_validate(read(file.read_bytes()))


def _often(run: Callable[[], object]) -> None:
    for _ in range(CALLS):
        run()
