"""`dump` over generated files, judged by the formats' stock parsers."""

import json
import os
import tomllib
from random import Random
from typing import Any

import pytest
import yaml
from handwritten import TEXTS, Net, Writer, change, data_for
from hypothesis import given
from hypothesis import strategies as st

from layermodes import dump, load

READERS = {"json": json.loads, "yaml": yaml.safe_load, "toml": tomllib.loads}
SEEDS = range(int(os.getenv("SEEDS", "400")))


def ignored_keys(data, path=()):
    for key, value in data.items() if type(data) is dict else enumerate(data):
        if str(key).startswith("x"):
            yield (*path, key), value
        elif type(value) in (dict, list) and not str(key).startswith("alias"):
            yield from ignored_keys(value, (*path, key))


def check_one_save(file, read, random):
    writer, data = Writer(random), data_for(random)
    text = getattr(writer, file.suffix[1:])(data)
    ending, encoding = random.choice(["\n", "\r\n"]), random.choice(["utf-8", "utf-8-sig"])
    text = text.rstrip("\n") if random.random() < 0.2 else text
    file.write_bytes(before := text.replace("\n", ending).encode(encoding))
    net = load(Net, file)
    dump(net, file)
    assert file.read_bytes() == before

    parts = random.sample(list(Net.model_fields), random.randint(1, 3))
    changes = [change(net, part, random) for part in parts]
    deleted = [one.deleted for one in changes if one.deleted]

    def is_deleted(path):
        return any(path[: len(gone)] == gone for gone in deleted)

    try:
        dump(net, file)
    except ValueError:
        assert file.read_bytes() == before
        if all(one.is_supported for one in changes) and not any(map(is_deleted, writer.anchored)):
            raise
        return False
    after = file.read_bytes().decode(encoding)
    assert Net.model_validate(read(after)) == load(Net, file) == net
    assert file.read_bytes() == after.encode(encoding)
    assert after.endswith("\n") == text.endswith("\n")
    assert "\n" not in text or after.count("\n") == after.count(ending) >= after.count("\r")
    for comment, owner in writer.comments.items():
        assert comment in after or is_deleted(owner)
    kept = {path[-1]: value for path, value in ignored_keys(data) if not is_deleted(path)}
    assert {path[-1]: value for path, value in ignored_keys(read(after))} == kept
    return True


@pytest.mark.parametrize("extension", READERS)
def test_a_save_keeps_all_that_was_not_changed_or_is_refused(tmp_path, extension):
    file = tmp_path / f"a.{extension}"
    saved = [check_one_save(file, READERS[extension], Random(seed)) for seed in SEEDS]
    assert 0.8 < sum(saved) / len(saved) < 1


@pytest.mark.parametrize("extension", READERS)
def test_a_file_that_only_dump_wrote_is_never_refused(tmp_path, extension):
    file, random, net = tmp_path / f"a.{extension}", Random(0), Net()
    for _ in SEEDS:
        if random.random() < 0.3:
            net = Net.model_validate(data_for(random))
        for part in random.choices(list(Net.model_fields), k=3):
            change(net, part, random)
        dump(net, file)
        saved = Net.model_validate(READERS[extension](file.read_text(encoding="utf-8")))
        assert saved == net
        assert extension == "toml" or list(saved.names) == list(net.names)


KEYS = st.sampled_from(["a", "b", "c d", "", "<<", "0", "#", "-", "k" * 200])
SCALARS = st.sampled_from([0, 1, True, 1.0, -1e20, *TEXTS, "2020-01-02", "\x85", "- a", "a "])
ANY_VALUE = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("extension", READERS)
@given(st.lists(st.dictionaries(KEYS, ANY_VALUE, max_size=3), min_size=2, max_size=5))
def test_nor_is_such_a_file_refused_for_a_new_shape(tmp_path_factory, extension, documents):
    file = tmp_path_factory.mktemp("saved") / f"a.{extension}"
    for document in documents:
        dump(document, file, type=dict[str, Any])
        saved = READERS[extension](file.read_text(encoding="utf-8"))
        assert json.dumps(saved, sort_keys=True) == json.dumps(document, sort_keys=True)
