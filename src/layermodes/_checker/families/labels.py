"""Finds the MONAI steps that blend a label map.

A label map holds class numbers, so blending the classes 0 and 2 makes a class 1 that was never
there. A key counts as a label only if the document shows it: some step gives that key nearest,
and blends another of its keys.
"""

import json
import re
from collections.abc import Container, Iterable, Iterator, Sequence, Sized
from typing import Any, NamedTuple

from ..._explain.hints import MANDATORY
from ..._findings.display import show, show_path
from ..._findings.finding import Code, FullPath, Problem
from ..._formats.documents import ABSENT
from ..._formats.parsed_file import ParsedFile
from ..notes import Note, note_of, show_meaning
from .calls import Argument, is_unknown
from .context import is_disabled, may_get_more
from .notations import Call, Node
from .tables import monai

_MODULE = re.compile(rf"^{monai.TRANSFORMS.module}\.")


class _Mode(NamedTuple):
    """The mode that a step gives to one of its keys."""

    value: object
    """What is written, or else the name of the default."""
    at: FullPath
    is_default: bool
    blends: bool


def blended_labels(
    calls: Iterable[tuple[Node, Call]], arguments: Iterable[Argument], config: ParsedFile
) -> Iterator[Note]:
    """Yield a note for each step that blends a label. The `calls` are in the order of the text."""
    steps = {one.call.named_at: (one, _modes_by_key(one, config)) for one in arguments}
    # For each document and key, the step that shows it to be a label, or `None` if it is no label.
    kept_by: dict[tuple[object, str], Argument | None] = {}
    for argument, modes in steps.values():
        if len({mode.blends for mode in modes.values()}) == 2:
            for key, mode in modes.items():
                kept_by.setdefault((argument.call.path[0], key), None if mode.blends else argument)

    # Channels hold shares, which may be blended. Each key is here with the path where that holds.
    channels: set[tuple[FullPath, str]] = set()
    for node, call in calls:
        if (keys := _made_channels(call)) and not is_disabled(node, config):
            channels.update((_reach_of(node.path), key) for key in keys)
        if call.named_at in steps:
            argument, modes = steps[call.named_at]
            above = [node.path[:length] for length in range(1, len(node.path) + 1)]
            labels = {
                key: keeper
                for key in modes
                if (keeper := kept_by.get((node.path[0], key)))
                and channels.isdisjoint((path, key) for path in above)
            }
            if any(modes[key].blends for key in labels) and is_disabled(node, config) is False:
                yield note_of(_problem(argument, modes, labels))


def _reach_of(step: FullPath) -> FullPath:
    """Return the path under which later steps get a step's result.

    Post-processing runs after the network, so it reaches only the rest of its own list.
    """
    if not any(isinstance(key, str) and key.lower().startswith("post") for key in step):
        return step[:1]
    return step[:-1] if isinstance(step[-1], int) else step


def _modes_by_key(argument: Argument, config: ParsedFile) -> dict[str, _Mode]:
    """Return the mode of each of a step's keys, or nothing if any of them cannot be told."""
    call, row = argument.call, argument.rows[0]
    keys, given, path = _keys(argument, config), argument.get("mode"), (*call.path, "mode")
    if given is ABSENT:
        written = [] if may_get_more(call, config) else [(call.named_at, None)] * len(keys)
    elif type(given) is list:
        written = [((*path, index), value) for index, value in enumerate(given)]
    else:
        written = [(path, given)] * len(keys)
    if len(written) != len(keys):
        return {}
    modes = {}
    for key, (at, value) in zip(keys, written, strict=True):
        if is_unknown(value, at, config) or not row.is_accepted(value):
            return {}
        meaning = row.accepts[row.as_read(value)] or row.default or monai.DEFAULT_OF_WARPS
        name = show_meaning(meaning).lower()  # type: ignore[arg-type]
        is_default = value is None
        modes[key] = _Mode(name if is_default else value, at, is_default, "nearest" not in name)
    return modes


def _keys(argument: Argument, config: ParsedFile) -> Sequence[str]:
    """Return a step's keys, or none if they cannot be told. A placeholder is a key like another."""
    keys = _as_list(argument.get("keys"))
    are_told = all(type(key) is str and key != MANDATORY for key in keys)
    return keys if are_told and not config.may_differ((*argument.call.path, "keys")) else []


def _made_channels(call: Call) -> list[str]:
    """Return the keys whose label maps a step turns into channels."""
    name = _MODULE.sub("", call.name)
    if name not in monai.TO_ONE_HOT + monai.TO_CHANNELS or type(call.arguments) is not dict:
        return []
    keys = _as_list(call.arguments.get("keys"))
    counts = True if name in monai.TO_CHANNELS else call.arguments.get("to_onehot")
    pairs = zip(keys, _for_each_key(counts, keys), strict=True)
    return [key for key, count in pairs if count is not None and type(key) is str]


def _for_each_key(value: object, keys: Sized) -> list[Any]:
    return value if type(value) is list and len(value) == len(keys) else [value] * len(keys)


def _as_list(value: object) -> list[Any]:
    return value if type(value) is list else [value]


def _problem(argument: Argument, modes: dict[str, _Mode], labels: dict[str, Argument]) -> Problem:
    key = next(key for key in labels if modes[key].blends)
    mode, keeper = modes[key], labels[key]
    how = f"its default mode, {mode.value}" if mode.is_default else f"the mode {show(mode.value)}"
    message = (
        f"{argument.title()} blends the label {show(key)} with {how}, "
        f"but {keeper.call.name} at {show_path(keeper.node.path)} keeps it nearest"
    )
    return Problem(Code.BLENDED_LABEL, message, _hint(argument, modes, labels), mode.at)


def _hint(argument: Argument, modes: dict[str, _Mode], labels: Container[str]) -> str:
    wanted = ["nearest" if key in labels else mode.value for key, mode in modes.items()]
    hint = f'write "mode": {json.dumps(wanted)}'
    corners = argument.get("align_corners")
    if corners is not ABSENT and _MODULE.sub("", argument.call.name) in monai.ALIGN_CORNERS:
        given = _for_each_key(corners, modes)
        kept = [None if key in labels else one for key, one in zip(modes, given, strict=True)]
        if kept != given:
            hint += f' and "align_corners": {json.dumps(kept, default=str)}'
    return hint
