"""Judges with the stock parsers whether each comment and ignored key is still with its entry."""

import tomllib
from collections import defaultdict

import yaml
from support import paths_in

YAML_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def at(data, path):
    for key in path:
        data = data[key]
    return data


def identity(item):
    return item.get("name") if type(item) is dict else repr(item)


def followed(path, before, after, renames):
    """Return where what was at a path is now, or else `"deleted"` or `"replaced"`."""
    now = ()
    for key in path:
        old, new = at(before, path[: len(now)]), at(after, now)
        key = renames.get(path[: len(now) + 1], key)
        if type(new) is not type(old) or (type(old) is dict and key not in new):
            return "deleted"
        if type(old) is list:
            wanted, identities = identity(old[key]), list(map(identity, new))
            if wanted not in identities:
                return "replaced" if set(identities) - set(map(identity, old)) else "deleted"
            key = identities.index(wanted)
        now += (key,)
    return now


def check_ignored_keys(before, after, renames):
    """An ignored key is with its mapping, or has gone with it."""
    found = {path: value for path, value in paths_in(after) if not path[0].startswith("alias")}
    for path, value in paths_in(before):
        if str(path[-1]).startswith("x"):
            owner = followed(path[:-1], before, after, renames)
            if type(owner) is tuple and at(after, owner) is not None:
                assert found.get((*owner, path[-1])) == value, path
            else:
                assert all(other[-1] != path[-1] for other in found), path


def check_comments(comments, before, after, renames, text, extension):
    """A comment is in its place at its owner, or has gone with it."""
    lines = text.split("\n")
    begun = {"yaml": _begun_in_yaml, "toml": _begun_in_toml}[extension](text)
    for comment, (place, path) in comments.items():
        owner = followed(path, before, after, renames)
        if owner == "replaced":
            continue
        if owner == "deleted":
            # A comment above a key may be a heading, and so it stays.
            may_stay = place == "above" and type(path[-1]) is str
            assert may_stay or comment not in text, comment
            continue
        [number] = [number for number, line in enumerate(lines) if comment in line]
        if place == "beside":
            assert owner in begun[number], comment
        elif place == "above":
            following = min(line for line in begun if line > number and begun[line])
            is_dash_alone = lines[following - 1].strip() == "-"
            assert owner in begun[following] or is_dash_alone, comment
        else:
            previous = max(line for line in begun if line < number and begun[line])
            assert any(other[: len(owner)] == owner for other in begun[previous]), comment


def _begun_in_yaml(text):
    """Return for each line the paths of the entries that start in it."""
    begun, seen, lines = defaultdict(set), set(), text.split("\n")

    def visit(node, path):
        if id(node) in seen or isinstance(node, yaml.ScalarNode):  # An alias has no lines.
            return
        seen.add(id(node))
        for index, entry in enumerate(node.value):
            if isinstance(node, yaml.MappingNode):
                name, line, inner = entry[0].value, entry[0].start_mark.line, entry[1]
            else:
                name, line, inner = index, entry.start_mark.line, entry
                while not (node.flow_style or lines[line].lstrip().startswith("-")):
                    line -= 1
            begun[line].add((*path, name))
            visit(inner, (*path, name))

    visit(yaml.compose(text, YAML_LOADER), ())
    return begun


def _begun_in_toml(text):
    begun, known, lines = defaultdict(set), set(), text.split("\n")
    for number, line in enumerate(lines):
        if line.strip() and not line.lstrip().startswith("#"):
            start = "\n".join(lines[: number + 1])
            is_in_an_array = line.endswith("[") or line.lstrip()[0].isdigit()
            paths = {path for path, _ in paths_in(tomllib.loads(start + "\n]" * is_in_an_array))}
            begun[number], known = paths - known, paths
    return begun
