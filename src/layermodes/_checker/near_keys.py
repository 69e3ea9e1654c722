"""Keys that a path was meant to match, and does not."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from .._display import PASTED, closest, meant_to_be, show, show_character, show_path, similar
from .._findings import Code, Problem
from .._formats.config import Config, Document, Location
from .jsonpath import JsonPath
from .rule import Spot

_COLON = re.compile("[:\N{FULLWIDTH COLON}]")
_CONTAINERS = (dict, list)


def near_miss(path: JsonPath, documents: Sequence[Document]) -> tuple[Spot, str | None]:
    """For a path with no match: the key to look at, and a hint about it."""
    keys: dict[str, Spot] = {}
    for document in documents:
        for parent, key, _ in _entries(document):
            if isinstance(key, str) and key not in keys and key.isprintable():
                keys[key] = Spot(document, (*parent, key), on_key=True)

    for name in path.names:
        for key in similar(name, keys.keys() - {name}):
            mended = path.renamed(name, key)
            for document in documents:
                for location, _ in mended.find(document.data):
                    spot = keys[key]  # Good enough for a key that only a filter reads.
                    if key in location:
                        spot = Spot(document, location[: location.index(key) + 1], on_key=True)
                    return spot, meant_to_be(key, name)

    if path.names and (near := closest(path.names[-1], keys)):
        return Spot(), f"the file has {show_path(keys[near[0]].location)}"
    return Spot(), None


def disguised_keys(path: JsonPath, config: Config) -> Iterator[tuple[Spot, Problem]]:
    """Keys that look like the path's, but hold a pasted character that hides them from it."""
    if config.text.isascii() or not PASTED.search(config.text):
        return
    for document in config.documents:
        suspects = [
            (Spot(document, (*parent, key), on_key), problem)
            for parent, key, value in _entries(document)
            for text, on_key in ((key, True), (value, False))
            if isinstance(text, str) and (problem := _disguise(text, on_key, path.names))
        ]
        places = document.places(spot.location for spot, _ in suspects) if suspects else {}
        for spot, problem in suspects:
            # Text in quotes or in a block scalar is meant as text.
            if spot.on_key or config.text[places[spot.location].value] not in "\"'|>":
                yield spot, problem


def _disguise(text: str, is_key: bool, names: Sequence[str]) -> Problem | None:
    """A value can hide a key too: with the wrong colon or space, YAML's `key: value` is text."""
    if text in names or not (stray := PASTED.search(text)):
        return None
    head, *after_colon = _COLON.split(text, maxsplit=1)
    name = PASTED.sub("", head).strip()
    if name in names and stray.start() <= len(head) + 1 and (is_key or after_colon):
        message = f"a {show_character(stray[0])} hides the key {show(name)}"
        return Problem(Code.STRAY_CHARACTER, message, "retype it")
    return None


def _entries(document: Document) -> Iterator[tuple[Location, str | int, object]]:
    """Each value, after its parent's location and its own key or index. Shallow ones first."""
    queue: deque[tuple[Location, Any]] = deque([((), document.data)])
    while queue:
        location, data = queue.popleft()
        if isinstance(data, _CONTAINERS):
            for key, value in data.items() if isinstance(data, dict) else enumerate(data):
                yield location, key, value
                if isinstance(value, _CONTAINERS):
                    queue.append(((*location, key), value))
