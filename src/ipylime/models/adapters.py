"""The table of frameworks. An adapter returns None for a model that is not its own.

Adapters look for their framework in `sys.modules`: a model cannot come from one not imported.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from . import (
    catboost,
    cross_encoder,
    embeddings,
    hugging_face,
    hugging_face_pipeline,
    keras,
    lightgbm,
    onnx,
    pytorch,
    scikit_learn,
    xgboost,
)
from .predictor import Predictor


class Preceded:
    """A model behind a function that prepares its inputs. It decides as that model does."""

    clean: Callable[[Any], Any]
    model: Any


def adapt(model: Any, class_names: Sequence[Hashable] | None) -> Predictor:
    if isinstance(model, Preceded):
        return _preceded(model.clean, adapt(model.model, class_names))
    if isinstance(model, type):
        raise TypeError(
            f"{model.__name__} is a class, not a fitted model.\n"
            f"Pass an instance of it, such as {model.__name__}().fit(X_train, y_train)."
        )
    # The particular come first: Keras and Hugging Face models are also torch modules, and nearly
    # everything has a predict method.
    adapters: list[Callable[[Any], Predictor | None]] = [
        cross_encoder.adapt,
        embeddings.adapt,
        partial(hugging_face_pipeline.adapt, class_names=class_names),
        hugging_face.adapt,
        keras.adapt,
        pytorch.adapt,
        partial(onnx.adapt, class_names=class_names),
        xgboost.adapt,
        lightgbm.adapt,
        catboost.adapt,
        scikit_learn.adapt,
    ]
    chosen = getattr(model, "best_estimator_", model)
    for adapter in adapters:
        if predictor := adapter(chosen):
            return predictor
    if callable(model):
        return Predictor(lambda batch, _: model(batch), opaque=True)
    raise TypeError(
        f"A {type(model).__name__} cannot be used as a model: it is not callable and has no "
        "predict method.\nPass the fitted model first, then the instance: Explain(model, x)."
    )


def _preceded(clean: Callable[[Any], Any], predictor: Predictor) -> Predictor:
    call, judge = predictor.call, predictor.judge
    predictor.call = lambda batch, layout: call(clean(batch), layout)
    if judge:
        predictor.judge = lambda batch, layout: judge(clean(batch), layout)
    predictor.columns = None
    return predictor
