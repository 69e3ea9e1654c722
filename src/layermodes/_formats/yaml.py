"""Parses and writes YAML 1.2 with merge keys. It reads libyaml's events, which have positions."""

import re
import sys
from collections.abc import Callable, Hashable, Iterator, Set
from typing import Any

import yaml

from .._findings.display import clip, show_character
from .._findings.finding import Code, FullPath, Problem
from . import limits
from .documents import ABSENT, Key, TwinKey, value_at
from .parsed_file import QUOTE_IT, Offsets, ParsedFile, Tag, Unreadable, repeated_key, syntax_error
from .yaml_scalars import CORE_TAGS, NULLS, TAG, WrongTag, resolve, resolve_plain

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

# PyYAML quotes the other texts that a parser could mistake for a number or a boolean. None of those
# has a slash, as the path `./out` does.
_MAY_BE_NO_TEXT = re.compile(r"[-+.0-9](?!.*/)|[yYnN]$")

# A text that starts with one of these is read as something else, or not at all.
_INDICATORS = tuple("*&!%@|>")

# Without libyaml, PyYAML quotes the character that it found.
_QUOTED_CHARACTER = re.compile(r"(?:(?<=found)|(?<=character)) '[^']+'")

_ESCAPED_TAG = re.compile(r"![^\s!%]*+%")

_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*\s*(?:#.*\s*)*)+")

# libyaml breaks lines at these, as YAML 1.1 did. So noncharacters replace them while it parses.
_OLD_BREAKS, _NONCHARACTERS = "\x85\u2028\u2029", "\ufdd0\ufdd1\ufdd2"
_HIDE = str.maketrans(_OLD_BREAKS, _NONCHARACTERS)
_RESTORE = str.maketrans(_NONCHARACTERS, _OLD_BREAKS)

_Node = tuple[Any, int, Any]
"""A value as written: its data, its offset and its children. Aliases and merges share nodes."""

_Child = tuple[int, _Node]
"""The offset of a key, and its node. Mappings have them by key, lists by index."""


class YamlFile(ParsedFile):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        try:
            builder = _Builder(text)
            self._roots = [(root[1], root) for root in builder.roots()]
        except yaml.YAMLError as error:
            raise _explain(error, text) from None
        except UnicodeDecodeError:  # libyaml lets the bytes of a surrogate pass.
            reason = "invalid YAML: the escapes in a tag are not UTF-8"
            escaped = _ESCAPED_TAG.search(text)
            raise syntax_error(reason, text, escaped.start() if escaped else 0) from None
        self.documents = [root[0] for _, root in self._roots]
        self.repeats = builder.repeats
        self.has_tags = bool(builder.tagged)
        self.stray_tags = builder.stray_tags
        self._tagged = builder.tagged
        self._core_tagged = builder.core_tagged
        self._aliases, self._merged_keys = builder.aliases, builder.merged_keys
        self._overriding_keys = builder.overriding_keys
        self.has_borrowed_values = bool(self._aliases or self._merged_keys)
        # The builder has refused deep nesting. Aliases can add to it, and these integers be huge.
        if self._aliases or "0x" in text or "0o" in text or "!" in text:
            limits.enforce(self.documents)

    def locate(self, wanted: Set[FullPath]) -> dict[FullPath, Offsets]:
        children = zip(wanted, map(self._child, wanted), strict=True)
        return {path: Offsets(key, node[1]) for path, (key, node) in children}

    def origin(self, path: FullPath) -> Hashable:
        return id(self._child(path)[1]) if self._aliases else path

    def tag_at(self, path: FullPath) -> Tag | None:
        tagged = self._tagged and self._tagged.get(id(self._child(path)[1]))
        return tagged[1] if tagged else None

    def written_tag(self, path: FullPath) -> Tag | None:
        if tagged := self._core_tagged.get(id(self._child(path)[1])):
            return tagged[1]
        return self.tag_at(path)

    def is_borrowed(self, path: FullPath) -> bool:
        return path in self._aliases or path in self._merged_keys

    def is_from_a_merge_key(self, path: FullPath) -> bool:
        return path in self._merged_keys

    def overrides_a_merge_key(self, path: FullPath) -> bool:
        return path in self._overriding_keys

    def borrowed_paths(self) -> list[FullPath]:
        paths = self._aliases | self._merged_keys  # Some are those of keys, or lead through `<<`.
        return [path for path in paths if value_at(self.documents, path) is not ABSENT]

    def may_differ(self, path: FullPath) -> bool:
        """Tell whether a value has a tag such as `!ENV`, which may make anything of it."""
        return self.tag_at(path) is not None

    def is_unquoted(self, path: FullPath) -> bool:
        return self.text[self._child(path)[1][1]] not in "\"'|>"

    def is_left_empty(self, path: FullPath) -> bool:
        if value_at(self.documents, path) is not None:
            return False
        start = self._child(path)[1][1]
        return not any(self.text.startswith(word, start) for word in NULLS if word)

    def strings(self) -> Iterator[tuple[int, int]]:
        for token in yaml.scan(self.text.translate(_HIDE), _Loader):
            if type(token) is yaml.ScalarToken:
                start = token.start_mark.index
                if token.style in ("|", ">"):  # The first line of a block may end in a comment.
                    start = self.text.find("\n", start) + 1 or token.end_mark.index
                yield start, token.end_mark.index

    def _child(self, path: FullPath) -> _Child:
        children: Any = self._roots
        for segment in path:
            child: _Child = children[segment]
            children = child[1][2]
        return child


def write(data: object, **style: Any) -> str:
    """Write a document as YAML that means the same in versions 1.1 and 1.2."""
    options = {"sort_keys": False, "allow_unicode": True, "width": sys.maxsize, **style}
    return str(yaml.dump(data, Dumper=_Dumper, **options))


def events_of(text: str) -> Iterator[Any]:
    return iter(yaml.parse(text.translate(_HIDE), _Loader))


class _Dumper(yaml.SafeDumper):
    def represent_data(self, data: object) -> yaml.Node:
        if isinstance(data, str) and (_MAY_BE_NO_TEXT.match(data) or not data.isprintable()):
            return self.represent_scalar(f"{TAG}str", data, style='"')
        return super().represent_data(data)


def _explain(error: Any, text: str) -> Unreadable:
    if isinstance(error, yaml.reader.ReaderError):
        char = chr(error.character)
        reason = f"invalid YAML: the character {show_character(char)} is not allowed"
        return syntax_error(reason, text, text.index(char))
    offset = error.problem_mark.index if error.problem_mark else 0
    if "nesting depth" in str(error.problem):  # libyaml looks ahead, and has its own limit.
        return Unreadable(limits.TOO_DEEP, text, offset)
    reason = f"invalid YAML: {error.problem}"
    if error.context_mark and error.context_mark.index != offset:
        reason += f" {error.context} from line {error.context_mark.line + 1}"
    hint = None
    if text.startswith("\t", offset):
        hint = "YAML needs spaces here, not a tab"
    elif error.context_mark and text.startswith(_INDICATORS, error.context_mark.index):
        hint = QUOTE_IT
    return syntax_error(reason, text, offset, hint, discreet=_QUOTED_CHARACTER.sub("", reason))


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.hides_breaks = any(char in text for char in _OLD_BREAKS)
        self.may_mark_keys = "?" in text
        self.events = _Loader(text.translate(_HIDE) if self.hides_breaks else text)
        self.next_event: Callable[[], Any] = self.events.get_event
        self.repeats: list[Problem] = []
        self.path: list[Any] = [0]
        # Each anchor's node, and its length with aliases written out; `None` until it ends.
        self.anchors: dict[str, tuple[_Node, int] | None] = {}
        self.aliased = 0
        # By a node's `id`. The node is kept too, so that no other gets that `id`.
        self.tagged: dict[int, tuple[_Node, Tag]] = {}
        self.core_tagged: dict[int, tuple[_Node, Tag]] = {}
        self.stray_tags: list[tuple[FullPath, Tag]] = []
        self.aliases: set[FullPath] = set()
        self.merged_keys: set[FullPath] = set()
        self.overriding_keys: set[FullPath] = set()

    def roots(self) -> Iterator[_Node]:
        """Yield the documents that are not empty."""
        for event in iter(self.next_event, None):
            if type(event) is yaml.DocumentStartEvent:
                self.anchors.clear()
                first = self.next_event()
                root = self._node(first)
                if root[0] is not None or first.start_mark.index < first.end_mark.index:
                    yield root
                    self.path[0] += 1

    def _node(self, event: Any) -> _Node:
        start = event.start_mark.index
        if type(event) is yaml.ScalarEvent and not (event.anchor or event.tag or self.hides_breaks):
            return event.value if event.style else resolve_plain(event.value), start, None
        if type(event) is yaml.AliasEvent:
            return self._alias(str(event.anchor), start)

        if not (event.anchor or event.tag):
            return self._content(event, start)
        if properties := _ANCHOR_AND_TAG.match(self.text, start, event.end_mark.index):
            start = properties.end()
        aliased_before = self.aliased
        if event.anchor:
            self._check_anchor(event)
            self.anchors[event.anchor] = None
        node = self._content(event, start)
        if event.tag:
            tagged = self.core_tagged if event.tag.removeprefix(TAG) in CORE_TAGS else self.tagged
            name = event.tag.replace(TAG, "!!", 1)
            tagged[id(node)] = node, Tag(name, self.text.find("!", event.start_mark.index))
        if event.anchor and self.anchors[event.anchor] is None:  # No value inside took the name.
            length = self.events.peek_event().start_mark.index - event.start_mark.index
            self.anchors[event.anchor] = node, length + self.aliased - aliased_before
        return node

    def _check_anchor(self, event: Any) -> None:
        """Refuse `&base:lr`. libyaml ends the name at the colon, and takes the rest for a value."""
        start = self.text.find(f"&{event.anchor}", event.start_mark.index)
        if self.text.startswith(tuple("?:%@`"), start + 1 + len(event.anchor)):
            reason = "invalid YAML: an anchor's name may have only letters, digits, - and _"
            raise syntax_error(reason, self.text, start)

    def _check_key(self, start: int) -> None:
        """Refuse `[?.png]`. libyaml takes the `?` for the mark of a key, as in `[? a: 1]`."""
        if self.text[start - 1 : start] == "?" and self.text[start : start + 1].strip():
            reason = "invalid YAML: a text between brackets may not start with ?"
            raise syntax_error(reason, self.text, start - 1, QUOTE_IT)

    def _alias(self, anchor: str, start: int) -> _Node:
        if anchor not in self.anchors:
            reason = "invalid YAML: no anchor{} comes before this alias"
            named = reason.format(f" &{clip(anchor)}")
            raise syntax_error(named, self.text, start, QUOTE_IT, discreet=reason.format(""))
        if (target := self.anchors[anchor]) is None:
            message = "this alias is inside its own anchor, so it never ends"
            raise Unreadable(Problem(Code.OVER_LIMIT, message), self.text, start)
        node, length = target
        self.aliases.add(tuple(self.path))
        self.aliased += length
        if self.aliased > limits.MAX_ALIASED:
            raise Unreadable(limits.TOO_ALIASED, self.text, start)
        return node

    def _content(self, event: Any, start: int) -> _Node:
        if type(event) is yaml.ScalarEvent:
            text = event.value.translate(_RESTORE) if self.hides_breaks else event.value
            try:
                return resolve(text, event.tag, quoted=bool(event.style)), start, None
            except WrongTag as error:
                raise syntax_error(f"invalid YAML: {error}", self.text, start) from None
        if len(self.path) > limits.MAX_DEPTH:
            raise Unreadable(limits.TOO_DEEP, self.text, start)
        self.path.append(0)
        data, children = (
            self._sequence() if type(event) is yaml.SequenceStartEvent else self._mapping()
        )
        self.path.pop()
        return data, start, children

    def _sequence(self) -> tuple[list[object], list[_Child]]:
        children: list[_Child] = []
        while type(event := self.next_event()) is not yaml.SequenceEndEvent:
            self.path[-1] = len(children)
            item = self._node(event)
            children.append((item[1], item))
        return [item[0] for _, item in children], children

    def _mapping(self) -> tuple[dict[str, object], dict[str, _Child]]:
        children: dict[str, _Child] = {}
        by_value: dict[Hashable, Key] = {}  # `7` and `0x7` are one key, but `1` and `true` are two.
        integers: set[str] = set()
        merges: list[_Node] = []
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            self.path[-1] = None  # If the key is an alias, that is no value's path.
            key, key_start = self._node(event), event.start_mark.index
            if self.may_mark_keys:
                self._check_key(key_start)
            name = value = key[0]
            if type(value) is not str:
                name = self._key_text(value, event)
                if not isinstance(value, dict | list):
                    name = by_value.setdefault((value, type(value) is bool), name)
                if type(value) is int and name not in children:
                    integers.add(name)
            if name in children and (type(value) is int) != (name in integers):
                name = TwinKey.of(name)
            self.path[-1] = name
            if name == "<<" and _is_merge_key(event):
                merges.append(self._node(self.next_event()))
                continue
            if self.tagged:
                self._note_stray_tags([key])
            if name in children:
                self.repeats.append(repeated_key(name, tuple(self.path), key_start))
            children[name] = key_start, self._node(self.next_event())
        if merges:
            merged, at = self._merged(merges), self.path[:-1]
            self.merged_keys.update((*at, name) for name in merged.keys() - children.keys())
            self.overriding_keys.update((*at, name) for name in merged.keys() & children.keys())
            children = merged | children
        return {name: node[0] for name, (_, node) in children.items()}, children

    def _key_text(self, key: object, event: Any) -> Key:
        if not isinstance(key, dict | list):
            limits.enforce([key])
            return Key.of(key, getattr(event, "value", None))  # An alias has no text of its own.
        written = self.text[event.start_mark.index : self.events.peek_event().start_mark.index]
        return Key(written.rstrip().removesuffix(":").rstrip())

    def _merged(self, merges: list[_Node]) -> dict[str, _Child]:
        """Return what the merge keys give, in PyYAML's order. In a list, earlier mappings win."""
        children: dict[str, _Child] = {}
        for merge in merges:
            sources = [item for _, item in merge[2]] if type(merge[0]) is list else [merge]
            self._note_stray_tags([merge, *sources])
            for source in reversed(sources):
                if type(source[0]) is not dict:
                    raise self._cannot_merge(source)
                children |= source[2]
        return children

    def _cannot_merge(self, source: _Node) -> Unreadable:
        reason = named = "invalid YAML: << needs a mapping or a list of them"
        if tagged := self.tagged.get(id(source)):
            named += f", and cannot read the tag {clip(tagged[1].name)}"
        return syntax_error(named, self.text, source[1], discreet=reason)

    def _note_stray_tags(self, nodes: list[_Node]) -> None:
        tags = (self.tagged[id(node)][1] for node in nodes if id(node) in self.tagged)
        self.stray_tags += ((tuple(self.path[:-1]), tag) for tag in tags)


def _is_merge_key(event: Any) -> bool:
    return type(event) is yaml.ScalarEvent and (event.implicit[0] or event.tag == f"{TAG}merge")
