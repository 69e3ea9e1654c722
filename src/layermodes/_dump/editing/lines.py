"""Gives an edited text the byte order mark and the line endings that its file had."""

import codecs
import re
from collections import defaultdict, deque

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n)")


def saved_like(old: bytes, text: str) -> bytes:
    """Encode a text whose lines all end in `\\n`. An unchanged line keeps its own ending."""
    before = old.decode("utf-8-sig")
    if "\r" in before:
        endings: dict[str, deque[str]] = defaultdict(deque)
        lines = _LINE.findall(before)
        for line, ending in lines:
            endings[line].append(ending)

        def ended(match: re.Match[str]) -> str:
            own = endings[match[1]]
            return match[1] + (own.popleft() if own else lines[0][1])

        text = _LINE.sub(ended, text)
    if not before.endswith(("\r", "\n")):
        text = text.removesuffix("\n").removesuffix("\r")
    return text.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8")
