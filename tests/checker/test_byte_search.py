"""The byte search only saves time: a check gives the same report when every file is parsed."""

import json

import pytest
import tomli_w
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from layermodes import check
from layermodes._checker.families.judge import Families

NAMES = ["bicubic", "nearest", "Bilinear", "AREA", "nearest-exact", "max", "Same", "x"]
KEYS = ["resize_mode", "Interp", "padMode", "pool", "upsample.x", "mode", "resample (é)"]
LAYOUTS = {
    "a.py": [
        "{k} = r'{v}'",
        "{k} = '''{v}'''",
        "{k} = other = u'{v}'",
        "{k}: 'Mode[1]' = \\\n    '{v}'",
        "a = {{('{k}')  # Why.\n: ('{v}')}}",
        "a = dict(doc='''\ndef f():\n    ''', {k}='{v}')\n",
        "a = dict(doc='''\ndef f():\n    ''', {k}='{v}', more='''\nx''')\n",
        "import a\ndef f(): pass\r{k} = '{v}'",
    ],
    "a.yaml": [
        "{k}: '{v}'",
        "? {k}  # Why.\n: {v}",
        "{k}: |\n  {v}\n",
        "{k}: >-\r\n  {v}",
        "a: [&key {k}, &text {v}]\n*key : *text",
        "{{{k}: !!str {v}}}",
    ],
    "a.toml": ["{k} = '''\n{v}'''", "a = {{'{k}'='{v}'}}"],
}
WRITERS = {
    "a.json": lambda data: json.dumps(data, ensure_ascii=False),
    "a.yaml": lambda data: yaml.safe_dump(data, allow_unicode=True),
    "a.toml": tomli_w.dumps,
    "a.py": "a = {!r}".format,
}


@st.composite
def texts(draw):
    """A name, perhaps with a letter added, dropped, changed or swapped."""
    name = draw(st.sampled_from(NAMES))
    at = draw(st.integers(0, len(name)))
    start, end, new = name[:at], name[at:], draw(st.sampled_from(["", *"q ,)é字😀"]))
    edits = [start + new + end, start + new + end[1:], start + end[1::-1] + end[2:]]
    return draw(st.sampled_from([name, *edits]))


@st.composite
def calls(draw):
    """A class in one of the notations, with a wrong mode or with none."""
    mode = draw(st.sampled_from([{}, {"mode": "x"}, {"interp": 9}, {"interpolation": 9}]))
    module, name = draw(
        st.sampled_from([("torch.nn", "Upsample"), ("keras", "Resizing"), ("monai", "Resize")])
    )
    forms = [
        {"_target_": f"{module}.{name}", **mode},
        {"class_path": name, "init_args": mode},
        {"module": module, "class_name": name, "config": mode},
        {"type": name, **mode},
        {"steps": [{name: {"target_size": 8, **mode}}]},
    ]
    return draw(st.sampled_from(forms))


def assert_nothing_is_hidden(project, name, text):
    project.write(name, text)
    searched = check(name, only=["Nearest", "Average"], verbose=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Families, "may_want", lambda *_: True)
        assert check(name, only=["Nearest", "Average"], verbose=True) == searched


many = settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])


@many
@given(
    st.dictionaries(st.sampled_from(KEYS), texts(), max_size=2) | calls(),
    st.sampled_from(sorted(WRITERS)),
)
def test_data_as_a_library_writes_it(project, data, name):
    assert_nothing_is_hidden(project, name, WRITERS[name](data))


@many
@given(
    st.sampled_from([(name, layout) for name in LAYOUTS for layout in LAYOUTS[name]]),
    st.sampled_from(KEYS[:4]),
    texts(),
)
def test_a_key_and_its_text_as_people_write_them(project, form, key, text):
    name, layout = form
    assert_nothing_is_hidden(project, name, layout.format(k=key, v=text))


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_its_key_the_text(project, name):
    for layout in LAYOUTS[name]:
        project.write(name, layout.format(k="resize_mode", v="bicubic"))
        report = check(name, verbose=True)
        assert report.by_name or report.findings, layout
