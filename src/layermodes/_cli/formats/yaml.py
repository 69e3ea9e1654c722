"""YAML 1.2 with merge keys, built from libyaml's events, which have exact positions."""

import json
import re
from dataclasses import dataclass
from typing import Any

import yaml

from ..findings import Code, Problem
from ..text import clip, show_character
from . import limits
from .document import Config, Document, Location, Place, Repeat, Unreadable, syntax_error
from .yaml_scalars import TAG, WrongTag, resolve

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*\s*(?:#.*\s*)*)*")

# libyaml breaks lines at these, as YAML 1.1 did. Noncharacters stand in while it parses.
_OLD_BREAKS, _STAND_INS = "\x85\u2028\u2029", "\ufdd0\ufdd1\ufdd2"
_HIDE, _RESTORE = str.maketrans(_OLD_BREAKS, _STAND_INS), str.maketrans(_STAND_INS, _OLD_BREAKS)

# Long text counts as several values, so aliases cannot expand past the limit on file size.
_CHARACTERS_PER_VALUE = limits.MAX_BYTES // limits.MAX_ALIASED_VALUES


def parse(text: str) -> Config:
    try:
        builder = _Builder(text)
        return Config(text, builder.documents(), builder.repeats)
    except yaml.reader.ReaderError as error:
        char = chr(error.character)
        reason = f"invalid YAML: the character {show_character(char)} is not allowed"
        raise syntax_error(reason, text, text.index(char)) from None
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and has its own limit.
            raise Unreadable(limits.TOO_DEEP, text, offset) from None
        reason = f"invalid YAML: {error.problem}"
        if error.context and error.context_mark:
            reason += f" {error.context} from line {error.context_mark.line + 1}"
        hint = "YAML takes spaces here, not a tab" if text.startswith("\t", offset) else None
        raise syntax_error(reason, text, offset, hint) from None


@dataclass(slots=True)
class _Node:
    """A value as written. An alias or a merge shares the node that it refers to."""

    data: Any
    start: int
    children: Any = None
    """For a mapping or a list: by key or index, the offset of the key and the node."""


class _Key(str):
    """The text of a key that is not a string, since JSONPath has no other keys."""


class _Twin(_Key):
    """A key with the text of another in its mapping, as `1` has beside `"1"`."""

    def __eq__(self, other: object) -> bool:
        return type(other) is _Twin and str(self) == str(other)

    __hash__ = str.__hash__


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.hides_breaks = any(char in text for char in _OLD_BREAKS)
        self.next_event = _Loader(text.translate(_HIDE) if self.hides_breaks else text).get_event
        self.repeats: list[Repeat] = []
        self.trail: list[str | int] = []
        # Each anchor's node and expanded size; `None` until the node is complete.
        self.anchors: dict[str, tuple[_Node, int] | None] = {}
        self.size = 0
        self.aliased_size = 0

    def documents(self) -> list[Document]:
        documents = []
        for event in iter(self.next_event, None):
            if type(event) is yaml.DocumentStartEvent:
                self.anchors.clear()
                first = self.next_event()
                root = self._node(first)
                if root.data is not None or first.start_mark.index < first.end_mark.index:
                    documents.append(_document(root))
        return documents

    def _node(self, event: Any) -> _Node:
        start, size_before, kind = event.start_mark.index, self.size, type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event.anchor, start)
        if event.anchor or event.tag:
            start = self._past_anchor_and_tag(event)
        if event.anchor:
            self.anchors[event.anchor] = None

        self.size += 1
        if kind is yaml.ScalarEvent:
            node = _Node(self._scalar(event, start), start)
        elif len(self.trail) == limits.MAX_DEPTH:
            raise Unreadable(limits.TOO_DEEP, self.text, start)
        elif kind is yaml.SequenceStartEvent:
            node = self._sequence(start)
        else:
            node = self._mapping(start)

        if event.anchor and self.anchors[event.anchor] is None:
            self.anchors[event.anchor] = node, self.size - size_before
        return node

    def _past_anchor_and_tag(self, event: Any) -> int:
        properties = _ANCHOR_AND_TAG.match(self.text, event.start_mark.index, event.end_mark.index)
        assert properties
        return properties.end()

    def _alias(self, anchor: str, start: int) -> _Node:
        if anchor not in self.anchors:
            raise self._invalid(f"no anchor &{clip(anchor)} comes before this alias", start)
        if (target := self.anchors[anchor]) is None:
            message = f"the alias *{clip(anchor)} is inside its own anchor, so it never ends"
            raise Unreadable(Problem(Code.OVER_LIMIT, message), self.text, start)
        node, size = target
        self.size += size
        self.aliased_size += size
        if self.aliased_size > limits.MAX_ALIASED_VALUES:
            raise Unreadable(limits.TOO_ALIASED, self.text, start)
        return node

    def _scalar(self, event: Any, start: int) -> object:
        text = event.value.translate(_RESTORE) if self.hides_breaks else event.value
        self.size += len(text) // _CHARACTERS_PER_VALUE
        try:
            return resolve(text, event.tag, quoted=bool(event.style))
        except WrongTag as error:
            raise self._invalid(str(error), start) from None

    def _sequence(self, start: int) -> _Node:
        children: list[tuple[int, _Node]] = []
        self.trail.append(0)
        while type(event := self.next_event()) is not yaml.SequenceEndEvent:
            self.trail[-1] = len(children)
            item = self._node(event)
            children.append((item.start, item))
        self.trail.pop()
        return _Node([item.data for _, item in children], start, children)

    def _mapping(self, start: int) -> _Node:
        children: dict[str, tuple[int, _Node]] = {}
        key_types: dict[str, type] = {}
        merges: list[_Node] = []
        self.trail.append("")
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            key_start = event.start_mark.index
            key = self._node(event)
            value_event = self.next_event()
            name = key.data if type(key.data) is str else self._name(key, event, value_event)
            self.trail[-1] = name
            is_merge = name == "<<" and _is_merge_key(event)
            if not is_merge and key_types.setdefault(name, type(name)) is not type(name):
                name = _Twin(name)
            if merges if is_merge else name in children:
                self.repeats.append(Repeat(tuple(self.trail), key_start))
            if is_merge:
                merges.append(self._node(value_event))
            else:
                children[name] = key_start, self._node(value_event)
        self.trail.pop()
        for merge in merges:
            self._merge(merge, children)
        return _Node({name: node.data for name, (_, node) in children.items()}, start, children)

    def _name(self, key: _Node, event: Any, value_event: Any) -> _Key:
        if key.children is None:
            return _Key(json.dumps(key.data))
        written = self.text[event.start_mark.index : value_event.start_mark.index]
        return _Key(written.rstrip().removesuffix(":").rstrip())

    def _merge(self, merge: _Node, children: dict[str, tuple[int, _Node]]) -> None:
        """A mapping's own keys win over merged ones, and earlier merges over later."""
        for source in [item for _, item in merge.children] if type(merge.data) is list else [merge]:
            if type(source.data) is not dict:
                raise self._invalid("<< takes a mapping or a list of mappings", source.start)
            for name, child in source.children.items():
                children.setdefault(name, child)

    def _invalid(self, reason: str, offset: int) -> Unreadable:
        return syntax_error(f"invalid YAML: {reason}", self.text, offset)


def _is_merge_key(event: Any) -> bool:
    return type(event) is yaml.ScalarEvent and (event.implicit[0] or event.tag == f"{TAG}merge")


def _document(root: _Node) -> Document:
    def child_at(location: Location) -> tuple[int, _Node]:
        child = root.start, root
        for step in location:
            child = child[1].children[step]
        return child

    def place(location: Location) -> Place:
        key, node = child_at(location)
        return Place(key, node.start)

    return Document(
        root.data,
        locate=lambda wanted: {location: place(location) for location in wanted},
        origin=lambda location: id(child_at(location)[1]),
    )
