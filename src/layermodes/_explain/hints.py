"""Guesses what a wrong value meant. It makes no guess if there are several."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from .._findings.display import clip
from .._types.dialect import spellings_of
from .._types.enum_bases import Mode
from .._types.spelling import Spelling
from .._types.values import Value, is_value
from ..dialects import DIALECTS
from .likeness import closest

MANDATORY = "???"
"""Hydra's placeholder for a value that must be given later."""

# Hydra's and OmegaConf's `${x}`, MONAI's `$expr`, `@ref` and `%macro`, and Jinja's `{{x}}`.
_PLACEHOLDER = re.compile(r"^[$@%]|\$\{|\{\{")
_OWN_NUMBER = re.compile(r"\s*(-?[0-9]{1,20})(?:\.0)?\s*")


def is_placeholder(value: object) -> bool:
    if type(value) is dict and len(value) == 1:  # YAML reads a bare `{{x}}` as two mappings.
        [(key, content)] = value.items()
        return str(key).startswith("{") and content is None
    return isinstance(value, str) and (value == MANDATORY or bool(_PLACEHOLDER.search(value)))


def placeholder_hint(value: object) -> str | None:
    if is_placeholder(value):
        return 'if this is a placeholder, add "placeholder" to "allow_kinds" in the rule'
    return None


def looks_like_a_mode(spelling: Spelling[Any], value: object) -> bool:
    """Tell whether some framework has this value, or has one that it is a typo of."""
    if type(value) is list:
        return any(looks_like_a_mode(spelling, item) for item in value[:1])
    if not is_value(value):
        return False
    if value in spelling.members or value in spelling.unsupported:
        return True
    return bool(guess(spelling, value)) or _fold(clip(str(value))) in _meanings(spelling)


def guess(spelling: Spelling[Any], value: object) -> Mode | None:
    """Guess the mode that a wrong text meant. A number from elsewhere could mean anything."""
    return _guess(spelling, clip(str(value))) if isinstance(value, str | float) else None


@lru_cache(maxsize=1024)
def _guess(spelling: Spelling[Any], text: str) -> Mode | None:
    if number := _OWN_NUMBER.fullmatch(text):
        return spelling.members.get(int(number[1]))
    meanings = _meanings(spelling)
    # The name may come in full, as in `InterpolationMode.BICUBIC` or `cv2.INTER_CUBIC`.
    word = _fold(re.split(r"\.|::", text)[-1].removeprefix("INTER_"))
    near = {meanings[other] for other in ([word] if word in meanings else closest(word, meanings))}
    return near.pop() if len(near) == 1 else None


def guess_value(spelling: Spelling[Any], value: object, others: Collection[str]) -> Value | None:
    """Guess the value that was meant, for a class that also accepts `others` that are no modes."""
    for other in others:
        if isinstance(value, str) and _fold(clip(value)) == _fold(other):
            return other
    member = guess(spelling, value)
    return spelling.table[member][0] if member in spelling.table else None


def in_all_dialects(type: type[Mode]) -> Iterable[Spelling[Any]]:
    return filter(None, (spellings_of(dialect).get(type) for dialect in DIALECTS.values()))


@lru_cache(maxsize=256)
def _meanings(own: Spelling[Any]) -> dict[str, Mode | None]:
    """Map every known word for the type to the one mode that it means.

    A word that means no mode, as `trilinear` does, or that means several, maps to `None`. Where
    dialects disagree, `own` decides.
    """
    meanings: dict[str, set[Mode]] = defaultdict(set)
    for spelling in in_all_dialects(own.type):
        for word, member in _words(spelling):
            meanings[word] |= {member} if member else set()
    agreed = {word: modes.pop() if len(modes) == 1 else None for word, modes in meanings.items()}
    return agreed | {word: mode for word, mode in _words(own) if mode or word not in agreed}


def _words(spelling: Spelling[Any]) -> list[tuple[str, Mode | None]]:
    meanings = dict.fromkeys(spelling.unsupported) | spelling.members
    return [(_fold(value), mode) for value, mode in meanings.items() if isinstance(value, str)]


def _fold(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()
