"""Which layer each of a PyTorch module's inputs reaches first."""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from .intake import LAYERS, REARRANGING, Intake, node_name

# TorchScript tells no shapes, so these are the steps that are known to leave an input's alone.
_IN_PLACE = {"add", "sub", "mul", "div", "to", "contiguous", "dropout", "batch_norm", "clamp"}


def _intake(layer: str, weight: Any, *, intact: bool = True, groups: int = 1) -> Intake:
    """`intact` says that the input came to the layer with the axes that it was given."""
    like = weight if getattr(weight, "is_floating_point", bool)() else None
    if layer.startswith("embedding") or like is None:
        return Intake(like, indices=layer.startswith("embedding"))
    width = weight.shape[1] * groups
    if layer == "linear":
        return Intake(like, features=width if intact else None)
    return Intake(like, width if intact else None, width, dimensions=weight.ndim - 2)


def watching(inputs: Sequence[Any], found: dict[int, Intake]) -> Any:
    """A context that fills `found`, by the input's place. A layer that then fails still counts."""
    torch = sys.modules["torch"]
    # Each tensor is kept, so that its id is not used again.
    owners = {
        id(one): (one, place, True) for place, one in enumerate(inputs) if torch.is_tensor(one)
    }

    class Follow(torch.overrides.TorchFunctionMode):  # type: ignore[misc,name-defined]
        def __torch_function__(
            self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
        ) -> Any:
            name, options = getattr(function, "__name__", "").strip("_"), kwargs or {}
            if not args or id(args[0]) not in owners:
                return function(*args, **options)
            source, place, intact = owners[id(args[0])]
            if name in LAYERS:
                weight = args[1] if len(args) > 1 else options.get("weight")
                groups = args[6] if name.startswith("conv") and len(args) == 7 else 1
                found.setdefault(place, _intake(name, weight, intact=intact, groups=groups))
                return function(*args, **options)
            made = function(*args, **options)
            # A module that turns floats into whole numbers, or back, needs no help with that.
            if torch.is_tensor(made) and made.is_floating_point() == source.is_floating_point():
                same = intact and made.shape == source.shape and name not in REARRANGING
                owners.setdefault(id(made), (made, place, same))
            return made

    return Follow()


def in_graph(module: Any, argument: str, key: Any = None) -> Intake | None:
    """The same for TorchScript, which hides its calls. `key` picks an entry of a dict."""
    graph = module.inlined_graph
    names = [one.name for one in module.forward.schema.arguments]
    values = deque([list(graph.inputs())[names.index(argument)]])
    while values:
        for use in values.popleft().uses():
            node, name = use.user, node_name(use.user)
            if name.startswith("embedding"):
                return _intake(name, None)
            if name in LAYERS and not use.offset:
                return _intake(name, _value(node.inputsAt(1), module))
            entry = name == "getitem" and key is not None and node.inputsAt(1).toIValue() == key
            if not use.offset and (name in _IN_PLACE or entry):
                values.append(node.outputsAt(0))
    return None


def _value(value: Any, module: Any) -> Any:
    path = []
    while value.node().kind() == "prim::GetAttr":
        path.append(value.node().s("name"))
        value = value.node().input()
    return reduce(getattr, reversed(path), module) if path else value.toIValue()
