"""Recognizes the ways in which configs name a class. Each way is called a notation.

A notation's function is given each mapping of a file, and yields the calls that it sees there.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..._findings.finding import FullPath
from .tables import (
    TABLES,
    albumentations,
    keras,
    monai,
    onnx,
    openmmlab,
    paddle,
    tensorrt,
    timm,
    transformers,
    yolo,
)
from .tables.row import Row, Table

AS_KEY = r"""["']*\s*[]:=#.)]"""
"""A regular expression for what may follow a key, in any of the text formats."""

_FOREIGN_ARGUMENTS = {
    *("p", "limit", "height", "width", "border_mode", "mask_interpolation"),  # albumentations
    "size",  # torchvision
    "args",  # imgaug
}
"""In an OpenMMLab config, these show that a class is another library's."""


class Node(NamedTuple):
    mapping: dict[str, Any]
    path: FullPath
    above: tuple["Node", ...]
    """The mappings that it is in."""


class Call(NamedTuple):
    """Holds a class that a config names, and the arguments that the config gives it."""

    name: Any
    """The class, with its module if the file gives one. It is empty if the file names none."""
    arguments: Any
    path: FullPath
    """The path of the mapping or list that holds the arguments."""
    named_at: FullPath
    """The path of the class's name, or else of the arguments."""
    is_partial: bool = False
    """Whether the class may get more arguments than these."""


@dataclass(eq=False)
class Notation:
    calls: Callable[[Node], Iterator[Call]]
    words: Sequence[str]
    """Regular expressions that a file in this notation must have."""
    bare: Sequence[Table] = ()
    """The tables whose classes it names without a module."""
    imports: bool = False
    """Whether it names any class by its module."""
    file: str = ""
    """How the name of its files ends."""
    after_name: str = r"\b"
    """A regular expression for what follows a class's name, for the byte search."""
    convert: Callable[[Row], Row] = lambda row: row
    """Adapts a row, if the notation converts a value before the class gets it."""

    def may_be_in(self, file: str, has: Callable[[str], object]) -> bool:
        """Tell whether a file has the right name, and `has` each of the words."""
        return file.lower().endswith(self.file) and all(map(has, self.words))

    @cached_property
    def tables(self) -> list[Table]:
        return [table for table in TABLES if table in self.bare or (self.imports and table.module)]


def _call(node: Node, name_key: str, arguments_key: str | None = None) -> Iterator[Call]:
    """Yield the class at `name_key`. Its arguments are under another key, or else beside it."""
    if name := node.mapping.get(name_key):
        call = Call(name, node.mapping, node.path, (*node.path, name_key))
        if arguments_key:
            arguments = node.mapping.get(arguments_key, {})
            call = call._replace(arguments=arguments, path=(*node.path, arguments_key))
        yield call


def _call_at(arguments: Any, path: FullPath, name: str = "") -> Call:
    """Make a call whose class is not named by a value of its own."""
    return Call(name, arguments, path, path)


def _is_item_of(node: Node, key: str) -> bool:
    return node.path[-2:-1] == (key,)


def _top_list(node: Node, key: str) -> Iterator[tuple[FullPath, Any]]:
    """Yield the items of a list at the top of a document, each after its path."""
    if not node.above and type(items := node.mapping.get(key)) is list:
        yield from (((*node.path, key, index), item) for index, item in enumerate(items))


def _hydra(node: Node) -> Iterator[Call]:
    """Read `{_target_: torch.nn.Upsample, mode: x}`. MONAI's bundles write this too."""
    for call in _call(node, "_target_"):
        yield call._replace(is_partial=any(map(node.mapping.get, ("_args_", "_partial_"))))


def _lightning(node: Node) -> Iterator[Call]:
    """Read `{class_path: torch.nn.Upsample, init_args: {mode: x}}`."""
    for call in _call(node, "class_path", "init_args"):
        # A bare name may be another library's class, and `dict_kwargs` may hold the mode.
        yield call._replace(is_partial="." not in str(call.name) or "dict_kwargs" in node.mapping)


@cache
def _by_annotation(row: Row) -> Row:
    """Convert as Lightning does: a quoted number to a number, and a name to the enum's member."""
    accepts = row.member_names | ({} if row.typed_as_enum else row.accepts)
    return replace(row, accepts=accepts, quoted_numbers=True)


def _keras(node: Node) -> Iterator[Call]:
    """Read `{module: keras.layers, class_name: Conv2D, config: {}}`. Keras 2 gives no module."""
    for call in _call(node, "class_name", "config"):
        if not (module := node.mapping.get("module")):
            yield call
        elif re.fullmatch(str(keras.LAYERS.module), str(module)):
            yield call._replace(name=f"{module}.{call.name}")


def _albumentations(node: Node) -> Iterator[Call]:
    """Read the form that albumentations saves: `{__class_fullname__: Resize, interpolation: 1}`."""
    return _call(node, "__class_fullname__")


def _openmmlab(node: Node) -> Iterator[Call]:
    """Read `dict(type="Resize")` or `dict(type="mmdet.Resize")`, unless another library's."""
    for call in _call(node, "type"):
        is_foreign = not _FOREIGN_ARGUMENTS.isdisjoint(node.mapping) or _is_in_albu(node)
        if not is_foreign and "albu" not in str(node.path).lower():
            yield call._replace(name=re.sub(r"^mm\w+\.", "", str(call.name)))


def _openmmlab_albu(node: Node) -> Iterator[Call]:
    """Read albumentations' steps in OpenMMLab's `dict(type="Albu", transforms=[...])`."""
    return (call for call in _call(node, "type") if _is_in_albu(node))


def _is_in_albu(node: Node) -> bool:
    names = (outer.mapping.get("type") for outer in node.above)
    return any(isinstance(name, str) and re.match(r"(mm\w+\.)?Albu", name) for name in names)


def _step(node: Node) -> Iterator[Call]:
    """Yield the class of `- Resize: {interp: 2}`: an item of a list, whose one key is the class."""
    if len(node.mapping) == 1 and len(node.path) > 1 and isinstance(node.path[-1], int):
        [(name, arguments)] = node.mapping.items()
        yield _call_at(arguments, (*node.path, name), name)


def _paddle(node: Node) -> Iterator[Call]:
    """Read a step of PaddleDetection or PaddleClas."""
    return (call for call in _step(node) if not _is_item_of(node, "Transforms"))


def _paddlex(node: Node) -> Iterator[Call]:
    """Read a step of PaddleX 1 or 2, whose classes have the same names."""
    return (call for call in _step(node) if _is_item_of(node, "Transforms"))


def _paddle_export(node: Node) -> Iterator[Call]:
    """Read `Preprocess: [{type: Resize}]`. Under other keys, that is PaddleSeg's class."""
    if _is_item_of(node, "Preprocess"):
        yield from _call(node, "type")


def _yolo(node: Node) -> Iterator[Call]:
    """Read `head: [[from, repeats, nn.Upsample, [arguments]]]`, and the same under `backbone`."""
    for path, layer in (*_top_list(node, "backbone"), *_top_list(node, "head")):
        match layer:
            case [_, _, str(name), arguments, *_] if name.startswith(("nn.", "torch.nn.")):
                yield Call(name.partition("nn.")[2], arguments, (*path, 3), (*path, 2))


def _transformers(node: Node) -> Iterator[Call]:
    """Read a preprocessor's file, which is one class's arguments or has them under a key."""
    if not node.above or (len(node.path) == 2 and node.path[1] in transformers.NESTED):
        yield _call_at(node.mapping, node.path)


def _timm(node: Node) -> Iterator[Call]:
    """Read `{architecture: resnet18, pretrained_cfg: {}}`."""
    if "architecture" in node.mapping:
        yield _call_at(node.mapping.get("pretrained_cfg"), (*node.path, "pretrained_cfg"))


def _onnx(node: Node) -> Iterator[Call]:
    """Read a node of the standard domain."""
    if not node.mapping.get("domain"):
        yield from _call(node, "op_type")


def _tensorrt(node: Node) -> Iterator[Call]:
    """Read the engine inspector's `{Layers: [{ParameterType: Scale}]}`."""
    for path, layer in _top_list(node, "Layers"):
        if type(layer) is dict:
            is_scale = "Scale" in (layer.get("ParameterType"), layer.get("LayerType"))
            yield _call_at(layer, path, "Scale" if is_scale else "")


NOTATIONS = (
    Notation(_hydra, ["_target_"], [monai.TRANSFORMS], imports=True),
    Notation(_lightning, ["class_path"], [monai.TRANSFORMS], imports=True, convert=_by_annotation),
    Notation(_keras, ["class_name"], [keras.LAYERS], imports=True),
    Notation(_albumentations, ["__class_fullname__"], [albumentations.TRANSFORMS], imports=True),
    Notation(_openmmlab_albu, ["Albu"], [albumentations.TRANSFORMS], file=".py"),
    Notation(_openmmlab, ["type"], [openmmlab.REGISTRY], file=".py"),
    Notation(_paddle, [], [paddle.DETECTION, paddle.CLAS], after_name=AS_KEY),
    Notation(_paddlex, ["Transforms"], [paddle.X], after_name=AS_KEY),
    Notation(_paddle_export, ["Preprocess"], [paddle.EXPORTED]),
    Notation(_yolo, [r"nn\.Upsample", "backbone|head"], [yolo.LAYERS]),
    Notation(_transformers, [], [transformers.PROCESSORS], file="processor_config.json"),
    Notation(_timm, ["pretrained_cfg", "architecture"], [timm.MODELS]),
    Notation(_onnx, [], [onnx.OPERATORS], file=".onnx"),
    Notation(_tensorrt, ["Layers"], [tensorrt.LAYERS]),
)
