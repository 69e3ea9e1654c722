"""What a resizing class uses when it is given no mode. test_answers.py has each class's own."""

import json

import pytest

from layermodes import check
from layermodes._checker import file_check

RESIZE = "_target_: torchvision.transforms.Resize"
PREPROCESSOR = "preprocessor_config.json"


def defaults(project, name, text):
    project.write(name, text)
    inferred = check(name, verbose=True).inferred
    assert all(entry.value is None for entry in inferred if entry.known_by == "default")
    return [
        (entry.line, entry.column, entry.mode and entry.mode.name)
        for entry in inferred
        if entry.known_by == "default"
    ]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.yaml", f"size: 2\n{RESIZE}", (2, 11, "Bilinear")),
        ("a.yaml", f"{RESIZE}\n_partial_: false", (1, 11, "Bilinear")),
        ("a.yaml", f"{RESIZE}\nmask_resize: nearest", (1, 11, "Bilinear")),
        ("a.yaml", "class_path: torch.nn.Upsample", (1, 13, "Nearest")),
        ("a.yaml", "_BASE_: b.yaml\nops:\n- Resize:\n    target_size: 2", (3, 3, "Bilinear")),
        ("a.yaml", "- Resize: {interp: null, target_size: 8}", (1, 20, "Bilinear")),
        ("a.yaml", "{_target_: Zoomd, mode: [nearest, null]}", (1, 35, None)),
        ("a.yaml", "head:\n- [-1, 1, nn.Upsample, [None, 2]]", (2, 11, "Nearest")),
        ("a.json", '{\n"architecture": "resnet18",\n"pretrained_cfg": {}}', (1, 1, "Bicubic")),
        ("a.py", "_base_ = 'b.py'\nsteps = [dict(type='Resize')]", (2, 20, "Bilinear")),
    ],
)
def test_a_default_and_its_position(project, name, text, expected):
    assert defaults(project, name, text) == [expected]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", f"{RESIZE}\n_partial_: true"),
        ("a.yaml", f"{RESIZE}\n_args_: [2, 0]"),
        ("a.yaml", f"defaults: [base]\nresize: {{{RESIZE}}}"),
        ("a.yaml", f"_BASE_: b.yaml\nresize: {{{RESIZE}}}"),
        ("a.yaml", f"{{{RESIZE}, interpolation:0}}"),
        ("a.yaml", "_target_: torchvision.transforms.RandomRotation"),
        ("a.yaml", "class_path: Resize"),
        ("a.yaml", "{class_path: torch.nn.Upsample, dict_kwargs: {mode: area}}"),
        ("a.yaml", "- Resize: {interpolation: 3}"),
        ("a.yaml", "- Resize: {size: 8}"),
        ("a.yaml", "- Resize: {target_size: 8, resample: bicubic}"),
        ("a.yaml", "{_target_: Spacingd, _disabled_: true}"),
        ("a.yaml", "{_target_: Spacingd, _disabled_: '@off'}"),
        ("a.yaml", "{_target_: albumentations.Resize, area_for_downscale: image}"),
        ("a.py", "steps = [dict(type='Resize', args=dict(size=[1, 2]))]"),
        ("a.yaml", "- ResizeImage: {backend: pil}"),
        ("a.yaml", "- ResizeImage: {backend: '${backend}'}"),
        ("a.yaml", "Preprocess: [{type: Resize}]"),
        ("a.py", "steps = [dict(type='Resize', **more)]"),
        ("a.py", "steps = [dict(type='Resize')]\nsteps[0]['interpolation'] = mode"),
        ("a.py", "_base_ = 'b.py'\nresize = dict(type='Resize')"),
        ("a.py", "from mmengine import read_base\nresize.update(dict(type='Resize'))"),
        ("a.py", "steps = [dict(type='RandomResizedCrop')]"),
    ],
)
def test_no_default_where_the_file_may_not_show_everything(project, name, text):
    assert defaults(project, name, text) == []


@pytest.mark.parametrize(
    ("config", "modes"),
    [
        ({"image_processor_type": "CLIPImageProcessorFast"}, ["Bicubic"]),
        ({"feature_extractor_type": "ViTFeatureExtractor"}, ["Bilinear"]),
        ({"image_processor": {"image_processor_type": "Idefics3ImageProcessor"}}, [None]),
        ({"image_processor_type": "ViTImageProcessor", "do_resize": False}, []),
        ({"image_processor_type": "ViTImageProcessor", "resample": None}, []),
        ({"image_processor_type": "ConvNextImageProcessor"}, []),
        ({"image_processor_type": "Swin2SRImageProcessor"}, []),
        ({"feature_extractor_type": "WhisperFeatureExtractor"}, []),
        ({"image_processor_type": ["x"]}, []),
        ({}, []),
    ],
)
def test_a_preprocessor_by_its_type(project, config, modes):
    assert [found[2] for found in defaults(project, PREPROCESSOR, json.dumps(config))] == modes


def test_only(project):
    project.write("a.yaml", RESIZE)
    assert project.check("--only=Nearest").finding["message"] == (
        'the mode is Bilinear (the default "interpolation" of torchvision.transforms.Resize), '
        'but "only" has Nearest'
    )
    assert project.run("check", "--only=Bilinear").out == (
        'Held 1 default to "only" in 1 file: no findings.\n'
    )
    project.write("a.yaml", f"{RESIZE}  # layermodes: ignore")
    assert project.check("--only=Nearest").code == 0


def test_a_default_that_nothing_judges_is_no_pass(project):
    project.write("a.yaml", RESIZE)
    assert [project.check(*flags).code for flags in ([], ["-v"], ["--only=Max"])] == [2, 2, 2]
    assert "defaults; check them with --only or --same" in project.check("-v").err


def test_a_plain_run_parses_no_file_for_its_defaults(project, monkeypatch):
    project.write("a.yaml", RESIZE)
    monkeypatch.setattr(file_check, "parse", pytest.fail)
    assert check("a.yaml").files == 0
