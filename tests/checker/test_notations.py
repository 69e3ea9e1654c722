"""Each guard of a notation: a config that only looks like it gets no judgement."""

import json

import pytest
from frameworks.configs import graph

from layermodes import check
from layermodes._checker.families.judge import Families

ALBU = "a = dict(type='Albu', transforms=[])\n"
ROW = "[-1, 1, nn.Upsample, [None, 2, x]]"


@pytest.fixture(autouse=True)
def parse_everything(monkeypatch):
    """Switch off the byte search, which would hide that a notation's own guard is gone."""
    monkeypatch.setattr(Families, "may_want", lambda *_: True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"module": "mylab", "class_name": "Conv2D", "config": {"padding": "x"}}'),
        ("a.py", f"{ALBU}b = dict(type='RandomScale', interpolation='x')"),
        ("a.py", "a = dict(type='Resize', height=2, interpolation='x')"),
        ("a.py", "albu_steps = [dict(type='Resize', interpolation=1)]"),
        ("a.py", "a = dict(type='Albu', transforms=[dict(type='ResizeEdge', interpolation=1)])"),
        ("a.yaml", "{type: Resize, interpolation: x}"),
        ("a.yaml", "{type: Albu, transforms: [{type: Resize, interpolation: x}]}"),
        ("a.yaml", "Resize: {interp: x}"),
        ("a.yaml", "a: {Resize: {interp: x}}"),
        ("a.yaml", "- {Resize: {interp: x}, other: 1}"),
        ("a.yaml", "Transforms: [ResizeImage: {interpolation: x}]"),
        ("a.yaml", "Preprocess: []\ntransforms: [{type: Resize, interp: x}]"),
        ("a.yaml", f"model: {{head: [{ROW}]}}"),
        ("a.yaml", f"neck: [{ROW}]\nhead: []"),
        ("a.yaml", f"head: [{ROW.replace('nn.', 'mynn.')}]"),
        ("a.json", '{"resample": "x"}'),
        ("processor_config.json", '{"audio": {"resample": "x"}}'),
        ("processor_config.json", '{"old": {"image_processor": {"resample": "x"}}}'),
        ("a.json", '{"architectures": [], "pretrained_cfg": {"interpolation": "x"}}'),
        ("a.json", '{"op_type": "Resize", "mode": "x"}'),
        ("a.json", '{"Layers": [1, {"ParameterType": "Resize", "Mode": "x"}]}'),
        ("a.json", '{"engine": {"Layers": [{"PaddingMode": "x"}]}}'),
        ("a.yaml", "{_target_: mylab.Resize, mode: x}"),
        ("a.yaml", "{_target_: torch.nn.Conv2d, padding: [1, 2]}"),
        ("a.yaml", "{_target_: Resize, init_args: {mode: x}, other: {mode: x}}"),
        ("a.yaml", "transforms: [{type: Resize, interp: LINEAR}]"),
        ("a.yaml", "- {Resize: {interp: LINEAR}, other: 1}"),
        ("a.yaml", "- {type: Resize, interpolation: 2}"),
        ("a.yaml", "model: {head: [[-1, 1, nn.Upsample, [None, 2, x]]]}"),
        ("a.yaml", "head: [[-1, 1, nn.Upsample, [None, 2]]]"),
        ("a.yaml", "{op_type: Resize, mode: x}"),
        ("a.json", '{"resample": 99, "pretrained_cfg": {"interpolation": "x"}}'),
        ("a.json", '{"class_name": "ZeroPadding2D", "config": {"padding": "x"}}'),
        ("a.json", '{"module": "mine", "class_name": "Conv2D", "config": {"padding": "x"}}'),
        ("a.json", '{"Layers": [{"LayerType": "Shuffle", "Mode": "x"}], "Scale": 1}'),
        ("a.py", "steps = [dict(type='Rotate', limit=9, interpolation=1)]"),
        ("a.yaml", "{_target_: mmf.datasets.Resize, interpolation: 2}"),
        ("a.yaml", "{class_path: torch.nn.Upsample, mode: x}"),
        ("a.yaml", "{__class_fullname__: mylab.Resize, interpolation: x}"),
        ("a.yaml", "steps: {first: {Resize: {interp: x}}}"),
        ("a.yaml", "head: [[-1, 1, my.Upsample, [None, 2, x]]]"),
        ("a.yaml", "neck: [[-1, 1, nn.Upsample, [None, 2, x]]]"),
        ("a.json", '{"engine": {"Layers": [{"PoolingType": "x"}]}}'),
        ("a.json", '{"Stages": [{"PoolingType": "x"}], "Layers": []}'),
        ("a.json", '{"type": "Albu", "transforms": [{"type": "Rotate", "interpolation": 9}]}'),
        ("processor_config.json", '{"feature_extractor": {"resample": 99}}'),
        ("a.py", "steps = [dict(type='mylab.Resize', interpolation=1)]"),
        ("a.py", "steps = [dict(type='Albu', transforms=[dict(type='Shear', interpolation=1)])]"),
        *(
            ("a.py", f"step = dict(type='Resize', interpolation=1, {name}=1)")
            for name in ("p", "height", "width", "size", "border_mode", "mask_interpolation")
        ),
        ("a.py", "albu_steps = [dict(type='Rotate', interpolation=1)]"),
    ],
)
def test_what_only_looks_like_a_call(project, name, text):
    project.write(name, text)
    result = project.check(name)
    assert (result.code, result.report["values"], result.findings) == (0, 0, [])


def test_paddlex_reads_only_the_items_of_its_own_list(project):
    project.write("a.json", json.dumps({"Transforms": [], "ops": [{"Resize": {"interp": 1}}]}))
    report = check("a.json")
    assert (report.values, report.findings) == (1, [])


def test_a_node_of_another_domain_is_not_the_standard_operator(project):
    model = graph("Resize", 19, ["x"], {"mode": "x"})
    model.graph.node[0].domain = "mylab"
    project.write("a.onnx", model.SerializeToString())
    assert check("a.onnx").values == 0
