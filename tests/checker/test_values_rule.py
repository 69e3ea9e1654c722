"""A rule that lists its own values."""

import json

import pytest

from layermodes import check

RULE = """[[tool.layermodes.rules]]
files = ["a.json"]
at = "$[*]"
type = "{}"
values = {}
"""
OWN = ["bilinear", "lanczos", "pil_nearest", "CUBIC", 7]


@pytest.fixture
def report(project):
    def report(found, more="", values=OWN, type="interpolation", **options):
        project.write("pyproject.toml", RULE.format(type, json.dumps(values)) + more)
        project.write("a.json", json.dumps(found))
        return check(verbose=True, **options)

    return report


def test_each_value_has_the_meaning_of_its_name(report):
    modes = [entry.mode and entry.mode.name for entry in report(OWN).modes]
    assert modes == ["Bilinear", None, None, "Bicubic", None]
    [entry] = report(["mean"], values=["mean"], type="pooling").modes
    assert entry.mode.name == "Average"


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        ("Bilinear", "bilinear"),
        ("bicubic", "CUBIC"),
        ("pil-nearest", "pil_nearest"),
        *((other, None) for other in ("nearest", "7", 7.0, None, ["bilinear"])),
    ],
)
def test_no_other_value_passes(report, value, meant):
    [finding] = report([value]).findings
    assert finding.code == "invalid_mode"
    assert finding.message.startswith(
        'the rule accepts "bilinear", "lanczos", "pil_nearest", "CUBIC"'
    )
    assert finding.hint == (meant and f'did you mean "{meant}"?')


def test_a_hint_names_only_a_listed_value(report):
    assert report(["bilnear"], values=["own"]).findings[0].hint is None


def test_any_case(report):
    assert report(["BiLinear", "cubic", "PIL_NEAREST"], "any_case = true").findings == []


def test_only_and_allow(report):
    for found in (report(OWN, only="Bilinear"), report(OWN, 'only = ["Bilinear"]')):
        assert [finding.path for finding in found.findings] == ["$[1]", "$[2]", "$[3]"]
        assert {finding.code for finding in found.findings} == {"excluded_mode"}
    assert report(["${x}"], 'allow_kinds = ["placeholder"]').skipped == 1
