import pytest

MODELS = """
    import dataclasses, datetime
    from typing import Annotated, Literal
    from pydantic import *
    from layermodes import *

    print("a model module may print")
    Torch = Annotated[InterpolateModeDescription, dialects.TORCH]
    Own = Annotated[ScaleMode, Dialect("own", {ScaleMode.kCHANNEL: ["per-channel"]})]

    class Conv(BaseModel):
        kind: Literal["conv"]
        padding: MPSGraphPaddingStyle = MPSGraphPaddingStyle.Explicit

    class Pool(BaseModel):
        kind: Literal["pool"]
        pool: MLCPoolingType
        resize: Torch = InterpolateModeDescription.Nearest

        @model_validator(mode="after")
        def fits_the_runtime(self):
            assert (self.pool, self.resize) != (MLCPoolingType.L2Norm, "Bicubic")
            return self

    class ByName(BaseModel, loc_by_alias=False):
        scale: ScaleMode = Field(alias="scale-mode")

    class Closed(BaseModel, extra="forbid"):
        resize: Torch
        padding: MPSGraphPaddingStyle = MPSGraphPaddingStyle.Explicit

    class Strict(BaseModel, strict=True):
        size: tuple[int, int]
        day: datetime.date

    @dataclasses.dataclass
    class Data:
        resize: Torch

    class Net(BaseModel):
        layers: list[Conv | Pool] = []
        tagged: Annotated[Conv | Pool, Field(discriminator="kind")] | None = None
        scales: ScaleMode | list[ScaleMode] | None = None
        auto: Literal["auto"] | ScaleMode = "auto"
        some: tuple[ScaleMode, ...] | None = Field(None, min_length=1)
        either: int | Own | Torch = 0
        aliased: Torch | None = Field(None, alias="resize-mode")
        deep: Torch | None = Field(None, validation_alias=AliasChoices("d", AliasPath("args", -1)))
        by_name: ByName | None = None
        closed: Closed | None = None
        strict: Strict | None = None
        data: Data | None = None
        fast: Annotated[Literal[InterpolateModeDescription.Nearest], dialects.TORCH] | None = None
        choices: set[Torch] = set()
        fallbacks: dict[Torch, Torch] = {}
        weights: dict[MLCPoolingType, float] = {}
        lowered: Annotated[Torch, BeforeValidator(lambda text: text.lower())] | None = None
        member: Annotated[
            MLCPoolingType, dialects.KERAS, BeforeValidator(lambda name: MLCPoolingType[name])
        ] | None = None

    Layer = Conv | Pool

    class Unfinished(BaseModel):
        part: "Undefined"

    def function(resize): ...
"""


@pytest.fixture
def check(project):
    project.module("models", MODELS)

    def check(text, *arguments, name="a.yaml", model="Net"):
        project.write(name, text)
        return project.check(name, "--model", f"models:{model}", *arguments)

    return check


# A caret stands before the one mistake.
@pytest.mark.parametrize(
    ("marked", "path", "hint"),
    [
        ("layers: [{kind: conv}, {kind: pool, pool: ^avg}]", "$.layers[1].pool", "2 (Average)"),
        ("layers: [{kind: conv, padding: ^same}]", "$.layers[0].padding", "2 (TF_SAME)"),
        ("layers: [{kind: ^cnov}]", "$.layers[0].kind", None),
        ("layers: [^7]", "$.layers[0]", None),
        ("layers: [&l {kind: pool, pool: ^avg}, *l, {<<: *l}]", "$.layers[0].pool", "2 (Average)"),
        ("tagged: {kind: pool, pool: 1, resize: ^Bicubic}", "$.tagged.resize", '"bicubic"'),
        ("tagged: {kind: pool, pool: ^max}", "$.tagged.pool", "1 (Max)"),
        ("tagged: ^{kind: pool}", "$.tagged", None),
        ("tagged: {pool: 1, kind: ^pol}", "$.tagged.kind", None),
        ("layers: [^{kind: pool, pool: 3, resize: bicubic}]", "$.layers[0]", None),
        ("member: ^L2Norm", "$.member", None),
        ("scales: [kCHANNEL, ^UNIFORM]", "$.scales[1]", '"kUNIFORM"'),
        ("scales: ^UNIFORM", "$.scales", '"kUNIFORM"'),
        ("some: [^UNIFORM]", "$.some[0]", '"kUNIFORM"'),
        ("either: ^CHANNEL", "$.either", '"per-channel"'),
        ("either: ^neerest", "$.either", '"nearest"'),
        ("resize-mode: ^cubic", '$["resize-mode"]', '"bicubic"'),
        ("args: [1, 2, ^cubic]", "$.args[2]", '"bicubic"'),
        ("by_name: {scale-mode: ^CHANNEL}", '$.by_name["scale-mode"]', '"kCHANNEL"'),
        ("closed: {^resise: nearest}", "$.closed.resise", '"resize"'),
        ("closed: {resize: nearest, ^pading: 1}", "$.closed.pading", '"padding"'),
        ("data: {resize: ^cubic}", "$.data.resize", '"bicubic"'),
        ("data: {^resise: nearest}", "$.data.resise", '"resize"'),
        ("weights: {1: 0.5, ^Max: 0.5}", "$.weights.Max", "1 (Max)"),
        ("weights: {1: ^heavy}", '$.weights["1"]', None),
        ("lowered: ^CUBIC", "$.lowered", '"bicubic"'),
        ("^[]", "$", None),
        ("fast: ^bicubic", "$.fast", None),
        ("data: ^{resizer: {depth: 3}}", "$.data", None),
        ("closed: {resize: nearest, ^paddings: {a: 1}}", "$.closed.paddings", None),
    ],
)
def test_one_mistake_is_one_finding_at_its_place(check, marked, path, hint):
    finding = check(marked.replace("^", "")).finding
    assert (finding["line"], finding["column"]) == (1, marked.index("^") + 1)
    assert finding["path"] == path
    assert hint in finding["hint"] if hint else finding["hint"] is None


@pytest.mark.parametrize(
    ("name", "text", "places"),
    [
        ("a.yaml", "kind: pool\npool: x\nresize: area", [(2, 7), (3, 9)]),
        ("a.json", '{"kind": "pool",\n"pool": "x",\n"resize": "area"}', [(2, 9), (3, 11)]),
        ("a.toml", 'kind = "pool"\npool = "x"\nresize = "area"', [(2, 8), (3, 10)]),
    ],
)
def test_two_mistakes_in_a_unions_member(check, name, text, places):
    result = check(text, name=name, model="Layer")
    assert result.places == [(*places[0], "invalid_mode"), (*places[1], "unsupported_mode")]


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("layers: [{kind: pool, pool: 1, resize: bicubic}]", ["$.layers[0].resize"]),
        ("layers: [{kind: pool, pool: 1, resize: nearest}]\nscales: kCHANNEL", []),
        ("resize-mode: bilinear\ndata: {resize: bicubic}", ['$["resize-mode"]', "$.data.resize"]),
        ("choices: [nearest, bicubic]", ["$.choices"]),
        ("fallbacks: {bicubic: nearest}", ["$.fallbacks"]),
        ("fallbacks: {nearest: bicubic}", ["$.fallbacks.nearest"]),
    ],
)
def test_only_holds_under_a_model(check, text, paths):
    findings = check(text, "--only=Nearest").findings
    assert [(f["code"], f["path"]) for f in findings] == [("excluded_mode", p) for p in paths]


def test_each_document_is_one_value(check):
    result = check("layers: [{kind: pool, pool: 3}]\n---\n---\nscales: kCHANNEL")
    assert (result.code, result.report["values"]) == (0, 2)


def test_a_strict_model_takes_what_a_file_can_hold(check):
    assert check("[strict]\nsize = [1, 2]\nday = 2024-01-01", name="a.toml").code == 0


@pytest.mark.parametrize("name", ["a.yaml", "a.toml"])
def test_an_empty_file_is_a_finding(check, name):
    assert check("# nothing\n", name=name).finding["code"] == "no_match"


def test_a_validator_that_raises_is_a_finding(check):
    assert "models:Net raised AttributeError" in check("lowered: 3").finding["message"]


def test_verbose_lists_the_modes(check):
    result = check("layers: [{kind: conv, padding: 2}]\nresize-mode: bicubic", "-v")
    assert result.err.splitlines()[-2:] == [
        "a.yaml:1:32: $.layers[0].padding: 2 = TF_SAME",
        'a.yaml:2:14: $["resize-mode"]: "bicubic" = Bicubic',
    ]


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        ("models", "expected module:Name"),
        ("models.py:Net", "expected module:Name"),
        ("absent:Net", "No module named 'absent'"),
        ("models:Absent", "has no attribute 'Absent'"),
        ("models:function", "not a model class"),
        ("models:Unfinished", "Undefined"),
        ("io:StringIO", "pydantic cannot use"),
        ("broken:Net", "SyntaxError"),
        ("exits:Net", "SystemExit"),
    ],
)
def test_a_model_that_does_not_import_is_wrong_usage(project, reference, words):
    project.module("models", MODELS.replace("print", "str"))
    project.module("broken", "class Net(")
    project.module("exits", "raise SystemExit(0)")
    assert words in project.refusal("check", "a.json", "--model", reference)


HEAD = "from pydantic import BaseModel\nclass Head(BaseModel):\n    size: {}\n"


def test_a_model_is_found_in_src_after_the_root(project, monkeypatch):
    def in_a_project(name, files):
        for file, size in files.items():
            project.write(f"{name}/{file}/__init__.py", "")
            project.write(f"{name}/{file}/config.py", HEAD.format(size))
        project.write(f"{name}/a.yaml", "size: large")
        with monkeypatch.context() as patch:
            patch.chdir(name)
            assert project.run("schema", "out", "--model", "lab.config:Head").code == 0
            return project.check("a.yaml", "--model", "lab.config:Head").code

    assert in_a_project("first", {"src/lab": "int"}) == 1
    assert in_a_project("second", {"src/lab": "str"}) == 0
    assert in_a_project("third", {"lab": "int", "src/lab": "str"}) == 1


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        (
            "Rule | list[Rule] | float",
            "heavy",
            'expected a mapping, a list or a number, found "heavy"',
        ),
        ("int | bool | None", "[1]", "expected an integer or a boolean"),
        ("Rule | Literal['auto']", "3", "expected a mapping or 'auto', found 3"),
        ("Rule | PositiveFloat", "-1", "greater than 0, found -1; a mapping is valid too"),
        ("Torch | int", "1.5", 'expected "valid" or "same", found 1.5; an integer is valid too'),
        ("Torch | int", "SAME", 'expected "valid" or "same", found "SAME"'),
        ("Rule | float", "{}", 'the model needs "name", which is missing'),
    ],
)
def test_a_value_that_fits_no_member_is_told_of_them_all(project, field, text, message):
    project.module(
        "weights",
        f"""
        from typing import Annotated, Literal
        from pydantic import BaseModel, PositiveFloat
        from layermodes import MPSGraphPaddingStyle, dialects

        Torch = Annotated[MPSGraphPaddingStyle, dialects.TORCH]

        class Rule(BaseModel):
            name: str

        class Net(BaseModel):
            weight: {field}
        """,
    )
    project.write("a.yaml", f"weight: {text}")
    assert project.check("a.yaml", "--model", "weights:Net").finding["message"].endswith(message)
