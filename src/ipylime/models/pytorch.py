"""PyTorch modules and exported programs."""

import sys
from collections.abc import Hashable, Mapping
from contextlib import nullcontext
from typing import Any

import numpy as np

from ..layout import Layout
from . import timm
from .arrays import as_array
from .flow import Flow
from .intake import Intake, intake, scripted_ending
from .logits import Head
from .main_output import main_key, opened
from .predictor import Predictor, unbound
from .tensors import as_input
from .twin import twin


def adapt(model: Any) -> Predictor | None:
    torch, module = sys.modules.get("torch"), unbound(model, "forward", "_wrapped_call_impl")
    if torch is None:
        return None
    if isinstance(module, torch.export.ExportedProgram):
        module = module.module()
    if not isinstance(module, torch.nn.Module):
        return None

    def call(batch: Any, layout: Layout) -> Any:
        values = network.read(prepare(batch, layout), layout)
        timm.name_classes(module, values, predictor)
        return values

    predictor = Predictor(call)
    network, prepare = Network(module, predictor), timm.Preparation(module, predictor)
    return predictor


class Network:
    """Calls a module's twin, and settles from the first answer which output is read, and how."""

    def __init__(self, module: Any, predictor: Predictor) -> None:
        self._module, self._note, self._head = module, predictor.note, Head(predictor)
        self._key: Hashable | None = None
        self._settled = False

    def read(self, batch: Any, layout: Layout) -> Any:
        """The answer for a batch of instances."""
        takes = intake(self._module)
        return self.answer(as_input(batch, layout, self._module, takes, self._note), takes)

    def answer(self, inputs: Any, takes: Intake | None = None) -> Any:
        """The answer for what the module takes."""
        module, takes = twin(self._module), takes or intake(self._module)
        least, most = takes.batch
        if not hasattr(inputs, "is_floating_point") or least <= len(inputs) <= most:
            return self._run(module, inputs, takes.like)
        answers = []
        for chunk in inputs.split(min(most, len(inputs))):
            # A batch that is too short is filled up by repeating its last input.
            rows = np.minimum(np.arange(max(least, len(chunk))), len(chunk) - 1)
            answers.append(self._run(module, chunk[rows], takes.like)[: len(chunk)])
        return np.concatenate(answers)

    def _run(self, module: Any, inputs: Any, like: Any) -> Any:
        torch, inputs = sys.modules["torch"], _placed(inputs, like)
        flow = None if self._settled else Flow(module, inputs)
        steps = flow and _steps(module)
        # Not inference_mode: a tensor that the module cached in it could never be trained with.
        with torch.no_grad(), flow.watching() if flow else nullcontext():
            output = module(**inputs) if isinstance(inputs, Mapping) else module(inputs)
        output = opened(output, module)
        if flow:
            self._key, self._settled = main_key(output, flow, self._note), True
            if _steps(module) != steps:
                self._note(
                    "The model's batch normalisation stays in training mode, so each answer "
                    "depends on its batch. Call eval() before tracing or exporting a model."
                )
        output = output if self._key is None else output[self._key]
        if not isinstance(output, torch.Tensor):
            return output
        values = as_array(output)
        # `squeeze()` takes the batch axis too, when there is only one input.
        if isinstance(inputs, torch.Tensor) and len(inputs) == 1 and values.ndim < 2:
            values = values.reshape(1, -1)
        last = (flow.ending(output) or scripted_ending(module)) if flow else None
        return self._head.read(values, last)


def _placed(value: Any, like: Any) -> Any:
    """Tensors go to the module's device, and floats take its dtype."""
    if isinstance(value, Mapping):
        return {name: _placed(one, like) for name, one in value.items()}
    if like is None or not hasattr(value, "is_floating_point"):
        return value
    return value.to(like.device, like.dtype if value.is_floating_point() else value.dtype)


def _steps(module: Any) -> list[int]:
    """How many batches each batch normalisation has learned from."""
    return [int(one) for name, one in module.named_buffers() if name.endswith("batches_tracked")]
