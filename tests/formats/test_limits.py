"""What is past a limit is refused, and what is at it is read. The benchmark has the times."""

import pytest
from oversized import MANY, PAST_A_LIMIT, bomb

from layermodes._formats.parsed_file import ParsedFile


def nested(extension, depth):
    """A wrong value inside `depth` mappings."""
    if extension == "toml":
        return "a = {" * (depth - 1) + "mode = 0" + "}" * (depth - 1)
    return '{"a": ' * (depth - 1) + '{"mode": 0}' + "}" * (depth - 1)


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit(project, name):
    text, words = PAST_A_LIMIT[name]
    finding = project.check_file(name, text).finding
    assert finding["code"] == "over_limit"
    assert words in finding["message"]


@pytest.mark.parametrize("extension", ["json", "yaml", "toml"])
def test_nesting_limit_is_exact(project, extension):
    text = nested(extension, 200)
    expected = [(1, text.index("0") + 1, "invalid_mode")]
    assert project.check_file(f"a.{extension}", text).places == expected
    assert project.check_file(f"a.{extension}", text, "absent=scale").finding["code"] == "no_match"
    for depth in (201, MANY):
        finding = project.check_file(f"a.{extension}", nested(extension, depth)).finding
        assert finding["code"] == "over_limit"


def test_a_model_reaches_the_nesting_limit(project):
    project.module(
        "tree",
        """
        from pydantic import BaseModel
        from layermodes import ScaleMode

        class Tree(BaseModel):
            a: "Tree | int" = 0
            mode: ScaleMode = ScaleMode.kUNIFORM
        """,
    )
    text = nested("json", 200)
    project.write("a.json", text)
    result = project.check("a.json", "--model", "tree:Tree")
    assert result.places == [(1, text.index("0") + 1, "invalid_mode")]


def test_dots_that_are_no_key_are_not_limited(project):
    dots = "a." * 300
    text = f'# {dots}\nb = "{dots}"\nc = """\n{dots}"""\nd = [{"1.5, " * 300}]\nmode = "Nearest"'
    assert project.check_file("a.toml", text).code == 0


def test_a_long_chain_of_merges_is_not_deep(project):
    assert project.check_file("a.yaml", bomb("{mode: Nearest}", "{<<: @}", 300)).code == 0


def test_too_little_memory_is_a_finding_for_that_file(project, monkeypatch):
    findings = ParsedFile.findings

    def for_small_files(config, file, problems):
        if "large" in config.text:
            raise MemoryError
        return findings(config, file, problems)

    monkeypatch.setattr(ParsedFile, "findings", for_small_files)
    project.write("a.yaml", "resize: bicubic  # large")
    project.write("b.yaml", "resize: bilnear")
    assert [place[2] for place in project.check().places] == ["unreadable_file", "invalid_mode"]
