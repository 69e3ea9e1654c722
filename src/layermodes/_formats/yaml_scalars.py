"""Reads scalars by YAML 1.2's core schema. PyYAML's own resolver has the rules of 1.1.

One form of 1.1 is added: an integer in groups of three digits, as in `10_000`. One is taken away,
as Rust's serde_yaml does: digits with a leading zero are text, since a number would lose the zero.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import yaml

from .limits import MAX_DIGITS

TAG = "tag:yaml.org,2002:"

NULLS = ("null", "", "~", "Null", "NULL")
"""The spellings of null. The first is the one that we write, unless a file has another habit."""

_FORMS = re.compile(
    r"""(?P<null>  ~ | null | Null | NULL | )
      | (?P<bool>  true | True | TRUE | false | False | FALSE )
      | (?P<int>   [-+]? [0-9]+ | 0o [0-7]+ | 0x [0-9a-fA-F]+
                 | [-+]? [1-9][0-9]{0,2} (?: _[0-9]{3} )+ )
      | (?P<float> [-+]? (?: \.[0-9]+ | [0-9]+ (?: \.[0-9]* )? ) (?: [eE] [-+]? [0-9]+ )?
                 | [-+]? \. (?: inf | Inf | INF ) | \. (?: nan | NaN | NAN ) )""",
    re.VERBOSE,
)
_CONSTRUCTORS: dict[str | None, Callable[[str], object]] = {
    "null": lambda text: None,
    "bool": lambda text: text[0] in "tT",
    "int": lambda text: int(text, 0 if text.startswith(("0o", "0x")) else 10),
    "float": lambda text: float(text.replace(".", "") if text[-1].isalpha() else text),
}
_LEADING_ZERO = re.compile("[-+]?0[0-9]+")
CORE_TAGS = {*_CONSTRUCTORS, "str", "seq", "map", "!"}


class WrongTag(Exception):
    """A scalar is not what its tag says, as in `!!int nearest`."""


def resolve(text: str, tag: str | None, *, quoted: bool) -> object:
    """Read a scalar. A tag outside the core schema is ignored, so nothing is ever run."""
    if tag is not None:
        kind = tag.removeprefix(TAG)
        if kind in ("str", "!"):
            return text
        if kind in _CONSTRUCTORS:
            form = _FORMS.fullmatch(text)
            if form and form.lastgroup == kind:
                return _CONSTRUCTORS[kind](text)
            return _as_in_1_1(text, kind)
    return text if quoted else resolve_plain(text)


def _as_in_1_1(text: str, kind: str) -> object:
    """Read `!!bool yes` or `!!int 1_000` as PyYAML does, since the tag leaves no doubt."""
    # PyYAML makes null of any text, and takes quadratic time over a long `1:2:3`.
    if kind != "null" and len(text) <= MAX_DIGITS:
        with suppress(ValueError, LookupError, OverflowError):
            node = yaml.ScalarNode(TAG + kind, text)
            return yaml.constructor.SafeConstructor().construct_document(node)
    raise WrongTag(f"the value is not a valid !!{kind}")


@lru_cache(maxsize=4096)  # Configs repeat their keys and most of their values.
def resolve_plain(text: str) -> object:
    form = _FORMS.fullmatch(text)
    if form is None or _LEADING_ZERO.fullmatch(text):
        return text
    return _CONSTRUCTORS[form.lastgroup](text)


def reads_otherwise_in_1_1(text: str, *, is_key: bool) -> bool:
    """Tell whether PyYAML reads a plain scalar as another value than a model gets for it."""
    ours = resolve_plain(text)
    if is_key and type(ours) is not int:
        ours = text
    tag = yaml.resolver.Resolver().resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    kind = str(tag).removeprefix(TAG)
    if kind == "str" or isinstance(ours, str):
        return (kind == "str") != isinstance(ours, str)
    return kind != "null" and repr(_as_in_1_1(text, kind)) != repr(ours)
