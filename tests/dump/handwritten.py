"""Generates configs as people write them, and edits to make to their values.

Every item and entry may get *marks*: comments and an ignored key, each with a number of its own.
No two items of a list have one name or one value, so a test can tell which item is which.
"""

import json
import re
from itertools import count
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from layermodes import InterpolateModeDescription as Interpolation
from layermodes import dialects

TEXTS = ["a", "b c", "no", "1_000", "# x", "k: v", "it's", "é😀", "", "two\nlines", "[", "007"]


class Step(BaseModel):
    name: str
    size: int = 1
    resample: Annotated[Interpolation, dialects.OPENCV] = Field(Interpolation.Nearest, alias="by")
    sizes: list[int] = []


class Section(BaseModel):
    rate: float = 0.5
    note: str | None = None
    sizes: list[int] = []
    wait: bool | int | float = 0


class Net(BaseModel):
    title: str = "net"
    train: Section | None = None
    test: Section = Section(rate=2)
    steps: list[Step] = []
    heads: dict[str, Section] = {}
    free: dict[str, Any] = {}
    labels: set[str] = set()


def any_value(random, numbers):
    scalars = [0, 1, True, 1.0, random.choice(TEXTS)]
    collections = [[], {}, [next(numbers)], {"k": 1}, {"k": {"k": [1]}}, [{"name": "k"}]]
    return random.choice(scalars + collections)


def data_for(random):
    """Make a document. Any key may be left out, and each key like `x1` is an ignored one."""
    numbers = count(10)

    def some(required=(), **entries):
        kept = [pair for pair in entries.items() if pair[0] in required or random.random() < 0.7]
        if random.random() < 0.6:
            kept.append((f"x{next(numbers)}", random.choice([1, "y", [1], {"z": 1}])))
        return dict(random.sample(kept, len(kept)))

    def several(make):
        return [make() for _ in range(random.randint(0, 3))]

    def section():
        return some(rate=0.25, note=random.choice(TEXTS), sizes=several(numbers.__next__), wait=1)

    def step():
        name, sizes = f"s{next(numbers)}", several(numbers.__next__)
        return some(["name"], name=name, size=3, by=random.choice([0, 5]), sizes=sizes)

    return some(
        ["title"],
        title=random.choice(TEXTS),
        train=section(),
        test=section(),
        steps=several(step),
        heads={f"h{number}": section() for number in several(numbers.__next__)},
        free={f"f{number}": any_value(random, numbers) for number in several(numbers.__next__)},
        labels=random.sample(TEXTS, 2),
    )


class Comment(NamedTuple):
    place: str
    """It is `above`, `beside` or `under` its owner."""
    owner: tuple


class Writer:
    """Writes a document in a random style, and notes what each comment belongs to."""

    def __init__(self, random):
        self.random = random
        self.comments = {}
        self.anchored = []
        self.is_merged = False
        self.indent = random.choice([2, 4])
        self.density = random.choice([0.05, 0.3, 0.9])

    def comment(self, place, owner, margin="  "):
        if self.random.random() > self.density:
            return ""
        text = f"# c{len(self.comments)}."
        self.comments[text] = Comment(place, owner)
        return margin + text if place == "beside" else f"{margin}{text}\n"

    def json(self, data):
        indent = self.random.choice([None, 2, "\t"])
        return json.dumps(data, indent=indent, ensure_ascii=self.random.random() < 0.5) + "\n"

    def yaml(self, data):
        text = "# The file.\n\n" + self._block(data, (), 0)
        return text + "".join(f"alias{n}: *a{n}\n" for n in range(len(self.anchored)))

    def _block(self, data, path, column):
        text, margin, is_list = "", " " * column, type(data) is list
        if path == ("test",) and ("train",) in self.anchored:
            text, self.is_merged = f"{margin}<<: *a{self.anchored.index(('train',))}\n", True
        for key, value in enumerate(data) if is_list else data.items():
            at = (*path, key)
            text += self.comment("above", at, margin)
            text += f"{margin}-" if is_list else f"{margin}{key}:"
            if self.random.random() < (0.6 if at == ("train",) else 0.03):
                text += f" &a{len(self.anchored)}"
                self.anchored.append(at)
            if type(value) is str and value.isascii() and value and self.random.random() < 0.3:
                text += f" |-{self.comment('beside', at)}\n"
                text += "".join(f"{margin}    {line}\n" for line in value.split("\n"))
            elif not (type(value) in (dict, list) and value) or self.random.random() < 0.2:
                is_bare = type(value) is str and value[:1] in ("a", "b", "s", "y")
                text += f" {value if is_bare else json.dumps(value, ensure_ascii=False)}"
                text += self.comment("beside", at) + "\n"
            elif type(value) is list and type(value[0]) is int and self.random.random() < 0.2:
                text += f" {self._a_line_each(value, at, margin + ' ')}\n"
            elif is_list and text.endswith("-"):
                inner = self._block(value, at, column + 2)
                text += f"\n{inner}" if inner.lstrip()[0] == "#" else inner[column + 1 :]
            else:
                step = 0 if type(value) is list and self.random.random() < 0.5 else self.indent
                text += self.comment("beside", at) + "\n" + self._block(value, at, column + step)
            # Under a list that is not indented, a comment would be its last item's.
            if type(value) is not list:
                text += self.comment("under", at, margin + "  ")
            text += "\n" * (self.random.random() < 0.1)
        return text

    def _a_line_each(self, numbers, path, margin):
        text = "[\n"
        for index, number in enumerate(numbers):
            comma = "," if index + 1 < len(numbers) else self.random.choice(["", ","])
            text += self.comment("above", (*path, index), margin)
            text += f"{margin}{number}{comma}{self.comment('beside', (*path, index))}\n"
        return f"{text}{margin}]"

    def toml(self, data):
        text = self._table(data, ())
        if (
            self.random.random() < 0.3
        ):  # Only a comment under a table needs the blank line after it.
            text = re.sub(r"(?m)^([^#\n].*\n)\n", r"\1", text)
        return f"# The file.\n\n{text}"

    def _table(self, data, path):
        text, tables = "", ""
        for key, value in data.items():
            at, style = (*path, key), self.random.random()
            header = ".".join(part for part in at if type(part) is str)
            if type(value) is dict and style < 0.6:
                is_implied = value and all(type(one) is dict for one in value.values())
                inner = self._table(value, at)
                if not (is_implied and inner.startswith("\n")):
                    tables += f"\n{self.comment('above', at, '')}[{header}]"
                    tables += self.comment("beside", at) + "\n"
                tables += inner
            elif type(value) is dict and value and style < 0.8:
                for name, item in value.items():
                    text += self.comment("above", (*at, name), "")
                    text += f"{key}.{name} = {self._toml(item)}"
                    text += self.comment("beside", (*at, name)) + "\n"
            elif key == "steps" and value and style < 0.7:
                for index, item in enumerate(value):
                    tables += f"\n{self.comment('above', (*at, index), '')}[[steps]]\n"
                    tables += self._table(item, (*at, index))
            elif key == "sizes" and value and style < 0.4:
                text += f"{key} = {self._a_line_each(value, at, '  ')}\n"
            else:
                text += self.comment("above", at, "")
                text += f"{key} = {self._toml(value)}{self.comment('beside', at)}\n"
        if text and path:
            text += self.comment("under", path, "")
        return text + tables

    def _toml(self, value):
        if type(value) is dict:
            pairs = []
            for key, item in value.items():
                if type(item) is dict and item and self.random.random() < 0.3:
                    pairs += (f"{key}.{name} = {self._toml(one)}" for name, one in item.items())
                else:
                    pairs.append(f"{key} = {self._toml(item)}")
            return f"{{{', '.join(pairs)}}}"
        if type(value) is list:
            return f"[{', '.join(map(self._toml, value))}]"
        return json.dumps(value, ensure_ascii=False)


class Editor:
    """Changes a value. Each method changes one part, and returns whether that must be saved."""

    def __init__(self, random):
        self.random = random
        self.numbers = count(1000)
        self.renames = {}
        """The new key of each path that was renamed."""

    def change(self, net, part):
        if part == "title":
            net.title = self.random.choice(TEXTS)
        elif part == "labels":
            net.labels = {*net.labels, "new"}
            return False
        elif part == "steps":
            return self._steps(net.steps)
        elif part == "heads":
            return self._dict(part, net.heads, lambda: Section(wait=next(self.numbers)))
        elif part == "free":
            return self._dict(part, net.free, self.numbers.__next__)
        elif not (section := getattr(net, part)):
            setattr(net, part, Section(sizes=[1, 2]))
        elif part == "train" and self.random.random() < 0.2:
            net.train = None
        else:
            return self._section(section)
        return True

    def _section(self, section):
        field = self.random.choice(list(Section.model_fields))
        if field == "sizes":
            return self._list(section.sizes, self.numbers.__next__)
        choices = {"rate": [0.5, 1e-6, 3.0], "note": [None, *TEXTS], "wait": [0, 1, True, 1.0]}
        setattr(section, field, self.random.choice(choices[field]))
        return True

    def _steps(self, steps):
        is_ordinary = self._list(steps, lambda: Step(name=f"s{next(self.numbers)}"))
        if steps and self.random.random() < 0.7:
            step = self.random.choice(steps)
            step.resample, step.size = self.random.choice(list(Interpolation)), 9
            is_ordinary &= self._list(step.sizes, self.numbers.__next__)
        return is_ordinary

    def _list(self, items, make):
        """Make up to three changes. An item that goes as another comes may have become that one."""
        kinds = ["insert", "insert", "delete", "delete", "replace", "move", "shuffle"]
        edits = set()
        for edit in self.random.choices(kinds, k=self.random.choice([0, 1, 1, 2, 3])):
            edits.add(edit)
            place = self.random.randrange(len(items) or 1)
            if edit == "insert" or not items:
                edits.add("insert")
                items.insert(self.random.randint(0, len(items)), make())
            elif edit == "delete":
                del items[place]
            elif edit == "replace":
                items[place] = make()
            elif edit == "move":
                items.insert(self.random.randrange(len(items)), items.pop(place))
            else:
                self.random.shuffle(items)
        moves_numbers = edits & {"move", "shuffle"} and type(make()) is int
        return not (moves_numbers or "replace" in edits or edits >= {"insert", "delete"})

    def _dict(self, part, entries, make):
        """Rename or change one entry, or else delete, insert and move some."""
        key = self.random.choice([*entries, None])
        edit = self.random.choice(["rename", "change", "arrange", "arrange"])
        if key is None or edit == "arrange":
            return self._arrange(entries, make) or part == "free"
        if edit == "rename":
            return self._rename(part, entries, key)
        if part == "heads":
            return self._section(entries[key])
        # A collection that becomes something else is written anew.
        is_scalar = type(entries[key]) not in (dict, list)
        entries[key] = any_value(self.random, self.numbers)
        return is_scalar

    def _arrange(self, entries, make):
        pairs = list(entries.items())
        self._list(pairs, lambda: (f"n{next(self.numbers)}", make()))
        lost, gained = entries.keys() - dict(pairs), dict(pairs).keys() - entries
        entries.clear()
        entries.update(pairs)
        return not (lost and gained)

    def _rename(self, part, entries, key):
        self.renames[part, key] = new_key = f"n{next(self.numbers)}"
        pairs = [(new_key if one == key else one, value) for one, value in entries.items()]
        entries.clear()
        entries.update(pairs)
        if self.random.random() < 0.5:
            return True
        entries[new_key] = entries.pop(new_key)
        return type(entries[new_key]) is not bool
