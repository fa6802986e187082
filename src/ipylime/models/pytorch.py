"""PyTorch modules and exported programs."""

import sys
from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import is_out_of_memory
from ..layout import Layout
from . import timm
from .arguments import Arguments, Call
from .arrays import as_array
from .flow import Flow
from .intake import Intake, intake, reader_of, scripted_ending
from .logits import Head
from .main_output import main_key, opened
from .predictor import Predictor, unbound
from .tensors import as_input, placed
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
        self._settled = self._rearranges = False
        self._arguments: Arguments | None = None

    def read(self, batch: Any, layout: Layout) -> Any:
        """The answer for a batch of instances."""
        if layout.slots:
            return self._read_parts(batch, layout)
        takes = replace(intake(self._module), rearranges=self._rearranges)
        try:
            return self.answer(as_input(batch, layout, self._module, takes, self._note), takes)
        except RuntimeError as error:
            sure = self._settled or hasattr(reader_of(self._module), "kernel_size")
            if sure or self._rearranges or not layout.axes or is_out_of_memory(error):
                raise
            # The module's own code may turn the array as it was given into what its layers read.
            self._rearranges = True
            with suppress(RuntimeError):
                return self.read(batch, layout)
            raise
        finally:
            self._rearranges &= self._settled

    def _read_parts(self, batch: Any, layout: Layout) -> Any:
        arguments = self._arguments or Arguments(self._module, batch, layout, self._note)
        self._arguments, module = arguments, twin(self._module)

        def run(rows: Any) -> Any:
            return self._run(module, arguments([batch[row] for row in rows], layout))

        return _in_chunks(len(batch), arguments.batch, run)

    def answer(self, inputs: Any, takes: Intake | None = None) -> Any:
        """The answer for what the module takes."""
        module, takes = twin(self._module), takes or intake(self._module)
        inputs = placed(inputs, takes.like)
        if isinstance(inputs, Mapping):
            return self._run(module, Call((), dict(inputs)))
        if not hasattr(inputs, "is_floating_point"):
            return self._run(module, Call([inputs], {}))

        def run(rows: Any) -> Any:
            whole = isinstance(rows, range)
            return self._run(module, Call([inputs if whole else inputs[rows]], {}, len(rows)))

        return _in_chunks(len(inputs), takes.batch, run)

    def _run(self, module: Any, call: Call) -> Any:
        torch = sys.modules["torch"]
        flow = None if self._settled else Flow(module, (call.args, call.kwargs))
        steps = flow and _steps(module)
        # Not inference_mode: a tensor that the module cached in it could never be trained with.
        with torch.no_grad(), flow.watching() if flow else nullcontext():
            output = module(*call.args, **call.kwargs)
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
        if call.count == 1 and values.ndim < 2:
            values = values.reshape(1, -1)
        last = (flow.ending(output) or scripted_ending(module)) if flow else None
        return self._head.read(values, last)


def _in_chunks(count: int, sizes: tuple[int, int], run: Callable[[Any], Any]) -> Any:
    """`run` is given the rows of each call: a range of them all, if their number suits."""
    least, most = sizes
    if least <= count <= most:
        return run(range(count))
    answers = []
    for start in range(0, count, most):
        size = min(most, count - start)
        # A batch that is too short is filled up by repeating its last input.
        answers.append(run(start + np.minimum(np.arange(max(least, size)), size - 1))[:size])
    return np.concatenate(answers)


def _steps(module: Any) -> list[int]:
    """How many batches each batch normalisation has learned from."""
    return [int(one) for name, one in module.named_buffers() if name.endswith("batches_tracked")]
