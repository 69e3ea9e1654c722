"""Reading and writing, beside stock pydantic enums, orjson and msgspec."""

import gc
import random
import tracemalloc
from collections.abc import Iterator
from enum import IntEnum, StrEnum
from functools import partial
from typing import Annotated, Any

import msgspec
import orjson
from pydantic import TypeAdapter, create_model

import layermodes
from layermodes import dialects, dumps, json_schema, loads

from .race import Peer, Race

OURS = {
    "pooling": layermodes.MLCPoolingType,
    "scale": layermodes.ScaleMode,
    "padding": layermodes.MPSGraphPaddingStyle,
    "resize": layermodes.InterpolateModeDescription,
}
STOCK = {
    field: (StrEnum if issubclass(ours, str) else IntEnum)(field, {m.name: m.value for m in ours})
    for field, ours in OURS.items()
}
IN_DIALECTS = {
    "padding": Annotated[layermodes.MPSGraphPaddingStyle, dialects.TORCH],
    "resample": Annotated[layermodes.InterpolateModeDescription, dialects.PILLOW],
}
STOCK_DIALECTS = {
    "padding": StrEnum("padding", ["valid", "same"]),
    "resample": IntEnum("resample", {"nearest": 0, "bilinear": 2, "bicubic": 3}),
}
PEER = "stock pydantic enums"
CALLS = 10_000


def races() -> Iterator[Race]:
    choose = random.Random(0).choice
    values = {field: [member.value for member in type] for field, type in OURS.items()}
    rows = [{field: choose(values[field]) for field in values} for _ in range(50_000)]
    yield from _models(orjson.dumps(rows))
    spelt = [{field: choose(list(type)) for field, type in STOCK_DIALECTS.items()} for _ in rows]
    yield from _dialects(orjson.dumps(spelt))
    for field in ("pooling", "scale"):
        yield from _members(field, [choose(values[field]) for _ in range(200_000)])


def _models(text: bytes) -> Iterator[Race]:
    ours, stock = (list[create_model("Layer", **fields)] for fields in (OURS, STOCK))
    read_stock = partial(TypeAdapter(stock).validate_json, text)
    models = loads(ours, text)
    write_ours = partial(TypeAdapter(ours).dump_json, models)
    write_stock = partial(TypeAdapter(stock).dump_json, read_stock())
    assert dumps(models) == write_ours() == write_stock() == text

    yield Race("Read 50,000 models", partial(loads, ours, text), [Peer(PEER, read_stock, 1.1)])
    yield Race("Write them with `dump_json`", write_ours, [Peer(PEER, write_stock, 0.8)])
    yield Race("Write them with `dumps`", partial(dumps, models), [Peer(PEER, write_stock, 0.85)])


def _dialects(text: bytes) -> Iterator[Race]:
    """Time the fields that the manual recommends. With `serde`, the peer has serde's spellings."""
    ours = create_model("Layer", **IN_DIALECTS)
    models = loads(list[ours], text)
    as_serde = create_model("Layer", padding=STOCK["padding"], resample=STOCK["resize"])
    yield from _spelt(ours, create_model("Layer", **STOCK_DIALECTS), text, serde=False)
    yield from _spelt(ours, as_serde, dumps(models, serde=True), serde=True)


def _spelt(ours: Any, stock: Any, text: bytes, *, serde: bool) -> Iterator[Race]:
    adapter = TypeAdapter(list[stock])
    models, stock_models = loads(list[ours], text, serde=serde), adapter.validate_json(text)
    assert dumps(models, serde=serde) == adapter.dump_json(stock_models) == text
    one, stock_one, one_text = models[0], stock_models[0], dumps(models[0], serde=serde)

    def race(work: str, run: Any, peer: Any, target: float | None) -> Race:
        if serde:
            return Race(f"{work}, `serde=True`", run, [Peer(PEER, peer)])
        return Race(work, run, [Peer(PEER, peer, target)])

    yield race(
        "Read 50,000 models with two dialect fields",
        lambda: loads(list[ours], text, serde=serde),
        lambda: adapter.validate_json(text),
        1.4,
    )
    yield race(
        "Write them",
        lambda: dumps(models, serde=serde),
        lambda: adapter.dump_json(stock_models),
        1.15,
    )
    yield race(
        f"`loads` of one such model, {CALLS:,} times",
        lambda: [loads(ours, one_text, serde=serde) for _ in range(CALLS)],
        lambda: [stock.model_validate_json(one_text) for _ in range(CALLS)],
        None,
    )
    yield race(
        f"`dumps` of one such model, {CALLS:,} times",
        lambda: [dumps(one, serde=serde) for _ in range(CALLS)],
        lambda: [stock_one.model_dump_json() for _ in range(CALLS)],
        1.6,
    )
    yield race(
        "`json_schema` of that model, 100 times",
        lambda: [json_schema(ours, serde=serde) for _ in range(100)],
        lambda: [stock.model_json_schema() for _ in range(100)],
        None,
    )


def _members(field: str, plain: list[Any]) -> Iterator[Race]:
    text, ours, stock = orjson.dumps(plain), list[OURS[field]], list[STOCK[field]]
    read_msgspec = partial(msgspec.json.Decoder(stock).decode, text)
    members, stock_members = loads(ours, text), read_msgspec()
    assert dumps(members) == msgspec.json.encode(stock_members) == text

    work = f"200,000 `{OURS[field].__name__}`"
    writers = [
        Peer("orjson, plain values", partial(orjson.dumps, plain)),
        Peer("msgspec", partial(msgspec.json.encode, stock_members)),
    ]
    readers = [
        Peer("msgspec", read_msgspec),
        Peer(PEER, partial(TypeAdapter(stock).validate_json, text)),
    ]
    yield Race(f"`dumps` of {work}", partial(dumps, members), writers)
    yield Race(f"`loads` of {work}", partial(loads, ours, text), readers)


def memory_kept() -> str:
    type, text = list[layermodes.MLCPoolingType], orjson.dumps(list(range(100, 1_000_100)))
    loads(type, "[99]")
    tracemalloc.start()
    loads(type, text)
    gc.collect()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"A million different unnamed numbers: {peak / 1e6:,.0f} MB held, {kept:,} bytes kept."
