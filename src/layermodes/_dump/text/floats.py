"""Writes a small float in the notation of the number that it replaces."""

import re
from decimal import Decimal

_SCIENTIFIC = re.compile(r"[-+]?\d(?P<point>\.\d*)?(?P<e>[eE])-(?P<exponent>\d+)")
_DECIMAL = re.compile(r"[-+]?\d*\.\d+")

_SMALL = 0.1
_TOO_MANY_ZEROS = 1e-9


def float_like(value: object, like: str) -> str | None:
    """Write `1e-5` for `2e-5`, and `0.00001` for `0.0002`. Return `None` for any other case."""
    if type(value) is not float or not 0 < abs(value) < _SMALL:
        return None
    number = Decimal(repr(value))
    if _DECIMAL.fullmatch(like) and abs(value) >= _TOO_MANY_ZEROS:
        return f"{number:f}"
    old = _SCIENTIFIC.fullmatch(like)
    if old is None:
        return None
    digits, _, exponent = f"{number:e}".partition("e-")
    if old["point"] and "." not in digits:  # YAML 1.1 reads a float only if it has a point.
        digits += ".0"
    if old["exponent"].startswith("0"):
        exponent = exponent.zfill(len(old["exponent"]))
    return f"{digits}{old['e']}-{exponent}"
