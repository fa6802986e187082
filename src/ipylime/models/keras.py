"""Keras 3 models, on any backend."""

import sys
from contextlib import nullcontext
from typing import Any

from ..layout import Layout
from .arrays import as_array, as_numbers, by_input, in_shape
from .logits import Head
from .predictor import Predictor, unbound
from .pytorch import evaluating

_REGRESSION_LOSSES = ("mse", "mae", "mape", "msle", "huber", "mean_", "log_cosh")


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
        if inputs:
            parts = by_input(batch, layout, [one.name for one in inputs])
            arrays = [_array(part, layout, one) for part, one in zip(parts, inputs, strict=True)]
            # A Sequential model does not keep the structure of its inputs.
            given = getattr(model, "_inputs_struct", inputs[0])
            fed = keras.tree.pack_sequence_as(given, arrays)
        else:
            fed = as_numbers(batch)
        # `predict` would print a progress bar, and compile again for each size of batch.
        with evaluating(model) if keras.backend.backend() == "torch" else nullcontext():
            outputs = keras.tree.flatten(model(fed, training=False))
        if len(outputs) > 1:
            predictor.note(f"The model has {len(outputs)} outputs, and the first is explained.")
        last = _activation(model) if inputs and len(outputs) == 1 else None
        return head.read(as_array(outputs[0]), last)

    loss = getattr(model, "loss", None)
    loss_name = str(getattr(loss, "name", getattr(loss, "__name__", loss))).lower()
    predictor = Predictor(call, kind="value" if loss_name.startswith(_REGRESSION_LOSSES) else None)
    head = Head(predictor)
    return predictor


def _array(part: Any, layout: Layout, declared: Any) -> Any:
    if declared.dtype == "string":
        return in_shape(as_array(part).astype(object), layout, declared.shape[1:])
    return in_shape(as_numbers(part), layout, declared.shape[1:]).copy()


def _activation(model: Any) -> str | None:
    name = getattr(getattr(model.layers[-1], "activation", None), "__name__", None)
    return name if name in ("linear", "sigmoid", "softmax", "log_softmax") else None
