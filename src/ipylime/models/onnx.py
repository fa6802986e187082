"""ONNX Runtime sessions."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from .arrays import as_array, as_numbers, by_input, in_shape
from .logits import Head
from .media import Note, unit_pixels
from .predictor import Predictor, unbound

_DTYPES = {"float": "float32", "double": "float64"}


def adapt(model: Any) -> Predictor | None:
    runtime, session = sys.modules.get("onnxruntime"), unbound(model, "run")
    if runtime is None or not isinstance(session, runtime.InferenceSession):
        return None
    inputs, outputs = session.get_inputs(), session.get_outputs()
    names = [one.name for one in inputs]
    # Converted classifiers give the label first, and then the scores, which say more.
    output = next((one for one in outputs if "float" in one.type or "double" in one.type), None)
    fixed = next((one.shape[0] for one in inputs if one.shape and _length(one.shape[0])), None)

    def call(batch: Any, layout: Layout) -> Any:
        parts = zip(by_input(batch, layout, names), inputs, strict=True)
        arrays = [_array(part, layout, declared, predictor.note) for part, declared in parts]
        count, answers = len(arrays[0]), []
        for start in range(0, count, fixed or count):
            # A fixed batch is filled up by repeating the last input.
            rows = np.minimum(np.arange(start, start + (fixed or count)), count - 1)
            feed = {name: array[rows] for name, array in zip(names, arrays, strict=True)}
            answers.extend(session.run([(output or outputs[0]).name], feed)[0])
        if isinstance(answers[0], dict):
            predictor.labels = list(answers[0])
            answers = [[answer[label] for label in predictor.labels] for answer in answers]
        return head.read(np.array(answers[:count]), None)

    predictor = Predictor(call, kind=None if output else "label")
    # skl2onnx gives this name to a regressor's output.
    if [one.name for one in outputs] == ["variable"]:
        predictor.kind = "value"
    head = Head(predictor)
    return predictor


def _length(dimension: Any) -> int | None:
    return dimension if isinstance(dimension, int) and dimension > 0 else None


def _array(part: Any, layout: Layout, declared: Any, note: Note) -> NDArray[Any]:
    element = declared.type.removeprefix("tensor(").removesuffix(")")
    array = as_array(part).astype(str).astype(object) if element == "string" else as_numbers(part)
    shape = [_length(dimension) for dimension in declared.shape[1:]]
    if declared.shape:
        array = in_shape(array, layout, shape)
    if element == "string":
        return array
    dtype = np.dtype(_DTYPES.get(element, element))
    # Channels first marks a model from PyTorch, where pixels run from 0 to 1.
    if layout.modality == "image" and dtype.kind == "f" and len(shape) == 3 and shape[0] in (1, 3):
        array = unit_pixels(array, note)
    return array.astype(dtype)
