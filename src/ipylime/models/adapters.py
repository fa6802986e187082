"""The table of frameworks. An adapter returns None for a model that is not its own."""

from collections.abc import Callable
from typing import Any

from . import scikit_learn
from .predictor import Predictor

ADAPTERS: list[Callable[[Any], Predictor | None]] = [scikit_learn.adapt]


def adapt(model: Any) -> Predictor:
    for adapter in ADAPTERS:
        if predictor := adapter(model):
            return predictor
    if callable(model):
        return Predictor(lambda batch, _: model(batch))
    raise TypeError(
        f"A {type(model).__name__} cannot be used as a model: it is not callable and has no "
        "predict method.\nPass the fitted model first, then the instance: Explain(model, x)."
    )
