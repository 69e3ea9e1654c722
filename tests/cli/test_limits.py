"""What is past a limit is refused, and what is at it is read. The benchmark has the times."""

import pytest

MANY = 100_000


def nested(extension, depth):
    """A wrong value inside `depth` mappings."""
    if extension == "toml":
        return "a = {" * (depth - 1) + "mode = 0" + "}" * (depth - 1)
    return '{"a": ' * (depth - 1) + '{"mode": 0}' + "}" * (depth - 1)


def bomb(first, step, count=30):
    lines = (f"a{n}: &a{n} {step.replace('@', f'*a{n - 1}')}" for n in range(1, count))
    return "\n".join([f"a0: &a0 {first}", *lines])


PAST_A_LIMIT = {
    "lists.json": ("[" * MANY + "]" * MANY, "nested"),
    "lists.yaml": ("[" * MANY + "]" * MANY, "nested"),
    "blocks.yaml": ("- " * MANY, "nested"),
    "keys.yaml": ("? " * MANY, "nested"),
    "lists.toml": ("a = " + "[" * MANY + "]" * MANY, "nested"),
    "key.toml": ("a." * MANY + "a = 1", "nested"),
    "quoted-key.toml": ("[" + "'a.' . \"#\"." * MANY + "a]", "nested"),
    "deep-aliases.yaml": (bomb("[]", "[@]", 300), "nested"),
    "aliases.yaml": (bomb("[x]", "[@, @, @, @]"), "aliases"),
    "merges.yaml": (bomb("{k: x}", "{<<: [@, @, @, @]}"), "aliases"),
    "long-aliases.yaml": (bomb("x" * MANY, "[@, @, @, @]", 6), "aliases"),
    "cycle.yaml": ("a: &a [*a]", "never ends"),
    "merge-cycle.yaml": ("a: &a {<<: *a}", "never ends"),
    "number.json": ("9" * MANY, "digits"),
    "number.yaml": ("-" + "9" * MANY, "digits"),
    "number.toml": ("mode = " + "9" * MANY, "digits"),
    "hex.yaml": ("mode: 0x" + "f" * MANY, "digits"),
    "hex-key.yaml": ("? 0x" + "f" * MANY, "digits"),
    "hex.toml": ("mode = 0x" + "f" * MANY, "digits"),
    "large.json": (" " * (20 * 2**20) + "1", "20 MiB"),
}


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
