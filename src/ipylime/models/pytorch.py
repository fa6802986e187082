"""PyTorch modules."""

import itertools
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

from ..layout import Layout
from .arrays import as_array
from .logits import Head
from .predictor import Predictor, UnsuitableInputError, unbound
from .tensors import as_input

_ENDINGS = {
    "linear": "linear",
    "sigmoid": "sigmoid",
    "sigmoid_": "sigmoid",
    "special_expit": "sigmoid",
    "softmax": "softmax",
    "log_sigmoid": "log_sigmoid",
    "log_softmax": "log_softmax",
}


def adapt(model: Any) -> Predictor | None:
    torch, module = sys.modules.get("torch"), unbound(model, "forward", "_wrapped_call_impl")
    if torch is None or not isinstance(module, torch.nn.Module):
        return None

    def call(batch: Any, layout: Layout) -> Any:
        inputs = as_input(batch, layout, module, predictor.note)
        # Compiled code hides which functions it calls.
        compiled = isinstance(module, torch.jit.ScriptModule) or hasattr(module, "_orig_mod")
        watch = None if head.settled or compiled else _watch(torch)
        with evaluating(module), watch or nullcontext():
            output = run(module, inputs)
        if not isinstance(output, torch.Tensor):
            return output
        values = as_array(output)
        # `squeeze()` takes the batch axis too, when there is only one input.
        if isinstance(inputs, torch.Tensor) and len(inputs) == 1 and values.ndim < 2:
            values = values.reshape(1, -1)
        return head.read(values, watch.last(output) if watch else None)

    predictor = Predictor(call)
    head = Head(predictor)
    return predictor


@contextmanager
def evaluating(module: Any) -> Iterator[None]:
    """Evaluation mode without gradients. Afterwards each submodule has its own mode back."""
    modes = [(part, part.training) for _, part in module.named_modules(remove_duplicate=False)]
    try:
        if any(training for _, training in modes):
            module.eval()
        # Not inference_mode: a tensor that the module cached in it could never be trained with.
        with sys.modules["torch"].no_grad():
            yield
    finally:
        # Parents come first, so each part has the last word on its own mode.
        for part, training in modes:
            if part.training != training:
                part.train(training)


def run(module: Any, inputs: Any) -> Any:
    """The module's main output. Tensors go to its device, and floats take its dtype."""
    tensors = itertools.chain(module.parameters(), module.buffers())
    like = next((tensor for tensor in tensors if tensor.is_floating_point()), None)

    def placed(value: Any) -> Any:
        if like is None or not hasattr(value, "is_floating_point"):
            return value
        return value.to(like.device, like.dtype if value.is_floating_point() else value.dtype)

    if isinstance(inputs, Mapping):
        output = module(**{name: placed(value) for name, value in inputs.items()})
    else:
        output = module(placed(inputs))
    if isinstance(output, Mapping) and "last_hidden_state" in output:
        raise UnsuitableInputError(
            f"This {type(module).__name__} returns embeddings, not predictions.\nLoad it with a "
            "head, such as AutoModelForSequenceClassification or AutoModelForImageClassification."
        )
    if isinstance(output, Mapping):
        return output.get("logits", output)
    return getattr(output, "logits", output[0] if isinstance(output, tuple) else output)


def _watch(torch: Any) -> Any:
    """Values alone cannot tell a sigmoid from logits that happen to lie between 0 and 1."""

    latest: dict[str, Any] = {}

    class Watch(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
        def __torch_function__(
            self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
        ) -> Any:
            result = function(*args, **(kwargs or {}))
            if name := _ENDINGS.get(getattr(function, "__name__", "")):
                latest[name] = result
            return result

        def last(self, output: Any) -> str | None:
            """None where a squashed value may have been worked on further, as by an ensemble."""
            # A squash comes first, as one that changes a tensor in place shares it with the layer.
            for name in sorted(latest, key=lambda name: name == "linear"):
                made = latest[name]
                if made.device == output.device and torch.isin(output, made.to(output)).all():
                    return name
            return None if latest.keys() - {"linear"} else "linear"

    return Watch()
