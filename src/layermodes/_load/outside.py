"""Remembers the texts that a value got from outside its file, so that `dump` can keep them out.

Such a text comes from a tag's function, as the password behind `!ENV` does, or from the
environment of a `BaseSettings`. It is remembered for the life of the process, by the classes that
were loaded, or by the type if that has none. It is also followed into a dict or another class by
the identity of its `str` object, which pydantic keeps through `model_dump`, copies and validation.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from .._outline.outline import Outline
from .._outline.parts import all_parts
from .._outline.secrets import SECRETS, is_settings
from .._outline.stand_in import StandIn

Origins = Mapping[str, str]
"""Texts that may be secrets, each with what gave it, as in `the tag !ENV`."""

MIN_LENGTH = 6
"""A shorter text, such as `true` or a port, is in other values by chance."""

_by_class: WeakKeyDictionary[type, dict[str, str]] = WeakKeyDictionary()

_by_type: dict[str, dict[str, str]] = {}
"""The texts that identity cannot follow, for each type that has no class."""

_marked: dict[str, tuple[str, str]] = {}
"""The one object that we hand out for each text, and what gave that text."""


def marked(text: str, origin: str) -> str:
    """Return an equal text whose identity shows where it came from."""
    if text not in _marked:
        # This makes a new object. The given one may be a constant that the program also uses.
        _marked.setdefault(text, (text[:1] + text[1:], origin))
    return _marked[text][0]


def remember(value: object, type: object, outline: Outline, origins: Origins) -> None:
    """Note that a value of a type has got these texts."""
    if not origins:
        return
    for owner in filter(None, outline.classes):
        _by_class.setdefault(owner, {}).update(origins)
    if not outline.classes:
        # A type such as `dict[str, AnyUrl]` makes other objects of the texts.
        traced = _marked_in(value)
        converted = {text: origin for text, origin in origins.items() if text not in traced}
        _by_type.setdefault(repr(type), {}).update(converted)


def origins_in(value: object, type: object, outline: Outline) -> Origins:
    """Return the remembered texts that a value of a type may have."""
    origins = _marked_in(value) | _by_type.get(repr(type), {})
    for owner in filter(None, outline.classes):
        origins |= _by_class.get(owner, {})
    return origins


def _marked_in(value: object) -> dict[str, str]:
    origins = {}
    if _marked:  # Most programs have no such text, and the walk is slow.
        for text in texts_in(value, keys_too=True):
            if text in _marked and _marked[text][0] is text:
                origins[text] = _marked[text][1]
    return origins


def texts_in(value: object, *, keys_too: bool = False) -> Iterator[str]:
    """Yield the texts and the integers in a value that are long enough to guard."""
    for part in all_parts(value):
        if type(part) is StandIn:
            continue
        if isinstance(part, SECRETS):
            yield from texts_in(part.get_secret_value())
        elif isinstance(part, dict) and keys_too:
            yield from texts_in(list(part))
        elif len(text := _text_of(part)) >= MIN_LENGTH:
            yield text


def _text_of(value: object) -> str:
    if isinstance(value, bytes | os.PathLike):
        return os.fsdecode(value)
    return str(value) if isinstance(value, str | int) else ""


def from_the_environment(outline: Outline) -> Origins:
    """Return the texts that the environment now has for the `BaseSettings` in a type."""
    origins: dict[str, str] = {}
    for settings in filter(is_settings, outline.classes):
        keeps_extras = settings.model_config.get("extra") == "allow"
        for key, value in _given_to(settings):
            if keeps_extras or outline.is_field(key):  # A `.env` file also has other variables.
                origins |= dict.fromkeys(texts_in(value), "the environment")
    return origins


def _given_to(settings: Any) -> Iterator[tuple[str, object]]:
    """Ask each source of a `BaseSettings`, but for its arguments and its config files."""
    import pydantic_settings as library  # Only a program that has it can have such a class.

    sources: Iterable[Any] = ()
    with suppress(Exception):  # Then validation fails too, and reports it.
        sources = settings.settings_customise_sources(
            settings,
            init_settings=library.InitSettingsSource(settings, {}),
            env_settings=library.EnvSettingsSource(settings),
            dotenv_settings=library.DotEnvSettingsSource(settings),
            file_secret_settings=library.SecretsSettingsSource(settings),
        )
    for source in sources:
        if not isinstance(source, library.InitSettingsSource):  # Config files' sources are such.
            with suppress(Exception):  # A user's own source may need what the others gave.
                yield from source().items()


def mark_in_place(value: object, origins: Origins) -> None:
    """Replace these texts by their marked objects, in a value that was validated without us."""
    for part in all_parts(value):
        holder: Any = vars(part) if isinstance(part, BaseModel) else part
        if type(holder) not in (dict, list):
            continue
        for key, item in list(holder.items() if type(holder) is dict else enumerate(holder)):
            if type(item) is str and item in origins:
                holder[key] = marked(item, origins[item])
