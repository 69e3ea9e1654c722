"""Generates configs as people write them, and edits to make to their values."""

import json
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import dialects

TEXTS = ["a", "b c", "no", "1_000", "# x", "k: v", "it's", "é😀", "", "two\nlines", "[", "007"]


class Step(BaseModel):
    name: str
    size: int = 1
    resample: Annotated[Interpolation, dialects.OPENCV] = Field(Interpolation.Nearest, alias="by")


class Section(BaseModel):
    rate: float = 0.5
    note: str | None = None
    sizes: list[int] = []


class Net(BaseModel):
    title: str = "net"
    train: Section | None = None
    test: Section = Section(rate=2)
    steps: list[Step] = []
    names: dict[str, int] = {}
    labels: set[str] = set()


def data_for(random):
    """Make a document. Any key may be left out, and each key like `x1` is an ignored one."""
    numbers = iter(range(10, 1000))

    def some(required=(), **entries):
        kept = [pair for pair in entries.items() if pair[0] in required or random.random() < 0.7]
        for _ in range(random.choice([0, 0, 1, 2])):
            kept.append((f"x{next(numbers)}", random.choice([1, "y", [1], {"z": 1}])))
        return dict(random.sample(kept, len(kept)))

    def several(make):
        return [make() for _ in range(random.randint(0, 3))]

    def section():
        return some(rate=0.25, note=random.choice(TEXTS), sizes=several(numbers.__next__))

    def step():
        return some(["name"], name=f"s{next(numbers)}", size=3, by=random.choice([0, 5]))

    return some(
        ["title"],
        title=random.choice(TEXTS),
        train=section(),
        test=section(),
        steps=several(step),
        names={f"n{number}": 1 for number in several(numbers.__next__)},
        labels=random.sample(TEXTS, 2),
    )


class Writer:
    """Writes a document in a random style, and notes what each comment belongs to."""

    def __init__(self, random):
        self.random = random
        self.comments = {}
        self.anchored = []
        self.indent = random.choice([2, 4])

    def comment(self, owner, before, after=""):
        if self.random.random() < 0.7:
            return ""
        text = f"# c{len(self.comments)}."
        self.comments[text] = owner
        return f"{before}{text}{after}"

    def json(self, data):
        indent = self.random.choice([None, 2, "\t"])
        return json.dumps(data, indent=indent, ensure_ascii=self.random.random() < 0.5) + "\n"

    def yaml(self, data):
        text = self.comment((), "", "\n") + self._block(data, (), 0)
        return text + "".join(f"alias{n}: *a{n}\n" for n in range(len(self.anchored)))

    def _block(self, data, path, column):
        text, margin, is_list = "", " " * column, type(data) is list
        for key, value in enumerate(data) if is_list else data.items():
            at = (*path, key)
            text += self.comment(at if is_list else path, margin, "\n")
            text += f"{margin}-" if is_list else f"{margin}{key}:"
            if self.random.random() < 0.1:
                text += f" &a{len(self.anchored)}"
                self.anchored.append(at)
            if not (type(value) in (dict, list) and value) or self.random.random() < 0.25:
                text += self._inline(value, at, margin)
            elif is_list and text.endswith("-"):
                inner = self._block(value, at, column + 2)
                text += f"\n{inner}" if inner.lstrip()[0] == "#" else inner[column + 1 :]
            else:
                step = 0 if type(value) is list and self.random.random() < 0.5 else self.indent
                text += self.comment(at, "  ") + "\n" + self._block(value, at, column + step)
            text += "\n" * (self.random.random() < 0.1)
        return text

    def _inline(self, value, at, margin):
        comment = self.comment(at, "  ")
        if type(value) is str and value.isascii() and value and self.random.random() < 0.3:
            lines = "".join(f"{margin}  {line}\n" for line in value.split("\n"))
            return f" |-{comment}\n{lines}"
        is_bare = type(value) is str and value[:1] in ("a", "b", "s", "y")
        return f" {value if is_bare else json.dumps(value, ensure_ascii=False)}{comment}\n"

    def toml(self, data):
        return self.comment((), "", "\n") + self._table(data, ())

    def _table(self, data, path):
        text, tables = "", ""
        for key, value in data.items():
            at, style = (*path, key), self.random.random()
            header = ".".join(part for part in at if type(part) is str)
            if type(value) is dict and style < 0.6:
                tables += "\n" + self.comment(path, "", "\n") + f"[{header}]"
                tables += self.comment(at, " ") + "\n" + self._table(value, at)
            elif type(value) is dict and value and style < 0.8:
                for name, item in value.items():
                    text += f"{key}.{name} = {_toml(item)}{self.comment((*at, name), ' ')}\n"
            elif key == "steps" and value and style < 0.7:
                for index, item in enumerate(value):
                    tables += "\n" + self.comment((*at, index), "", "\n") + "[[steps]]\n"
                    tables += self._table(item, (*at, index))
            else:
                text += self.comment(path, "", "\n")
                text += f"{key} = {_toml(value)}{self.comment(at, ' ')}\n"
        return text + tables


def _toml(value):
    if type(value) is dict:
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    if type(value) is list:
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


class Change(NamedTuple):
    deleted: tuple | None = None
    """The path of what it deletes from the file."""
    is_supported: bool = True


def change(net, part, random):
    """Change one top-level part of a value, and describe that."""
    pick = random.random()
    if part == "title":
        net.title = random.choice(TEXTS)
    elif part == "labels":
        net.labels = {*net.labels, "new"}
        return Change(is_supported=False)
    elif part == "names":
        return _change_names(net.names, pick, random)
    elif part == "steps":
        return _change_steps(net.steps, pick, random)
    elif not (section := getattr(net, part)):
        setattr(net, part, Section(sizes=[1, 2]))
    elif part == "train" and pick < 0.3:
        net.train = None
        return Change(deleted=("train",))
    elif pick < 0.5:
        section.rate = random.choice([0.5, 1e-6, 3.0])
    elif pick < 0.7:
        section.note = random.choice([None, *TEXTS])
        return Change(deleted=(part, "note") if section.note is None else None)
    elif pick < 0.85 or not section.sizes:
        section.sizes.insert(random.randint(0, len(section.sizes)), 7)
    else:
        del section.sizes[index := random.randrange(len(section.sizes))]
        return Change(deleted=(part, "sizes", index))
    return Change()


def _change_names(names, pick, random):
    key = random.choice(list(names)) if names else None
    if key and pick < 0.4:
        del names[key]
        return Change(deleted=("names", key))
    names[key if key and pick < 0.7 else random.choice(TEXTS)] = 5
    return Change()


def _change_steps(steps, pick, random):
    index = random.randrange(len(steps)) if steps else 0
    if not steps or pick < 0.25:
        steps.insert(random.randint(0, len(steps)), Step(name=random.choice(TEXTS)))
    elif pick < 0.5:
        del steps[index]
        return Change(deleted=("steps", index))
    elif pick < 0.6:
        steps.reverse()
        return Change(is_supported=False)
    else:
        steps[index].resample = random.choice(list(Interpolation))
        steps[-1].size = 9
    return Change()
