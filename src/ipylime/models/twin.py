"""A stand-in for a PyTorch module, so that the user's own never changes mode."""

import copy
import sys
from collections import OrderedDict
from contextlib import suppress
from functools import partial
from types import CellType, FunctionType, MethodType
from typing import Any

# Running statistics are this small, and are what a forward pass may write to.
_SMALL = 2**16
# How far to look through containers and closures for a part of the module.
_DEPTH = 5
# Compiled code belongs to the original, and an exported module's own `train` only raises.
_LEFT_OUT = ("_compiled_call_impl", "train", "eval")


def twin(module: Any) -> Any:
    """The same structure around the same weights, in evaluation mode.

    A cell may be training the module on another thread, or may have changed it since the last
    batch, so a twin serves for one batch.
    """
    made = _Twins(module).of(module)
    if any(getattr(part, "training", False) for part in made.modules()):
        made.eval()
    return made


class _Twins:
    def __init__(self, module: Any) -> None:
        self._torch = sys.modules["torch"]
        self._parts = {id(part): part for part in module.modules()}
        self._made: dict[int, Any] = {}

    def of(self, part: Any) -> Any:
        if id(part) in self._made:
            return self._made[id(part)]
        if isinstance(part, self._torch.jit.ScriptModule):
            return self._made.setdefault(id(part), _scripted(part))
        if "_orig_mod" in part._modules:
            return self.of(part._orig_mod)
        made = self._made[id(part)] = object.__new__(type(part))
        own = {
            name: self._moved(value, _DEPTH)
            for name, value in vars(part).copy().items()
            if name not in _LEFT_OUT
        }
        if type(part).train is not self._torch.nn.Module.train:
            # Such a part may merge its weights in place, as LoRA's do, or fill a cache.
            own |= {name: value.copy() for name, value in own.items() if type(value) is dict}
            own["_parameters"] = copy.deepcopy(own["_parameters"])
        own["_parameters"] = copy.copy(own["_parameters"])
        own["_buffers"] = {name: _private(one) for name, one in list(own["_buffers"].items())}
        vars(made).update(own)
        return made

    def _moved(self, value: Any, depth: int) -> Any:
        """The value with twins in place of the parts that it holds. Itself, if it holds none."""
        if id(value) in self._parts:
            return self.of(value)
        kind = type(value)
        if not depth or kind not in _HOLDERS or not value:
            return value
        contents, rebuilt = _HOLDERS[kind]
        old = contents(value)
        new = [self._moved(one, depth - 1) for one in old]
        same = all(before is after for before, after in zip(old, new, strict=True))
        return value if same else rebuilt(value, new)


def _enclosed(function: FunctionType) -> list[Any]:
    # A cell is empty until its variable is assigned.
    with suppress(ValueError):
        return [cell.cell_contents for cell in function.__closure__ or ()]
    return []


def _enclosing(function: FunctionType, values: list[Any]) -> FunctionType:
    cells = tuple(
        cell if cell.cell_contents is value else CellType(value)
        for cell, value in zip(function.__closure__ or (), values, strict=True)
    )
    made = FunctionType(function.__code__, function.__globals__, None, function.__defaults__, cells)
    made.__kwdefaults__ = function.__kwdefaults__
    return made


_SEQUENCE = list, lambda old, new: type(old)(new)
_MAPPING = lambda old: list(old.values()), lambda old, new: type(old)(zip(old, new, strict=False))
# For each thing that can hold a part of a module: its contents, and how to make it with others.
_HOLDERS: dict[type, tuple[Any, Any]] = {
    list: _SEQUENCE,
    tuple: _SEQUENCE,
    dict: _MAPPING,
    OrderedDict: _MAPPING,
    FunctionType: (_enclosed, _enclosing),
    MethodType: (lambda old: [old.__func__, old.__self__], lambda _, new: MethodType(*new)),
    partial: (
        lambda old: [old.func, old.args, old.keywords],
        lambda _, new: partial(new[0], *new[1], **new[2]),
    ),
}


def _scripted(part: Any) -> Any:
    part = getattr(part, "_actual_script_module", part)
    made = copy.copy(part)
    for name, child in part.named_children():
        setattr(made, name, _scripted(child))
    for name, buffer in part.named_buffers(recurse=False):
        setattr(made, name, _private(buffer))
    return made


def _private(buffer: Any) -> Any:
    lazy = sys.modules["torch"].nn.parameter.is_lazy(buffer)
    return buffer if buffer is None or lazy or buffer.numel() > _SMALL else buffer.clone()
