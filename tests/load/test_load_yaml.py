"""What `load` makes of the YAML forms that are easy to misread."""

from pathlib import Path
from typing import Any

import pytest
from pydantic import create_model

from layermodes import ConfigError, dump, load

pytestmark = pytest.mark.usefixtures("project")

FILE = Path("a.yaml")


def loaded(type, text):
    FILE.write_text(text)
    return load(type, FILE)


def finding(type, text):
    with pytest.raises(ConfigError) as caught:
        loaded(type, text)
    [found] = caught.value.findings
    return found


def test_digits_with_a_leading_zero_are_text():
    text = "[0068780060324, -01, 0, -0, 01.5, 0x10, !!int 010]"
    assert loaded(Any, text) == ["0068780060324", "-01", 0, 0, 1.5, 16, 10]


def test_a_field_converts_such_a_text_or_keeps_it():
    model = create_model("M", zip=str, agent=int, names=dict[int, str])
    value = loaded(model, text := "zip: 01234\nagent: 007\nnames: {007: a, 8: b}\n")
    assert value.model_dump() == {"zip": "01234", "agent": 7, "names": {7: "a", 8: "b"}}
    value.names[7] = "c"
    dump(value, FILE)
    assert FILE.read_text() == text.replace(": a", ": c")


@pytest.mark.parametrize(
    ("field", "text", "written"),
    [
        (create_model("Head", size=(int, 1)), "head:\n  # size: 2\n", "head: {}"),
        (dict[str, int], "head:  # c", "head: {}"),
        (list[int], "head:\n# - 1\n", "head: []"),
        (list[int], "head: null", None),
        (int, "head:", None),
    ],
)
def test_a_section_whose_keys_are_commented_out_gets_a_hint(field, text, written):
    hint = finding(create_model("M", head=field), text).hint
    assert hint == (written and f'nothing follows the key; write "{written}", or delete the line')


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("a: ^&base:lr 1", "an anchor's name"),
        ("a: !!str ^&b:c 1", "an anchor's name"),
        ("a: [^?.png]", "start with ?"),
        ("a: {^?b: 1}", "start with ?"),
        ("a: ^!x%ED%A0%80 1", "not UTF-8"),
    ],
)
def test_what_libyaml_would_misread_is_a_syntax_error(marked, cause):
    found = finding(Any, marked.replace("^", ""))
    assert (found.code, found.column) == ("syntax_error", marked.index("^") + 1)
    assert cause in found.message


def test_their_neighbours_are_read():
    text = "a: [&b c,&d, 'e?', f?, ? g : 1]\n?h: ?i\n? j\n: *b"
    assert loaded(Any, text) == {"a": ["c", None, "e?", "f?", {"g": 1}], "?h": "?i", "j": "c"}
