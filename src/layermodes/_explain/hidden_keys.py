"""Finds keys that look right to a person, but that a stray character hides from a parser."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from .._findings.display import PASTED, show, show_character
from .._findings.finding import Code, Problem
from .._formats.documents import entries
from .._formats.parsed_file import ParsedFile
from .._types.spelling import Spelling
from .hints import looks_like_a_mode

_COLON = re.compile("[:\N{FULLWIDTH COLON}]")


def hidden_keys(
    config: ParsedFile, names: Sequence[str], spelling: Spelling[Any]
) -> Iterator[Problem]:
    """Find the keys among `names` that a stray character hides. The last name holds the mode."""
    has_pasted = not config.text.isascii() and PASTED.search(config.text)
    if not names or not (has_pasted or _unspaced(names[-1]).search(config.text)):
        return
    for parent, key, value in entries(config.documents):
        path = (*parent, key)
        if isinstance(key, str) and (problem := hidden_by_key(key, value, names, spelling)):
            yield problem._replace(path=path, on_key=True)
        if isinstance(value, str):
            # In the place of a mapping, any such text is a typo. In a list it may be a tag.
            is_sure = isinstance(key, str) or not parent
            problem = _pasted(value, names, is_key=False)
            problem = problem or _run_together(value, names[-1], spelling, is_sure)
            if problem and config.is_unquoted(path):
                yield problem._replace(path=path)


def hidden_by_key(
    key: str, value: object, names: Sequence[str], spelling: Spelling[Any]
) -> Problem | None:
    """Find a name that is hidden in a key. To YAML, `{mode:nearest}` is one key with no value."""
    problem = _pasted(key, names, is_key=True)
    return problem or (_run_together(key, names[-1], spelling, True) if value is None else None)


def _pasted(text: str, names: Sequence[str], *, is_key: bool) -> Problem | None:
    """Find a name that a pasted character hides. A full-width colon turns a pair into text."""
    if text in names or not (stray := PASTED.search(text)):
        return None
    head, *after_colon = _COLON.split(text, maxsplit=1)
    name = PASTED.sub("", head).strip()
    if name in names and stray.start() <= len(head) + 1 and (is_key or after_colon):
        message = f"a {show_character(stray[0])} hides the key {show(name)}"
        return Problem(Code.STRAY_CHARACTER, message, "retype it")
    return None


def _run_together(text: str, name: str, spelling: Spelling[Any], is_sure: bool) -> Problem | None:
    for pair in _unspaced(name).finditer(text):
        starts_word = not text[pair.start() - 1 : pair.start()].strip()
        if starts_word and ((is_sure and not pair.start()) or looks_like_a_mode(spelling, pair[1])):
            message = f"with no space after the colon, {show(pair[0])} is text and not a key"
            return Problem(Code.STRAY_CHARACTER, message, f"write {show(f'{name}: {pair[1]}')}")
    return None


@cache
def _unspaced(name: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(name)}:(\S+)")
