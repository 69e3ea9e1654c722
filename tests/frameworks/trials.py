"""Small configs, and how each framework's own loader builds and runs them.

Each function gives one family's trials. It imports its framework, so that one family can be
recorded without the others.
"""

import json
import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from pydoc import locate
from typing import Any, NamedTuple
from unittest.mock import MagicMock

import numpy
from configs import SLOT, as_file, element_type

from layermodes import InterpolateModeDescription, MLCPoolingType, MPSGraphPaddingStyle

os.environ |= {"KERAS_BACKEND": "torch", "NO_ALBUMENTATIONS_UPDATE": "1", "HF_HUB_OFFLINE": "1"}
os.environ["YOLO_OFFLINE"] = "true"

LOW, HIGH = 64, 192
"""The only two shades of the pictures, so that any other is the work of an interpolation."""


class Trial(NamedTuple):
    name: str
    file: str
    config: Any
    run: Callable[[Any, Any], Any]
    """Takes the config with a value in its slot, and one of `uses`."""
    uses: Sequence[Any] = (None,)
    type: Any = InterpolateModeDescription
    is_random: bool = False
    fill: Sequence[int] = ()


def picture(*shape):
    return numpy.random.RandomState(1).choice([LOW, HIGH], shape).astype("uint8")


def tensor(*shape):
    import torch

    return torch.tensor(picture(*shape)).float()


def pillow_image():
    from PIL import Image

    return Image.fromarray(picture(9, 9, 3))


@cache
def import_torchvision():
    """PyPI's torchvision imports beside a CPU build of torch only if two operators are declared."""
    import torch

    if not torch.version.cuda:
        for name in ("nms", "qnms"):
            torch.library.define(f"torchvision::{name}", "(Tensor a, Tensor b, float c) -> Tensor")
    import torchvision  # noqa: F401


def by_hydra(config):
    from hydra.utils import instantiate

    return instantiate(config["it"], _convert_="all")


def by_lightning(config):
    """LightningCLI reads its config with jsonargparse."""
    from jsonargparse import ArgumentParser

    parser = ArgumentParser(exit_on_error=False)
    parser.add_subclass_arguments(locate(config["it"]["class_path"]), "it", fail_untyped=False)
    return parser.instantiate(parser.parse_string(json.dumps(config))).it


def in_both_notations(target, arguments, use, **trial):
    for build, config in (
        (by_hydra, {"_target_": target, **arguments}),
        (by_lightning, {"class_path": target, "init_args": arguments}),
    ):

        def run(config, given, build=build):
            return use(build(config), given)

        yield Trial(target.rpartition(".")[2], "config.yaml", {"it": config}, run, **trial)


def torch_trials():
    def call(module, rank):
        return module(tensor(1, 1, *[9] * rank)).detach()

    upsample = {"scale_factor": 1.7, "mode": SLOT}
    yield from in_both_notations("torch.nn.Upsample", upsample, call, uses=[2, 1, 3])
    conv = {"in_channels": 1, "out_channels": 1, "kernel_size": 3, "padding": SLOT}
    for rank in (1, 2, 3):
        target = f"torch.nn.Conv{rank}d"
        yield from in_both_notations(target, conv, call, uses=[rank], type=MPSGraphPaddingStyle)


def torchvision_trials():
    def call(transform, image):
        # The augmenters choose among many operations, and only some of them resample.
        times = 40 if "Aug" in type(transform).__name__ else 1
        return [numpy.array(transform(image)) for _ in range(times)]

    import_torchvision()
    images = [pillow_image(), tensor(3, 9, 9).byte()]
    classes = {
        "Resize": {"size": 16},
        "RandomResizedCrop": {"size": 16},
        "RandomRotation": {"degrees": [20, 30]},
        "RandomAffine": {"degrees": [20, 30]},
        "RandomPerspective": {"p": 1.0},
        "ElasticTransform": {"alpha": 50.0, "sigma": 2.0},
        **{name: {} for name in ("RandAugment", "AutoAugment", "TrivialAugmentWide", "AugMix")},
        "RandomResize": {"min_size": 16, "max_size": 20},
        "RandomShortestSize": {"min_size": 16},
        "ScaleJitter": {"target_size": [16, 16], "scale_range": [1.0, 1.5]},
    }
    for module, (name, arguments) in product(["transforms", "transforms.v2"], classes.items()):
        if not locate(f"torchvision.{module}.{name}"):
            continue
        yield from in_both_notations(
            f"torchvision.{module}.{name}",
            arguments | {"interpolation": SLOT},
            call,
            uses=images,
            is_random="Aug" in name,
        )


def albumentations_trials():
    import albumentations

    classes = {
        "Resize": {"height": 16, "width": 16},
        "LongestMaxSize": {"max_size": 16},
        "SmallestMaxSize": {"max_size": 16},
        "RandomResizedCrop": {"size": [16, 16]},
        "Rotate": {"limit": [25, 25], "p": 1.0},
        "Affine": {"rotate": [25, 25], "p": 1.0},
        "RandomScale": {"scale_limit": [0.7, 0.7], "p": 1.0},
        "RandomSizedCrop": {"min_max_height": [7, 8], "size": [16, 16]},
        "SafeRotate": {"limit": [25, 25], "p": 1.0},
        "ShiftScaleRotate": {"rotate_limit": [25, 25], "p": 1.0},
        "Perspective": {"scale": [0.1, 0.2], "p": 1.0},
        "ElasticTransform": {"alpha": 30, "sigma": 3, "p": 1.0},
        "GridDistortion": {"num_steps": 3, "p": 1.0},
        "OpticalDistortion": {"distort_limit": [0.3, 0.3], "p": 1.0},
    }

    def call(transform, part):
        transform.set_random_seed(0)
        return transform(image=picture(9, 9, 3), mask=picture(9, 9))[part]

    keys = {"interpolation": "image", "mask_interpolation": "mask"}
    for (name, arguments), (key, part) in product(classes.items(), keys.items()):
        target = f"albumentations.{name}"
        yield from in_both_notations(target, arguments | {key: SLOT}, call, uses=[part])

    def saved(config, _):
        return call(albumentations.from_dict(config), "image")

    step = {"__class_fullname__": "Resize", **classes["Resize"], "p": 1.0, "interpolation": SLOT}
    yield Trial("Resize", "saved.json", {"transform": step}, saved)


def monai_trials():
    import torch
    from monai.bundle import ConfigParser
    from monai.data import MetaTensor
    from monai.transforms.utils import resolves_modes

    def run(config, rank):
        resolves_modes.cache_clear()  # It would take 1.0 for 1.
        if steps := config["it"].get("distort_steps"):  # It needs one row for each axis.
            config = {"it": config["it"] | {"distort_steps": steps[:rank]}}
        transform = ConfigParser(config).get_parsed_content("it", fail_untyped=False)
        if hasattr(transform, "set_random_state"):
            transform.set_random_state(0)
        image = MetaTensor(tensor(1, *[9] * rank))
        other = MetaTensor(
            tensor(1, *[12] * rank), affine=torch.diag(torch.tensor([0.7] * 3 + [1]))
        )
        if "keys" in config["it"]:
            data = {"image": image, "other": other, "dst_affine": other.affine}
            return transform(data)["image"]
        second = {"ResampleToMatch": [other], "SpatialResample": [other.affine]}
        result = transform(image, *second.get(type(transform).__name__, []))
        return result[0] if isinstance(result, tuple) else result

    classes = {
        "Resize": {"spatial_size": 16, "size_mode": "longest"},
        "Zoom": {"zoom": 1.3},
        "RandZoom": {"prob": 1.0, "min_zoom": 1.2, "max_zoom": 1.4},
        "Rotate": {"angle": 0.3},
        "RandRotate": {"prob": 1.0, "range_x": 0.5},
        "Spacing": {"pixdim": [0.7, 0.7, 0.7]},
        "Affine": {"rotate_params": 0.3},
        "RandAffine": {"prob": 1.0, "rotate_range": 0.5},
        "ResampleToMatch": {},
        "Rand3DElastic": {"prob": 1.0, "sigma_range": [1, 2], "magnitude_range": [5, 9]},
        "Rand2DElastic": {"prob": 1.0, "spacing": [3, 3], "magnitude_range": [0.3, 0.6]},
        "RandGridDistortion": {"prob": 1.0, "num_cells": 3, "distort_limit": 0.3},
        "GridDistortion": {"num_cells": 2, "distort_steps": [[1.3, 0.8, 1.0]] * 3},
        "SpatialResample": {},
    }
    for (name, arguments), suffix in product(classes.items(), ["", "d", "D", "Dict"]):
        config = {"_target_": f"monai.transforms.{name}{suffix}", **arguments, "mode": SLOT}
        if suffix:
            config |= {"keys": ["image"]} | ({"key_dst": "other"} if "Match" in name else {})
        ranks = [2, 3] if name == "SpatialResample" else [2, 1, 3]  # It leaves a line as it is.
        yield Trial(name + suffix, "train.json", {"it": config}, run, uses=ranks)


def transformers_trials():
    import_torchvision()
    import transformers

    def run(config, backend):
        processor = getattr(transformers, config["image_processor_type"] + backend).from_dict(
            config
        )
        return processor(pillow_image())["pixel_values"][0]

    config = {
        "image_processor_type": "ViTImageProcessor",
        "size": {"height": 16, "width": 16},
        "do_rescale": False,
        "do_normalize": False,
        "resample": SLOT,
    }
    yield Trial("", "preprocessor_config.json", config, run, uses=["", "Pil"])


def timm_trials():
    import_torchvision()
    from timm.data import create_transform, resolve_data_config

    def run(config, is_training):
        settings = resolve_data_config({}, pretrained_cfg=config["pretrained_cfg"])
        transform = create_transform(**settings, is_training=is_training, color_jitter=None)
        return transform(pillow_image()) * 255

    settings = {"input_size": [3, 16, 16], "mean": [0] * 3, "std": [1] * 3, "interpolation": SLOT}
    config = {"architecture": "resnet18", "pretrained_cfg": settings}
    yield Trial("", "config.json", config, run, uses=[False, True])


def yolo_trials():
    import_torchvision()
    from ultralytics.nn.tasks import parse_model

    def run(config, _):
        return parse_model(config, ch=3, verbose=False)[0](tensor(1, 3, 9, 9))

    config = {"nc": 1, "backbone": [], "head": [[-1, 1, "nn.Upsample", ["None", 1.7, SLOT]]]}
    yield Trial("Upsample", "yolo.yaml", config, run)


def keras_trials():
    import keras

    def run(config, rank):
        keras.utils.set_random_seed(0)
        shape = (*[2] * ("LSTM" in config["class_name"]), *[9] * rank, 3)
        start = {
            "module": "keras.layers",
            "class_name": "InputLayer",
            "config": {"batch_shape": (None, *shape)},
        }
        whole = {
            "module": "keras",
            "class_name": "Sequential",
            "config": {"layers": [start, config]},
        }
        whole["build_config"] = {"input_shape": (None, *shape)}
        model = keras.models.model_from_json(json.dumps(whole))
        return model(tensor(1, *shape), training=True).detach()

    def trial(name, arguments, **more):
        rank = next((int(char) for char in name if char.isdigit()), 2)
        config = {"module": "keras.layers", "class_name": name, "config": arguments}
        return Trial(name, "model.json", config, run, [rank], **more)

    layers = {
        "Conv{}D": {"filters": 1, "kernel_size": 3},
        "Conv{}DTranspose": {"filters": 1, "kernel_size": 3},
        "SeparableConv{}D": {"filters": 1, "kernel_size": 3},
        "DepthwiseConv{}D": {"kernel_size": 3},
        "MaxPooling{}D": {"pool_size": 3, "strides": 1},
        "AveragePooling{}D": {"pool_size": 3, "strides": 1},
        "MaxPool{}D": {"pool_size": 3, "strides": 1},
        "AvgPool{}D": {"pool_size": 3, "strides": 1},
        "ConvLSTM{}D": {"filters": 1, "kernel_size": 3},
    }
    for (pattern, arguments), rank in product(layers.items(), [1, 2, 3]):
        if hasattr(keras.layers, name := pattern.format(rank)):
            yield trial(name, arguments | {"padding": SLOT}, type=MPSGraphPaddingStyle)
    for name, arguments in {
        "UpSampling2D": {},
        "Resizing": {"height": 16, "width": 16},
        "RandomRotation": {"factor": [0.1, 0.1]},
        "RandomZoom": {"height_factor": [0.3, 0.3]},
        "RandomTranslation": {"height_factor": [0.13, 0.13], "width_factor": [0.13, 0.13]},
        "RandomShear": {"x_factor": [0.2, 0.3], "y_factor": [0.2, 0.3]},
    }.items():
        yield trial(name, arguments | {"interpolation": SLOT})


def paddle_trials():
    # ppdet imports imgaug, which fails under numpy 2. No trial uses it.
    for module in ("", ".augmenters", ".augmentables.lines", ".augmentables.segmaps"):
        sys.modules[f"imgaug{module}"] = MagicMock()
    from ppcls.data import create_operators
    from ppdet.data.reader import Compose

    def detect(config, is_batch):
        sample = {"image": picture(9, 9, 3)}
        [operator] = Compose(config["transforms"]).transforms_cls
        return (operator([sample])[0] if is_batch else operator(sample))["image"]

    for name, arguments in {
        "Resize": {"target_size": [16, 16]},
        "RandomResize": {"target_size": [[16, 16]]},
        "BatchRandomResize": {"target_size": [16]},
    }.items():
        config = {"transforms": [{name: arguments | {"keep_ratio": False, "interp": SLOT}}]}
        yield Trial(name, "reader.yml", config, detect, ["Batch" in name])

    def classify(config, _):
        return create_operators(config["transform_ops"])[0](picture(9, 9, 3))

    for name, backend in product(["ResizeImage", "RandCropImage"], [{}, {"backend": "PIL"}]):
        config = {"transform_ops": [{name: {"size": 16, "interpolation": SLOT, **backend}}]}
        yield Trial(name, "train.yaml", config, classify)

    def augment(config, _):
        [operator] = create_operators(config["transform_ops"])
        return [operator(picture(9, 9, 3)) for _ in range(40)]

    step = {"TimmAutoAugment": {"prob": 1.0, "img_size": 9, "interpolation": SLOT}}
    yield Trial("TimmAutoAugment", "train.yaml", {"transform_ops": [step]}, augment, is_random=True)


def openmmlab_trials():
    import_torchvision()
    import mmpretrain.datasets  # noqa: F401  (It fills the registry.)
    from mmpretrain.registry import TRANSFORMS

    def run(config, _):
        image = picture(9, 9, 3)
        return TRANSFORMS.build(config["pipeline"][0])({"img": image, "img_shape": (9, 9)})["img"]

    resizes = {
        "Resize": {"scale": 16},
        "RandomResize": {"scale": [[16, 16], [17, 17]]},
        "ResizeEdge": {"scale": 16},
        "RandomResizedCrop": {"scale": 16},
        "EfficientNetRandomCrop": {"scale": 16, "crop_padding": 2},
        "EfficientNetCenterCrop": {"crop_size": 16, "crop_padding": 2},
    }
    warps = {
        "Rotate": {"angle": 25.0},
        "Shear": {"magnitude": 0.3},
        "Translate": {"magnitude": 0.13},
    }
    steps = [
        {"type": name, **arguments, **backend}
        for (name, arguments), backend in product(resizes.items(), [{}, {"backend": "pillow"}])
    ]
    steps += [{"type": name, **arguments, "prob": 1.0} for name, arguments in warps.items()]
    for step in steps:
        config = {"pipeline": [step | {"interpolation": SLOT}]}

        def with_tuples(config, use):
            [step] = config["pipeline"]
            if step["type"] == "RandomResize":  # It insists on them, and JSON has none.
                step["scale"] = list(map(tuple, step["scale"]))
            return run(config, use)

        yield Trial(step["type"], "config.py", config, with_tuples, fill=[128])


def onnx_trials():
    import onnxruntime

    onnxruntime.set_default_logger_severity(4)
    grid = numpy.random.RandomState(2).uniform(-0.9, 0.9, (1, 16, 16, 2))
    feeds = {"x": picture(1, 1, 9, 9), "scales": [1, 1, 1.7, 1.7], "grid": grid}
    feeds |= {"w": picture(1, 1, 2, 2), "rois": [[0, 0, 8, 8]], "batch": [0]}
    feeds |= {"x_byte": feeds["x"], "w_byte": [[[[1, 2], [3, 4]]]], "zero_byte": 0, "one": 1}

    def run(config, _):
        session = onnxruntime.InferenceSession(as_file("model.onnx", config))
        inputs = {
            name: numpy.array(feeds[name], element_type(name))
            for name in filter(None, config["inputs"])
        }
        return session.run(None, inputs)[0]

    def trial(op, opset, inputs, attributes, **more):
        config = {"op": op, "opset": opset, "inputs": inputs, "attributes": attributes}
        return Trial(op, "model.onnx", config, run, **more)

    mode, padding = {"mode": SLOT}, {"kernel_shape": [2, 2], "auto_pad": SLOT}
    yield trial("Upsample", 9, ["x", "scales"], mode)
    yield trial("Resize", 19, ["x", "", "scales"], mode)
    for opset in (16, 20):
        yield trial("GridSample", opset, ["x", "grid"], mode)
    yield trial("RoiAlign", 16, ["x", "rois", "batch"], mode, type=MLCPoolingType)
    for op in ("Conv", "ConvTranspose", "MaxPool", "AveragePool", "LpPool"):
        inputs = ["x", "w"] if "Conv" in op else ["x"]
        yield trial(op, 19, inputs, padding, type=MPSGraphPaddingStyle)
    scale = ["one", "zero_byte"]
    for op, inputs in {
        "ConvInteger": ["x_byte", "w_byte"],
        "QLinearConv": ["x_byte", *scale, "w_byte", *scale, *scale],
    }.items():
        yield trial(op, 19, inputs, padding, type=MPSGraphPaddingStyle)


def coreml_trials():
    """There is no family of this name. These hold the dialect to the builders."""
    from coremltools import target
    from coremltools.converters.mil import Builder

    def run(config, operation):
        @Builder.program([Builder.TensorSpec((1, 1, 9, 9))], opset_version=target.iOS17)
        def program(x):
            rank = {"resized_dims": numpy.uint32(2)} if operation == "resize" else {}
            return getattr(Builder, operation)(x=x, **config, **rank)

        # Only macOS can run a program, so the output is just its shape.
        shape = program.functions["main"].outputs[0].shape
        return numpy.zeros([size if isinstance(size, int) else 1 for size in shape])

    conv = {"weight": [[[[1.0] * 2] * 2]], "pad_type": SLOT}
    yield Trial("conv", "", conv, run, ["conv"], MPSGraphPaddingStyle)
    resize = {"shape": [16, 16], "interpolation_mode": SLOT}
    yield Trial("resize", "", resize, run, ["resize"], is_random=True)


TRIALS = {
    name.removesuffix("_trials"): trials
    for name, trials in list(globals().items())
    if name.endswith("_trials")
}
