"""Keras 3 models, on any backend."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from ..layout import Layout
from .arrays import as_array, as_numbers, in_shape
from .logits import Head
from .media import Note, declared_bands, in_bands
from .predictor import Predictor, unbound
from .sharing import Share, by_input, like_x, shares

# Names are compared in lower case and without underscores, as a loss is a class or a function.
_REGRESSION_LOSSES = ("mse", "mae", "mape", "msle", "mean", "huber", "logcosh", "poisson")
_ENDINGS = {
    "linear": "linear",
    "sigmoid": "sigmoid",
    "softmax": "softmax",
    "logsigmoid": "log_sigmoid",
    "logsoftmax": "log_softmax",
    # These are no probabilities, wherever they happen to lie.
    "exponential": "linear",
    "relu": "linear",
    "softplus": "linear",
    "tanh": "linear",
}


def adapt(model: Any) -> Predictor | None:
    keras, model = sys.modules.get("keras"), unbound(model, "predict", "predict_on_batch")
    if keras is None or not isinstance(model, keras.Model):
        return None
    if model.layers and not model.built:
        raise ValueError(
            "This Keras model has not been built, so it has no weights.\n"
            "Fit it, or load its weights, then explain it."
        )
    # A subclassed model declares no inputs.
    inputs = getattr(model, "inputs", None)

    def call(batch: Any, layout: Layout) -> Any:
        note = predictor.note
        if inputs:
            # A Sequential model does not keep the structure of its inputs.
            given = getattr(model, "_inputs_struct", inputs[0])
            names, widths = [one.name for one in inputs], [_width(one) for one in inputs]
            if layout.slots and isinstance(given, dict):
                keys = {id(one): key for key, one in given.items()}
                names = [keys.get(id(one), one.name) for one in inputs]
            spare = [n for n, one in zip(names, inputs, strict=True) if _optional(one)]
            found = zip(by_input(batch, layout, names, note, widths, spare), inputs, strict=True)
            arrays = [_array(share, one, note) for share, one in found]
            fed = keras.tree.pack_sequence_as(given, arrays)
        elif layout.slots:
            fed = like_x(batch, layout, [_undeclared(one, note) for one in shares(batch, layout)])
        else:
            fed = as_numbers(in_bands(batch, layout, None, note)[0])
        # `predict` would print a progress bar, and compile again for each size of batch.
        with _on_torch(model, keras) if keras.backend.backend() == "torch" else nullcontext():
            outputs = keras.tree.flatten(model(fed, training=False))
        if len(outputs) > 1:
            note(f"The model has {len(outputs)} outputs, and the first is explained.")
        return head.read(as_array(outputs[0]), _ending(model))

    predictor = Predictor(call)
    head = Head(predictor, regression=_name(_loss(model, keras)).startswith(_REGRESSION_LOSSES))
    return predictor


@contextmanager
def _on_torch(model: Any, keras: Any) -> Iterator[None]:
    """No gradients. Keras itself sets the mode of any PyTorch module in it, so that is put back."""
    wrappers = [one for one in model.modules() if isinstance(one, keras.layers.TorchModuleWrapper)]
    modes = [(part, part.training) for wrapper in wrappers for part in wrapper.modules()]
    try:
        with sys.modules["torch"].no_grad():
            yield
    finally:
        for part, training in modes:
            part.train(training)


def _width(declared: Any) -> int | None:
    return None if None in declared.shape[1:] else math.prod(declared.shape[1:])


def _optional(declared: Any) -> bool:
    return bool(getattr(declared._keras_history.operation, "optional", False))


def _array(share: Share | None, declared: Any, note: Note) -> Any:
    if share is None or (share.absent and _optional(declared)):
        return None
    shape = declared.shape[1:]
    with share.bound_for(declared.name):
        if declared.dtype == "string":
            return in_shape(as_array(share.batch).astype(object), share.layout, shape)
        part, layout = in_bands(share.batch, share.layout, declared_bands(shape), note)
        return in_shape(as_numbers(part), layout, shape).copy()


def _undeclared(share: Share, note: Note) -> Any:
    if share.layout.holds in ("strings", "lists"):
        return share.batch
    with share.bound_for(share.name):
        return as_numbers(in_bands(share.batch, share.layout, None, note)[0])


def _loss(model: Any, keras: Any) -> Any:
    """That of the first output."""
    loss = getattr(model, "loss", None)
    if isinstance(loss, dict) and (names := getattr(model, "output_names", None)):
        loss = loss.get(names[0], loss)
    return next(iter(keras.tree.flatten(loss)), None)


def _ending(model: Any) -> str | None:
    """The function that makes the first output, looking into models that serve as layers."""
    step = model
    while outputs := getattr(step, "outputs", None):
        step = outputs[0]._keras_history.operation
    return None if step is model else _ENDINGS.get(_name(getattr(step, "activation", step)))


def _name(thing: Any) -> str:
    name = thing if isinstance(thing, str) else getattr(thing, "__name__", type(thing).__name__)
    return name.lower().replace("_", "")
