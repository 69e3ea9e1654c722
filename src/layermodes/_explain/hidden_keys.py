"""Keys that look right to a person, but are not there for a parser."""

import re
from collections.abc import Collection, Iterator

from .._display import PASTED, show, show_character
from .._findings import Code, Problem
from .._formats.config import Config

_COLON = re.compile("[:\N{FULLWIDTH COLON}]")


def hidden_keys(config: Config, names: Collection[str]) -> Iterator[Problem]:
    if config.text.isascii() or not PASTED.search(config.text):
        return
    for parent, key, value in config.entries():
        path = (*parent, key)
        if isinstance(key, str) and (problem := _pasted(key, names, is_key=True)):
            yield problem._replace(path=path, on_key=True)
        problem = _pasted(value, names, is_key=False) if isinstance(value, str) else None
        if problem and config.is_unquoted(path):
            yield problem._replace(path=path)


def _pasted(text: str, names: Collection[str], *, is_key: bool) -> Problem | None:
    """A value can hide a key too: with the wrong colon or space, `key: value` is one string."""
    if text in names or not (stray := PASTED.search(text)):
        return None
    head, *after_colon = _COLON.split(text, maxsplit=1)
    name = PASTED.sub("", head).strip()
    if name in names and stray.start() <= len(head) + 1 and (is_key or after_colon):
        message = f"a {show_character(stray[0])} hides the key {show(name)}"
        return Problem(Code.STRAY_CHARACTER, message, "retype it")
    return None
