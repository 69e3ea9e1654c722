import sys
from unittest.mock import Mock

import onnx
import pytest
from google.protobuf.message import DecodeError
from onnx import helper


def node(op, name="", **attributes):
    return helper.make_node(op, ["x"], ["y"], name, **attributes)


def graph(*nodes):
    return helper.make_graph(nodes, "graph", [], [])


def model(*nodes, opset=19, **more):
    opsets = [helper.make_opsetid("", opset)]
    return helper.make_model(graph(*nodes), opset_imports=opsets, **more).SerializeToString()


@pytest.fixture
def check(project):
    def check(data, *arguments):
        project.write("a.onnx", data)
        return project.check("a.onnx", *arguments)

    return check


def test_each_wrong_node_is_named(check):
    result = check(
        model(node("Resize", "up", mode="bilinear"), *[node("Resize", mode="bilinear")] * 2)
    )
    assert result.places == [(1, 1, "invalid_mode")] * 3
    first, second, _ = result.findings
    assert first["message"] == (
        'ONNX Resize accepts "nearest", "linear" or "cubic", found "bilinear", in node "up"'
    )
    assert first["hint"] == 'did you mean "linear"?'
    assert second["message"].endswith('in the node that gives "y"')


def test_subgraphs_and_functions(check):
    passed_on = node("Resize")
    passed_on.attribute.append(helper.make_attribute_ref("mode", onnx.AttributeProto.STRING))
    body = [node("GridSample", "inner", mode="bilinear"), passed_on]
    function = helper.make_function("own", "F", [], [], body, [helper.make_opsetid("", 20)])
    branch = node("If", "outer", then_branch=graph(node("Conv", "deep", auto_pad="SAME")))
    result = check(model(branch, node("GridSample", mode="bilinear"), functions=[function]))
    assert [(found["path"], found["message"].split()[-1]) for found in result.findings] == [
        ("$.graph.node[0].then_branch.node[0].auto_pad", '"deep"'),
        ("$.functions[0].node[0].mode", '"inner"'),
    ]
    assert result.report["skipped"] == 1


@pytest.mark.parametrize(
    ("one", "opset", "modes"),
    [
        (node("Resize"), 19, ["Nearest"]),
        (node("GridSample"), 16, ["Bilinear"]),
        (node("GridSample"), 20, ["Bilinear"]),
        (node("Upsample", mode="bilinear"), 6, ["Bilinear"]),
        (node("RoiAlign"), 19, ["Average"]),
        (node("MaxPool"), 19, ["Explicit", "Max"]),
        (node("GlobalLpPool"), 19, ["L2Norm"]),
        (node("GlobalLpPool", p=3), 19, [None]),
        (node("Resize", domain="own", mode="area"), 19, []),
        (node("Pad", mode="reflect"), 19, []),
    ],
)
def test_meanings_and_defaults(check, one, opset, modes):
    result = check(model(one, opset=opset), "-v")
    assert sorted((entry["mode"] for entry in result.report["modes"]), key=str) == modes


def test_only_sees_a_default(check):
    assert check(model(node("Resize")), "--only=Bilinear").finding["code"] == "excluded_mode"


def test_a_path_rule(check):
    result = check(model(node("Resize", "up", mode=b"\xff")), "--at=$..mode=interpolation:onnx")
    assert result.finding["message"].endswith('in node "up"')


def test_external_data_is_not_opened(check):
    whole = onnx.load_model_from_string(model(node("Resize")))
    weights = whole.graph.initializer.add(name="w", data_location=onnx.TensorProto.EXTERNAL)
    weights.external_data.add(key="location", value="absent.bin")
    assert check(whole.SerializeToString()).code == 0


def test_a_file_that_is_cut_anywhere_is_refused(check):
    data = model(node("Resize"))
    for length in range(len(data)):
        assert "cut short" in check(data[:length]).finding["message"]


def test_a_git_lfs_pointer(check):
    finding = check("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n").finding
    assert ("Git LFS" in finding["message"], finding["hint"]) == (True, "run git lfs pull")


def test_a_missing_extra(project, check, monkeypatch):
    data = model(node("Resize"))
    monkeypatch.setitem(sys.modules, "onnx", None)
    assert check(data).finding["hint"] == "install layermodes[onnx]"
    assert "install layermodes[onnx]" in project.run("check").err


def test_past_what_protobuf_reads(project):
    with open("a.onnx", "wb") as file:
        file.truncate(2**31 + 1)
    assert "larger than 2 GiB" in project.check("a.onnx").finding["message"]


@pytest.mark.parametrize("error", [MemoryError(), DecodeError("Arena alloc failed")])
def test_too_little_memory(check, monkeypatch, error):
    data = model(node("Resize"))
    monkeypatch.setattr(onnx, "load_model_from_string", Mock(side_effect=error))
    assert "too little memory" in check(data).finding["message"]
