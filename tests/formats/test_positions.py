"""Other libraries write random documents. The planted value must be found where it is."""

import json

import pytest
import tomli_w
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

PLANTED = "Planted"

texts = st.text("ab \"'\\#:=.,-[]{}&*!\n\té😀", max_size=6)
scalars = texts | st.integers(-(2**63), 2**63 - 1) | st.booleans() | st.floats()
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


@st.composite
def documents(draw):
    """A mapping with `mode: Planted` somewhere in it."""

    def among_entries(key, value):
        entries = [*draw(st.dictionaries(texts.filter(key.__ne__), values, max_size=2)).items()]
        entries.insert(draw(st.integers(0, len(entries))), (key, value))
        return dict(entries)

    document = among_entries("mode", PLANTED)
    for _ in range(draw(st.integers(0, 3))):
        inner = document
        for _ in range(draw(st.integers(0, 2))):
            others = st.lists(values | st.dictionaries(texts, values, max_size=2), max_size=2)
            inner = [*draw(others), inner, *draw(others)]
        document = among_entries(draw(texts), inner)
    return document


@st.composite
def json_texts(draw):
    indent = draw(st.sampled_from([None, 0, 2, "\t"]))
    return json.dumps(draw(documents()), indent=indent, ensure_ascii=draw(st.booleans()))


@st.composite
def yaml_texts(draw):
    document = draw(documents())
    if draw(st.booleans()):
        document = {"first": document, "alias": document}
    return yaml.safe_dump_all(
        [draw(values), document],
        sort_keys=False,
        allow_unicode=draw(st.booleans()),
        default_flow_style=draw(st.sampled_from([None, True, False])),
        default_style=draw(st.sampled_from([None, "'", '"'])),
    )


@st.composite
def toml_texts(draw):
    return tomli_w.dumps(draw(documents()), multiline_strings=draw(st.booleans()))


@pytest.mark.parametrize(
    ("name", "texts"),
    [("a.json", json_texts()), ("a.yaml", yaml_texts()), ("a.toml", toml_texts())],
    ids=["json", "yaml", "toml"],
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(data=st.data(), newline=st.sampled_from(["\n", "\r\n"]))
def test_planted_value_is_found_at_its_position(project, name, texts, data, newline):
    text = data.draw(texts)
    *lines, start = text.partition(PLANTED)[0].split("\n")
    column = len(start) + (not start.endswith(("'", '"')))
    result = project.check_file(name, text.replace("\n", newline))
    assert result.places == [(len(lines) + 1, column, "invalid_mode")]
