"""`dump` over generated files, judged by the formats' stock parsers."""

import json
import tomllib
from functools import partial
from random import Random
from typing import Any

import pytest
import yaml
from handwritten import TEXTS, Editor, Net, Writer, data_for
from hypothesis import given, settings
from hypothesis import strategies as st
from marks import YAML_LOADER, check_comments, check_ignored_keys, followed
from support import SEEDS

from layermodes import DumpError, dump, load

READERS = {
    "json": json.loads,
    "yaml": partial(yaml.load, Loader=YAML_LOADER),
    "toml": tomllib.loads,
}


def exactly(net):
    """Return a text that tells 1 from `True`, which `==` does not."""
    data = net.model_dump(mode="json") | {"labels": sorted(net.labels)}
    return json.dumps(data, sort_keys=True)


def check_one_save(file, extension, random):
    """Write a file, change its value and save that. An ordinary change must not be refused."""
    read, writer, editor, data = (
        READERS[extension],
        Writer(random),
        Editor(random),
        data_for(random),
    )
    text = getattr(writer, extension)(data)
    ending, encoding = random.choice(["\n", "\r\n"]), random.choice(["utf-8", "utf-8-sig"])
    text = text.rstrip("\n") if random.random() < 0.2 else text
    file.write_bytes(old_bytes := text.replace("\n", ending).encode(encoding))
    net = load(Net, file)

    parts = random.sample(list(Net.model_fields), k=random.choice([1, 1, 3, 6]))
    must_be_saved = [editor.change(net, part) for part in parts]
    is_ordinary = all(must_be_saved)
    wanted = net.model_dump(mode="json", by_alias=True, exclude_none=True)
    try:
        dump(net, file)
    except DumpError:
        assert file.read_bytes() == old_bytes
        anchors = [followed(path, data, wanted, editor.renames) for path in writer.anchored]
        shares = writer.is_merged and ({"train", "test"} & {*parts})
        if is_ordinary and not shares and not {"deleted", "replaced"} & {*anchors}:
            raise
        return

    new_text = file.read_bytes().decode(encoding)
    assert file.read_bytes() == new_text.encode(encoding)
    assert new_text.endswith("\n") == text.endswith("\n")
    assert "\n" not in text or new_text.count("\n") == new_text.count(ending) >= new_text.count(
        "\r"
    )

    saved = read(new_text := new_text.replace(ending, "\n"))
    assert exactly(Net.model_validate(saved)) == exactly(net)
    check_ignored_keys(data, saved, editor.renames)
    if extension != "json":
        check_comments(writer.comments, data, saved, editor.renames, new_text, extension)
    for name in {"heads", "free"} & saved.keys():
        assert extension == "toml" or list(saved[name]) == list(getattr(net, name))


@pytest.mark.parametrize("extension", READERS)
def test_a_save_gives_the_value_and_keeps_each_mark_or_is_refused(tmp_path, extension):
    for seed in SEEDS:
        try:
            check_one_save(tmp_path / f"a.{extension}", extension, Random(seed))
        except Exception as error:
            error.add_note(f"The seed is {seed}.")
            raise


@pytest.mark.parametrize("extension", READERS)
def test_a_file_that_only_dump_wrote_is_never_refused_and_has_every_field(tmp_path, extension):
    file, random, net = tmp_path / f"a.{extension}", Random(0), Net()
    editor = Editor(random)
    for _ in SEEDS[::3]:
        if random.random() < 0.3:
            net = Net.model_validate(data_for(random))
        for part in random.choices(list(Net.model_fields), k=3):
            editor.change(net, part)
        dump(net, file)
        saved = READERS[extension](file.read_text(encoding="utf-8"))
        every_field = net.model_dump(mode="json", by_alias=True, exclude_none=extension == "toml")
        assert saved == every_field | {"labels": sorted(net.labels)}
        assert extension == "toml" or list(saved["heads"]) == list(net.heads)


KEYS = st.sampled_from(["a", "b", "c d", "", "<<", "0", "#", "-", "k" * 200])
SCALARS = st.sampled_from([0, 1, True, 1.0, -1e20, *TEXTS, "2020-01-02", "\x85", "- a", "a "])
ANY_VALUE = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("extension", READERS)
@settings(max_examples=len(SEEDS) // 3)
@given(st.lists(st.dictionaries(KEYS, ANY_VALUE, max_size=3), min_size=2, max_size=5))
def test_nor_is_such_a_file_refused_for_a_new_shape(tmp_path_factory, extension, documents):
    file = tmp_path_factory.mktemp("saved") / f"a.{extension}"
    for document in documents:
        dump(document, file, type=dict[str, Any])
        saved = READERS[extension](file.read_text(encoding="utf-8"))
        assert json.dumps(saved, sort_keys=True) == json.dumps(document, sort_keys=True)
