"""Gives an edited text the byte order mark and the line endings that its file had."""

import codecs
import re
from collections import defaultdict, deque

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n)")


def saved_like(old: bytes, text: str) -> bytes:
    """Encode a text whose lines all end in `\\n`, as the file with the bytes `old` was."""
    before = old.decode("utf-8-sig")
    if "\r" in before:
        text = _with_endings_of(before, text)
    if before and not before.endswith(("\r", "\n")):
        text = text.removesuffix("\n").removesuffix("\r")
    return text.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8")


def _with_endings_of(before: str, text: str) -> str:
    """Give an unchanged line its own ending, and any other that of the file's first line."""
    lines = _LINE.findall(before)
    _, usual = lines[0]
    endings: dict[str, deque[str]] = defaultdict(deque)
    for line, ending in lines:
        endings[line].append(ending)

    def ended(match: re.Match[str]) -> str:
        own = endings[match[1]]
        return match[1] + (own.popleft() if own else usual)

    return _LINE.sub(ended, text)
