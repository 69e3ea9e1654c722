"""Parses JSON. It uses `json`, since orjson refuses the `NaN` and `Infinity` that Python writes."""

import json
import re
from collections.abc import Set
from typing import Any

from .._findings.finding import FullPath, Problem
from . import limits
from .parsed_file import Offsets, ParsedFile, Unreadable, repeated_key, syntax_error

_decode_at = json.JSONDecoder().raw_decode
_NEXT_TOKEN = re.compile(r"[^\s,:]|\Z")
_TRAILING_COMMA = re.compile(r",\s*[]}]")
_CLOSERS = {"{": "}", "[": "]"}


class JsonFile(ParsedFile):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        has_repeats = False

        def to_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            nonlocal has_repeats
            mapping = dict(pairs)
            has_repeats |= len(mapping) < len(pairs)
            return mapping

        if not text.strip():
            raise syntax_error("invalid JSON: the file is empty", text, 0)
        try:
            self.documents = [json.loads(text, object_pairs_hook=to_dict)]
        except json.JSONDecodeError as error:
            reason = f"invalid JSON: {error.msg.removesuffix(' at').removesuffix(' starting')}"
            raise syntax_error(reason, text, error.pos, _habit(text, error.pos)) from None
        except ValueError:  # It comes from `int()`.
            raise Unreadable(limits.TOO_LONG) from None
        if text.count("[") + text.count("{") > limits.MAX_DEPTH:
            limits.enforce(self.documents)
        if has_repeats:
            self.repeats = _Scan(text, None).repeats

    def locate(self, wanted: Set[FullPath]) -> dict[FullPath, Offsets]:
        return _Scan(self.text, wanted).offsets


def _habit(text: str, offset: int) -> str | None:
    """Name what other formats allow at the place of an error."""
    if text.startswith(("//", "/*", "#"), offset):
        return "JSON has no comments"
    # Python 3.13 and later point at the comma, and earlier ones at the bracket.
    before, after = text[:offset].rstrip(), text[offset:]
    if _TRAILING_COMMA.match(after) or _TRAILING_COMMA.match(before[-1:] + after):
        return "JSON allows no comma after the last item"
    return None


class _Scan:
    """Scans valid JSON once, for the offsets of the `wanted` paths, or else for repeated keys."""

    def __init__(self, text: str, wanted: Set[FullPath] | None) -> None:
        self.text = text
        self.wanted = wanted
        self.offsets: dict[FullPath, Offsets] = {}
        self.repeats: list[Problem] = []
        start = self._next_token(0)
        self._pass_value((0,), start, start)

    def _next_token(self, offset: int) -> int:
        token = _NEXT_TOKEN.search(self.text, offset)
        assert token
        return token.start()

    def _pass_value(self, path: FullPath, key: int, start: int) -> int:
        closer = _CLOSERS.get(self.text[start])
        if self.wanted is not None:
            if path in self.wanted:
                self.offsets[path] = Offsets(key, start)
            else:
                closer = None
        if closer is None:
            return _decode_at(self.text, start)[1]

        names: set[str] = set()
        index = 0
        offset = self._next_token(start + 1)
        while self.text[offset] != closer:
            if closer == "]":
                end = self._pass_value((*path, index), offset, offset)
                index += 1
            else:
                name, end = _decode_at(self.text, offset)
                if name in names:
                    self.repeats.append(repeated_key(name, (*path, name), offset))
                names.add(name)
                end = self._pass_value((*path, name), offset, self._next_token(end))
            offset = self._next_token(end)
        return offset + 1
