"""What a PyTorch module takes, as far as its first layer or its compiled graph tells."""

import itertools
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from .flow import SQUASHES

# Past one of these, a layer no longer tells the shape of the input.
REARRANGING = {"unsqueeze", "permute", "transpose"}
LAYERS = {"conv1d", "conv2d", "conv3d", "convolution", "linear", "embedding", "embedding_bag"}


@dataclass(frozen=True)
class Intake:
    like: Any = None
    """A tensor with the module's device and type of floats."""
    channels: int | None = None
    """Those of the first layer, if it is a convolution."""
    bands: int | None = None
    """Those of the first convolution, wherever it is."""
    features: int | None = None
    indices: bool = False
    """Whether whole numbers are looked up in an embedding."""
    shape: tuple[int | None, ...] | None = None
    dtype: Any = None
    batch: tuple[int, int] = (1, sys.maxsize)
    """The fewest and the most inputs in one call."""
    dimensions: int | None = None
    """The number of axes along which the first convolution slides."""
    rearranges: bool = False
    """Whether it puts the axes in the order of its layers by itself."""


def intake(module: Any) -> Intake:
    torch = sys.modules["torch"]
    tensors = itertools.chain(module.parameters(), module.buffers())
    like = next((tensor for tensor in tensors if tensor.is_floating_point()), None)
    reader = reader_of(module)
    if hasattr(reader, "range_constraints"):
        node = next(node for node in reader.graph.nodes if node.op == "placeholder")
        return exported(reader, node.meta["val"], like)
    first = next((part for part in module.modules() if list(part.parameters(False))), None)
    if isinstance(reader, torch.jit.ScriptModule) and not (
        hasattr(first, "in_channels") or hasattr(first, "in_features")
    ):
        return _traced(reader, like)
    convolution = next(filter(_convolves, module.modules()), None)
    return Intake(
        like,
        getattr(first, "in_channels", None),
        getattr(convolution, "in_channels", None),
        getattr(first, "in_features", None),
        isinstance(first, torch.nn.Embedding | torch.nn.EmbeddingBag),
        dimensions=None if convolution is None else int(np.size(convolution.kernel_size)),
    )


def reader_of(module: Any) -> Any:
    """The part that gets the input. A Sequential often only adds a softmax to it."""
    nn = sys.modules["torch"].nn
    while type(module) in (nn.Sequential, nn.DataParallel) and list(module.children()):
        module = next(module.children())
    return module


def _convolves(part: Any) -> bool:
    return hasattr(part, "in_channels") and hasattr(part, "kernel_size")


def exported(module: Any, example: Any, like: Any) -> Intake:
    """What a program declares for one of its inputs."""
    count, *lengths = example.shape
    if isinstance(count, int):
        batch = count, count
    else:
        bounds = module.range_constraints[count.node.expr]
        batch = max(1, int(bounds.lower)), int(min(bounds.upper, sys.maxsize))
    shape = tuple(length if isinstance(length, int) else None for length in lengths)
    return Intake(like, shape=shape, dtype=example.dtype, batch=batch)


def _traced(module: Any, like: Any) -> Intake:
    """A traced module has lost its layers' settings, and a frozen one its layers too."""
    graph = module.inlined_graph
    constants = [node.output().toIValue() for node in graph.findAllNodes("prim::Constant")]
    floats = [one for one in constants if hasattr(one, "ndim") and one.is_floating_point()]
    like = like if like is not None else next((one for one in floats if one.ndim), None)
    node = next((one for one in graph.nodes() if node_name(one) in LAYERS | REARRANGING), None)
    if node is None or node_name(node) in REARRANGING:
        return Intake(like)
    if node_name(node).startswith("embedding"):
        return Intake(like, indices=True)
    weight = node.inputsAt(1).toIValue()
    if weight is None:
        weight = next((one for one in module.parameters() if one.ndim > 1), None)
    width = None if weight is None else weight.shape[1]
    if node_name(node) == "linear":
        return Intake(like, features=width)
    return Intake(like, width, width, dimensions=None if weight is None else weight.ndim - 2)


def scripted_ending(module: Any) -> str | None:
    """The last function of a TorchScript module, if that tells how to read its output."""
    if not isinstance(module, sys.modules["torch"].jit.ScriptModule):
        return None
    graph = module.inlined_graph
    name = node_name(next(graph.outputs()).node())
    return name if name == "linear" else SQUASHES.get(name)


def node_name(node: Any) -> str:
    return str(node.kind()).removeprefix("aten::").strip("_")
