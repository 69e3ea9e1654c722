"""A trial's config as the bytes of a file. The recorder and the tests both make them here."""

import json

SLOT = "<value>"
"""Where a trial's config holds the value on trial."""

LEFT_OUT = "<left out>"
"""The value that takes the slot's key or item out, so that the class uses its default."""


def filled(config, value):
    def stays(item):
        return value != LEFT_OUT or item != SLOT

    if isinstance(config, dict):
        return {key: filled(item, value) for key, item in config.items() if stays(item)}
    if isinstance(config, list):
        return [filled(item, value) for item in config if stays(item)]
    return value if config == SLOT else config


def as_file(name, config):
    if name.endswith(".onnx"):
        return graph(**config).SerializeToString()
    if name.endswith(".py"):
        return "".join(f"{key} = {value!r}\n" for key, value in config.items()).encode()
    return json.dumps(config).encode()  # This is YAML too.


def element_type(input):
    return "int64" if input == "batch" else "uint8" if input.endswith("_byte") else "float32"


def graph(op, opset, inputs, attributes):
    """Make a model of one node. An input with an empty name is left out."""
    import numpy
    from onnx import helper

    def tensor(name):
        kind = helper.np_dtype_to_tensor_dtype(numpy.dtype(element_type(name)))
        return helper.make_tensor_value_info(name, kind, None)

    node = helper.make_node(op, inputs, ["y"], **attributes)
    tensors = list(map(tensor, dict.fromkeys(filter(None, inputs))))
    body = helper.make_graph([node], "trial", tensors, [helper.make_empty_tensor_value_info("y")])
    return helper.make_model(body, opset_imports=[helper.make_opsetid("", opset)], ir_version=9)
