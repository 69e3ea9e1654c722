"""Writes docs/reference.md from the package's own tables. Usage: python tests/reference.py"""

import json

from frameworks.evidence import ROWS, not_run
from support import DIALECTS, ROOT, TYPES

from layermodes._checker.families.names import KEYS, UNAMBIGUOUS_PREFIXES, UNDER_ANY_KEY
from layermodes._checker.notes import show_meaning
from layermodes._types.dialect import spellings_of
from layermodes._types.enums import TYPES as TYPE_NAMES
from layermodes._types.spelling import either

PAGE = """# Reference

These tables are generated from the code.

## Constants

{constants}
TensorRT's scale layer computes `(x * scale + shift) ** power`.

## Dialects

In Python, a dialect's name is in capitals, as in `dialects.BURN_NN`. If a mode has several
spellings, all of them are read and the first is written. The tables follow PyTorch 2.13, timm
1.0.32, Keras 3.16, ONNX 1.24, TensorRT 8.6 to 11.1, coremltools 9.0, Pillow 13, OpenCV 5.1 and burn
0.22.

{dialects}
## Classes

Each row says what some classes accept under one key. The first row that fits a class applies.

We [ran the real classes](../tests/frameworks/answers) on each value and default. A † marks a value
that we did not run on every class of its row, but read in a source or a specification. We also only
read that older versions accept quoted numbers or capital letters.

A MONAI class that ends in `d` may also end in `D` or `Dict`. MONAI's classes with no default here
use bilinear, which counts only for blended labels. Lightning accepts any number in quotes.

{classes}
## Names

These texts are [known by name](families.md#modes-known-by-name), in any letter case. A key is split
into words at `_`, `-` and `.`, and where a capital follows a small letter.

{names}
Here, `linear` means Bilinear and `cubic` means Bicubic. Some names are also ordinary words, so
there are two exceptions:

- A name of an interpolation such as `linear` or `area` counts only if the key *ends* in one of the
  row's words, or in `mode` or `method`. So `resize: area` counts, but `interpolation_type: linear`
  does not. Names that are no ordinary words are exempt. Those start with
  {sure}.
- `bilinear` is also a kind of layer. It does not count under the keys `type` and `name`, or under a
  key for pooling.
"""

COMPUTED_DEFAULTS = {
    "transformers": "[by its type](../src/layermodes/_checker/families/tables/transformers.json)",
    "paddle": "Bilinear, if it has `target_size`",
}
FLAGS = {
    "any_case": "in any case",
    "quoted_numbers": "numbers also in quotes",
    "lists": "or a list",
    "text_only": "or what is not text",
}


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def listed(values, only_read=()):
    return " ".join(f"`{json.dumps(value)}`" + "†" * (value in only_read) for value in values)


def constants():
    for member in (member for type in TYPES for member in type):
        number = str(int(member)) if hasattr(member, "clamp") else ""
        yield f"`{type(member).__name__}.{member.name}`", number, member.__doc__


def dialects():
    for dialect in DIALECTS:
        for name, type in TYPE_NAMES.items():
            if spelling := spellings_of(dialect).get(type):
                spelt = (f"{mode.name}: {listed(v)}" for mode, v in spelling.table.items())
                others = listed(sorted(spelling.unsupported))
                yield f"`{dialect.name}`", name, "; ".join(spelt), others


def condition(key, values):
    if isinstance(values, range):
        return f"with `{key}` below {values.stop}"
    return f"with `{key}` {listed(values)}"


def classes():
    for library, row in ROWS:
        names = row.classes.split()
        names = [n for n in names if f"{n.removesuffix('ict')[:-1]}d" not in set(names) - {n}]
        names += (condition(key, values) for key, values in row.when.items())
        only_read = [value for values in not_run(library, row).values() for value in values]
        accepts = [listed(row.accepts, only_read)]
        accepts += (words for flag, words in FLAGS.items() if getattr(row, flag))
        if row.members:
            also = "only" if row.typed_as_enum else "also"
            accepts.append(f"under Lightning {also} {listed(row.member_names, only_read)}")
        default = COMPUTED_DEFAULTS[library.family] if callable(row.default) else row.default
        shown = show_meaning(default or "")
        key = ".".join(map(str, row.path))
        yield library.title, ", ".join(names), f"`{key}`", "; ".join(accepts), shown


def names():
    yield "(any key)", listed(UNDER_ANY_KEY)
    for keys in KEYS:
        yield listed(keys.words), listed(sorted(keys.names))


def text():
    return PAGE.format(
        constants=table(["Constant", "Number", "Meaning"], constants()),
        dialects=table(["Dialect", "Type", "Spellings", "No equivalent here"], dialects()),
        classes=table(["Library", "Classes", "Key", "Accepts", "Default"], classes()),
        sure=either(f"`{name}`" for name in UNAMBIGUOUS_PREFIXES),
        names=table(["The key has the word", "And the text is"], names()),
    )


if __name__ == "__main__":
    (ROOT / "docs/reference.md").write_text(text(), encoding="utf-8")
