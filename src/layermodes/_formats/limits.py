"""States the limits on a config's size. Each is far above what real configs need."""

import sys
from collections.abc import Sequence

from .._findings.finding import Code, Problem
from .parsed_file import Unreadable

MAX_BYTES = 20 * 2**20
MAX_PYTHON_BYTES = 2 * 2**20  # Its syntax tree takes some hundred times as much.
MAX_ONNX_BYTES = 2**31  # The most that protobuf reads.
MAX_DEPTH = 200
MAX_DIGITS = sys.int_info.default_max_str_digits
MAX_ALIASED = 5_000_000

TOO_DEEP = Problem(Code.OVER_LIMIT, f"values are nested more than {MAX_DEPTH} deep")
TOO_LONG = Problem(Code.OVER_LIMIT, f"an integer has more than {MAX_DIGITS:,} digits")
TOO_ALIASED = Problem(Code.OVER_LIMIT, f"aliases expand to more than {MAX_ALIASED:,} characters")

_INTEGER_BOUND = 10**MAX_DIGITS


def too_large(limit: int) -> Problem:
    size = f"{limit // 2**30} GiB" if limit >= 2**30 else f"{limit // 2**20} MiB"
    return Problem(Code.OVER_LIMIT, f"the file is larger than {size}")


def enforce(documents: Sequence[object]) -> None:
    """Refuse what a parser let through, but the checker could not walk or print."""
    level = documents
    for depth in range(MAX_DEPTH + 1):
        below: list[object] = []
        for value in level:
            if type(value) is dict or type(value) is list:
                if depth == MAX_DEPTH:
                    raise Unreadable(TOO_DEEP)
                below += value.values() if type(value) is dict else value
            elif type(value) is int and abs(value) >= _INTEGER_BOUND:
                raise Unreadable(TOO_LONG)
        if not below:
            return
        level = below
