"""The one good guess at what a wrong value meant, if there is one."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from typing import Any

from .._bases import Mode
from .._dialect import spellings_of
from .._display import clip
from .._registry import DIALECTS
from .._spelling import Spelling
from .._values import is_value
from .likeness import closest

MANDATORY = "???"
"""Hydra's placeholder for a value that must be given later."""

# Hydra's and OmegaConf's `${x}`, MONAI's `$expr`, `@ref` and `%macro`, and Jinja's `{{x}}`.
_PLACEHOLDER = re.compile(r"^[$@%]|\$\{|\{\{")
_OWN_NUMBER = re.compile(r"\s*(-?[0-9]{1,20})(?:\.0)?\s*")


def is_placeholder(value: object) -> bool:
    if type(value) is dict and len(value) == 1:  # YAML reads a bare `{{x}}` as two mappings.
        [(key, content)] = value.items()
        return key.startswith("{") and content is None
    return isinstance(value, str) and (value == MANDATORY or bool(_PLACEHOLDER.search(value)))


def placeholder_hint(value: object) -> str | None:
    if is_placeholder(value):
        return 'if this is a placeholder, add "placeholder" to "allow_kinds" in the rule'
    return None


def looks_like_a_mode(spelling: Spelling[Any], value: object) -> bool:
    """Whether some framework has this value, or it is a slip from one that does."""
    if type(value) is list:
        return any(looks_like_a_mode(spelling, item) for item in value[:1])
    if not is_value(value):
        return False
    if value in spelling.members or value in spelling.unsupported:
        return True
    return bool(guess(spelling, value)) or _fold(clip(str(value))) in _meanings(spelling)


def guess(spelling: Spelling[Any], value: object) -> Mode | None:
    """Go by meaning, then by likeness. A number from elsewhere could mean anything."""
    return _guess(spelling, clip(str(value))) if isinstance(value, str | float) else None


@lru_cache(maxsize=1024)
def _guess(spelling: Spelling[Any], text: str) -> Mode | None:
    if number := _OWN_NUMBER.fullmatch(text):
        return spelling.members.get(int(number[1]))
    meanings = _meanings(spelling)
    # The last part is the name in `InterpolationMode.BICUBIC` or `cv2.INTER_CUBIC`.
    words = [_fold(text), _fold(re.split(r"\.|::", text)[-1].removeprefix("INTER_"))]
    for word in words:
        if word in meanings:
            return meanings[word]
    for word in dict.fromkeys(reversed(words)):
        if near := {meanings[other] for other in closest(word, meanings)}:
            return near.pop() if len(near) == 1 else None
    return None


@lru_cache(maxsize=256)
def _meanings(own: Spelling[Any]) -> dict[str, Mode | None]:
    """Every known word for the type, with the one mode that it means.

    A word that means none, as `trilinear`, or several, stops a guess. `own` has the last say.
    """
    meanings: dict[str, set[Mode]] = defaultdict(set)
    for dialect in DIALECTS.values():
        if spelling := spellings_of(dialect).get(own.type):
            for word, member in _words(spelling):
                meanings[word] |= {member} if member else set()
    agreed = {word: modes.pop() if len(modes) == 1 else None for word, modes in meanings.items()}
    return agreed | {word: mode for word, mode in _words(own) if mode or word not in agreed}


def _words(spelling: Spelling[Any]) -> list[tuple[str, Mode | None]]:
    meanings = dict.fromkeys(spelling.unsupported) | spelling.members
    return [(_fold(value), mode) for value, mode in meanings.items() if isinstance(value, str)]


def _fold(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()
