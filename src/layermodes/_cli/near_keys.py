"""Keys that a path was meant to match, and does not."""

import re
from collections.abc import Iterable, Iterator, Sequence

from jsonpath_rfc9535 import JSONPathQuery

from .findings import Code, Problem
from .formats.document import Config, Document, Location
from .rule import Spot
from .text import INVISIBLE, closest, show, show_character, show_path

_QUOTED = re.compile(r"'((?:[^'\\]|\\.)*)'")
_STRAY = re.compile(f"[{INVISIBLE}\u2018-\u201f\uff1a]")


def near_miss(query: JSONPathQuery, documents: Sequence[Document]) -> tuple[Spot, str | None]:
    """For a query with no match: the key to look at, and a hint about it."""
    for length in reversed(range(len(query.segments))):
        head = JSONPathQuery(env=query.env, segments=query.segments[:length])
        reached = [(doc, node) for doc in documents for node in head.finditer(doc.data)]
        if reached:
            break
    else:
        return Spot(), None

    step = str(query.segments[length])
    deep = step.startswith("..")
    beside = _first_keys(
        (doc, location)
        for doc, node in reached
        for location, _ in _entries(node.value, node.location, deep=deep)
    )
    for name in _QUOTED.findall(step):
        if name not in beside and (near := closest(name, beside)):
            return beside[near[0]], f"is the key {show(near[0])} meant to be {show(name)}?"

    anywhere = _first_keys((doc, loc) for doc in documents for loc, _ in _entries(doc.data))
    last = str(query.segments[-1])
    for name in [] if "?" in last else _QUOTED.findall(last):
        if near := closest(name, anywhere):
            return Spot(), f"the file has {show_path(anywhere[near[0]].location)}"
    return Spot(), None


def disguised_keys(query: JSONPathQuery, config: Config) -> list[tuple[Spot, Problem]]:
    """Keys that look like the query's, but hold a pasted character that hides them from it."""
    if config.text.isascii() or not _STRAY.search(config.text):
        return []
    names = set(_QUOTED.findall(str(query)))
    found = []
    for document in config.documents:
        for location, value in _entries(document.data):
            # In YAML, `key: value` is one string if its colon or its space is the wrong kind.
            for text, on_key in ((location[-1], True), (value, False)):
                if isinstance(text, str) and (stray := _STRAY.search(text)):
                    name, *rest = re.split("[:\uff1a]", text, maxsplit=1)
                    name = _STRAY.sub("", name).strip()
                    if name in names and (on_key or (rest and stray.start() <= len(name) + 1)):
                        message = f"a {show_character(stray[0])} hides the key {show(name)}"
                        problem = Problem(Code.STRAY_CHARACTER, message, "retype it")
                        found.append((Spot(document, location, on_key), problem))
    return found


def _entries(
    data: object, location: Location = (), *, deep: bool = True
) -> Iterator[tuple[Location, object]]:
    if isinstance(data, dict | list):
        for step, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*location, step), value
            if deep:
                yield from _entries(value, (*location, step))


def _first_keys(entries: Iterable[tuple[Document, Location]]) -> dict[str, Spot]:
    keys: dict[str, Spot] = {}
    for document, location in entries:
        if isinstance(key := location[-1], str) and key not in keys:
            keys[key] = Spot(document, location, on_key=True)
    return keys
