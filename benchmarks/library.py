"""Reading and writing, beside stock pydantic enums, orjson and msgspec."""

import gc
import random
import tracemalloc
from collections.abc import Iterator
from enum import IntEnum, StrEnum
from functools import partial
from typing import Any

import msgspec
import orjson
from pydantic import TypeAdapter, create_model

import layermodes
from layermodes import dumps, loads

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


def races() -> Iterator[Race]:
    choose = random.Random(0).choice
    values = {field: [member.value for member in type] for field, type in OURS.items()}
    rows = [{field: choose(values[field]) for field in values} for _ in range(50_000)]
    yield from _models(orjson.dumps(rows))
    for field in ("pooling", "scale"):
        yield from _members(field, [choose(values[field]) for _ in range(200_000)])


def _models(text: bytes) -> Iterator[Race]:
    ours, stock = (list[create_model("Layer", **fields)] for fields in (OURS, STOCK))
    read_stock = partial(TypeAdapter(stock).validate_json, text)
    models = loads(ours, text)
    write_ours = partial(TypeAdapter(ours).dump_json, models)
    write_stock = partial(TypeAdapter(stock).dump_json, read_stock())
    assert dumps(models) == write_ours() == write_stock() == text

    peer = "stock pydantic enums"
    yield Race("Read 50,000 models", partial(loads, ours, text), [Peer(peer, read_stock, 1.1)])
    yield Race("Write them with `dump_json`", write_ours, [Peer(peer, write_stock, 0.8)])
    yield Race("Write them with `dumps`", partial(dumps, models), [Peer(peer, write_stock, 0.85)])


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
        Peer("stock pydantic enums", partial(TypeAdapter(stock).validate_json, text)),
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
