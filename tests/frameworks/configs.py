"""A trial's config as the bytes of a file. The recorder and the tests both make them here."""

import json

import onnx

SLOT = "<value>"
"""Where a trial's config holds the value on trial."""


def filled(config, value):
    if isinstance(config, dict):
        return {key: filled(item, value) for key, item in config.items()}
    if isinstance(config, list):
        return [filled(item, value) for item in config]
    return value if config == SLOT else config


def as_file(name, config):
    if name.endswith(".onnx"):
        return graph(**config).SerializeToString()
    if name.endswith(".py"):
        return "".join(f"{key} = {value!r}\n" for key, value in config.items()).encode()
    return json.dumps(config).encode()  # This is YAML too.


def graph(op, opset, inputs, attributes):
    """One node. An empty input is left out, and `batch` alone holds integers."""
    helper, kinds = onnx.helper, onnx.TensorProto
    tensors = [
        helper.make_tensor_value_info(name, kinds.INT64 if name == "batch" else kinds.FLOAT, None)
        for name in [*filter(None, inputs), "y"]
    ]
    node = helper.make_node(op, inputs, ["y"], **attributes)
    body = helper.make_graph([node], "trial", tensors[:-1], tensors[-1:])
    return helper.make_model(body, opset_imports=[helper.make_opsetid("", opset)], ir_version=9)
