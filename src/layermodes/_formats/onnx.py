"""Parses ONNX models with the `onnx` package. The document has the nodes, but no tensors.

A node is its attributes, beside `name`, `op_type`, `domain` and `opset`.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from .._findings.display import show
from .._findings.finding import FullPath
from .documents import COMPUTED
from .parsed_file import NO_MEMORY, ParsedFile, cannot_read


class OnnxFile(ParsedFile):
    def __init__(self, data: bytes) -> None:
        super().__init__("")
        model = _parse(data)
        opsets = _opsets(model)
        functions = [
            {
                "name": _text(function.name),
                "node": _nodes(function.node, opsets | _opsets(function)),
            }
            for function in model.functions
        ]
        self.documents = [{"graph": _graph(model.graph, opsets), "functions": functions}]

    def subject(self, path: FullPath) -> str | None:
        data: Any = self.documents
        node = None
        for segment in path:
            data = data[segment]
            if isinstance(data, dict) and "op_type" in data:
                node = data
        if node is None:
            return None
        if node["name"] or not node["output"]:
            return f"node {show(node['name'])}"
        return f"the node that gives {show(node['output'][0])}"


def _parse(data: bytes) -> Any:
    try:
        import onnx
        from google.protobuf.message import DecodeError
    except ImportError:
        raise cannot_read("ONNX needs the onnx package", "install layermodes[onnx]") from None
    broken = cannot_read("it is cut short, or is not an ONNX model")
    try:
        model = onnx.load_model_from_string(data)  # From bytes, it cannot open external data.
    except (DecodeError, UnicodeError) as error:
        raise (cannot_read(NO_MEMORY) if "alloc" in str(error) else broken) from None
    # A cut between two fields leaves a valid message. Since IR 3, the opsets follow the graph.
    if not model.HasField("graph") or (model.ir_version >= 3 and not model.opset_import):
        raise broken
    return model


def _opsets(proto: Any) -> dict[str, int]:
    return {_domain(opset.domain): opset.version for opset in proto.opset_import}


def _graph(graph: Any, opsets: Mapping[str, int]) -> dict[str, object]:
    return {"node": _nodes(graph.node, opsets)}


def _nodes(nodes: Iterable[Any], opsets: Mapping[str, int]) -> list[object]:
    found: list[object] = []
    for node in nodes:
        op_type, domain = _text(node.op_type), _domain(node.domain)
        opset = opsets.get(domain, 1)
        own = {
            "name": _text(node.name),
            "op_type": op_type,
            "domain": domain,
            "opset": opset,
            "output": list(map(_text, node.output)),
        }
        given = {_text(attribute.name): _value(attribute, opsets) for attribute in node.attribute}
        found.append(_defaults(op_type, opset, domain) | given | own)
    return found


def _value(attribute: Any, opsets: Mapping[str, int]) -> object:
    if attribute.ref_attr_name:  # In a function, whose caller gives the value.
        return COMPUTED
    if attribute.HasField("g"):
        return _graph(attribute.g, opsets)
    if attribute.HasField("s") or attribute.type == attribute.STRING:
        return _text(attribute.s)
    if attribute.HasField("i") or attribute.type == attribute.INT:
        return attribute.i
    if attribute.HasField("f") or attribute.type == attribute.FLOAT:
        return attribute.f
    graphs = [_graph(graph, opsets) for graph in attribute.graphs]
    return [*graphs, *map(_text, attribute.strings), *attribute.ints]


@cache
def _defaults(op_type: str, opset: int, domain: str) -> dict[str, object]:
    from onnx import defs

    try:
        attributes = defs.get_schema(op_type, opset, domain).attributes
    except (defs.SchemaError, TypeError):  # The latter is for an opset that no int holds.
        return {}
    defaults = {name: attribute.default_value for name, attribute in sorted(attributes.items())}
    return {name: _value(default, {}) for name, default in defaults.items() if default.type}


def _domain(name: str | bytes) -> str:
    return "" if name == "ai.onnx" else _text(name)


def _text(value: str | bytes) -> str:
    """Decode a name. protobuf gives bytes for one that is not UTF-8."""
    return value if isinstance(value, str) else value.decode(errors="replace")
