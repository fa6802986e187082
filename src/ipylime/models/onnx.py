"""ONNX Runtime sessions."""

import sys
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from .arrays import as_array, as_numbers, in_shape
from .decisions import Asked, Each
from .logits import Head
from .media import Note, unit_pixels
from .onnx_graph import Labelling, labelling
from .predictor import Predictor, unbound
from .sharing import Share, by_input

_LABEL_TYPES = ("tensor(int64)", "tensor(int32)", "tensor(string)", "tensor(bool)")
_DTYPES = {"float": "float32", "double": "float64"}


def adapt(model: Any, class_names: Sequence[Hashable] | None) -> Predictor | None:
    runtime, session = sys.modules.get("onnxruntime"), unbound(model, "run")
    if runtime is None or not isinstance(session, runtime.InferenceSession):
        return None
    inputs, outputs = session.get_inputs(), session.get_outputs()
    names = [one.name for one in inputs]
    # Converted classifiers give the label first, and then the scores, which say more.
    scores = next((one for one in outputs if "float" in one.type or "double" in one.type), None)
    label = next((one for one in outputs if one.type in _LABEL_TYPES), None)
    fixed = next((one.shape[0] for one in inputs if one.shape and _length(one.shape[0])), None)
    graph = labelling(session, label.name, scores.name) if label and scores else Labelling()

    def run(output: Any, batch: Any, layout: Layout) -> NDArray[Any]:
        found = zip(by_input(batch, layout, names, predictor.note), inputs, strict=True)
        arrays = [_array(share, declared, predictor.note) for share, declared in found if share]
        count, answers = len(arrays[0]), []
        for start in range(0, count, fixed or count):
            # A fixed batch is filled up by repeating the last input.
            rows = np.minimum(np.arange(start, start + (fixed or count)), count - 1)
            feed = {name: array[rows] for name, array in zip(names, arrays, strict=True)}
            answers.extend(session.run([output.name], feed)[0])
        if isinstance(answers[0], dict):
            predictor.labels = list(answers[0])
            answers = [[answer[label] for label in predictor.labels] for answer in answers]
        return np.array(answers[:count])

    predictor = Predictor(partial(run, label or outputs[0]), graph.labels, "label")
    if scores is None or graph.pairs:
        return predictor
    predictor.numbered = graph.labels is not None and "map" not in scores.type
    # skl2onnx gives this name to a regressor's output.
    predictor.kind = "value" if [one.name for one in outputs] == ["variable"] else None
    head, sign = Head(predictor), 1
    converted = session.get_modelmeta().producer_name == "skl2onnx"

    def call(batch: Any, layout: Layout) -> Any:
        nonlocal sign
        values = run(scores, batch, layout)
        if converted and predictor.judge and not head.settled:
            sign = _settle(predictor, values[0].ravel(), run(label, batch, layout)[0], class_names)
        return head.read(sign * values, None)

    predictor.call = call
    if label and any((_length(size) or 1) > 1 for size in label.shape[1:]):
        predictor.rule = Each()
    elif label:
        predictor.judge, predictor.rule = partial(run, label), Asked()
    return predictor


def _settle(
    predictor: Predictor, scores: NDArray[Any], given: Any, class_names: Sequence[Hashable] | None
) -> int:
    """Tell what a converted estimator's scores are, which it names alike. Returns their sign."""
    if len(scores) > 1 and scores.min() >= 0 and abs(scores.sum() - 1) < 1e-4:
        return 1
    predictor.kind, label = "score", np.ravel(given).tolist()[0]
    if len(scores) == 1:
        if predictor.labels is None:
            # An outlier detector lists no classes.
            outlier = label == -1 or (label == 1 and given.ndim > 0)
            predictor.labels = [-1, 1] if outlier else [0, 1]
        predictor.note("The outputs are the graph's scores, not probabilities.")
        return 1
    own = list(predictor.labels or (isinstance(label, str) and class_names) or range(len(scores)))
    smallest = label in own and scores[own.index(label)] == scores.min() < scores.max()
    predictor.note(
        "The graph's label has its smallest score, so the outputs are those scores negated."
        if smallest
        else "The outputs are the graph's scores, not probabilities."
    )
    return -1 if smallest else 1


def _length(dimension: Any) -> int | None:
    return dimension if isinstance(dimension, int) and dimension > 0 else None


def _array(share: Share, declared: Any, note: Note) -> NDArray[Any]:
    with share.bound_for(declared.name):
        return _declared(share.batch, share.layout, declared, note)


def _declared(part: Any, layout: Layout, declared: Any, note: Note) -> NDArray[Any]:
    element = declared.type.removeprefix("tensor(").removesuffix(")")
    array = as_array(part).astype(str).astype(object) if element == "string" else as_numbers(part)
    shape = [_length(dimension) for dimension in declared.shape[1:]]
    if declared.shape:
        array = in_shape(array, layout, shape)
    if element == "string":
        return array
    dtype = np.dtype(_DTYPES.get(element, element))
    # Channels first marks a model from PyTorch, where pixels run from 0 to 1.
    picture = layout.holds == "pixels" and len(shape) == 3
    video = layout.holds == "voxels" and len(shape) == 4 and array.dtype == np.uint8
    if (picture or video) and dtype.kind == "f" and shape[0] in (1, 3):
        array = unit_pixels(array, note)
    return array.astype(dtype)
