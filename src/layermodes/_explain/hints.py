"""The one good guess at what a wrong value meant, if there is one."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from .._bases import Mode
from .._dialect import spellings_of
from .._display import clip, closest
from .._registry import DIALECTS
from .._spelling import Spelling

# Hydra's and OmegaConf's `${x}` and `???`, MONAI's `$expr`, `@ref` and `%macro`, Jinja's `{{x}}`.
_PLACEHOLDER = re.compile(r"^[$@%]|\$\{|\{\{|^\?\?\?$")
_OWN_NUMBER = re.compile(r"\s*(-?[0-9]{1,20})(?:\.0)?\s*")


def placeholder_hint(value: object) -> str | None:
    if isinstance(value, str) and _PLACEHOLDER.search(value):
        return 'if this is a placeholder, list it under "allow" in the settings'
    return None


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


@cache
def _meanings(own: Spelling[Any]) -> dict[str, Mode | None]:
    """Every known word for the type. One with no equivalent, as `trilinear`, stops a guess."""
    # The `names` dialect has serde's words, and a later spelling wins over an earlier.
    known = [spellings_of(dialect).get(own.type) for dialect in DIALECTS.values()]
    spellings = [*filter(None, known), own]
    meanings: list[tuple[object, Mode | None]] = []
    meanings += [(value, None) for spelling in spellings for value in spelling.unsupported]
    meanings += [entry for spelling in spellings for entry in spelling.members.items()]
    return {_fold(value): member for value, member in meanings if isinstance(value, str)}


def _fold(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()
