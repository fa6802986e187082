"""Labelled instances, and how well a model does on them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..explainer import Explainer
from ..layout import Layout
from ..modalities.table.frames import as_frame, is_frame
from ..models import Model
from .census import labels_of
from .instances import Instances
from .records import is_numeric, truth_of

_BATCH = 256


@dataclass(frozen=True)
class Examples:
    instances: Instances
    X: Any
    y: list[Any]

    @classmethod
    def of(cls, name: str, pair: Any, like: Instances) -> "Examples":
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError(
                f"{name} is a {type(pair).__name__}, and not instances with their labels.\n"
                f"Pass both: {name}=(X_{name}, y_{name})."
            )
        instances = Instances(like.model, pair[0], like.data, **like.options)
        return cls(instances, pair[0], labels_of(pair[1], len(instances), f"The y of {name}"))

    def take(self, rows: Sequence[int]) -> Any:
        """A copy of these instances, as a batch of the kind that they came in."""
        X, modality = self.X, self.instances.modality
        if (sparse := self.instances.sparse) is not None:
            return sparse[list(rows)]
        if is_frame(X) or modality == "table":
            frame = as_frame(X)
            return frame.gather([np.array(rows, dtype=np.intp)] * len(frame.names))
        if modality != "text" and getattr(X, "ndim", 1) > 1:
            return X[list(rows)]
        return [self.instances.instance(row) for row in rows]

    def part(self, rows: Sequence[int]) -> "Examples":
        return self.of("part", (self.take(rows), [self.y[row] for row in rows]), self.instances)

    def fingerprints(self) -> list[int]:
        """Equal for equal texts or rows. Other instances are not compared."""
        if (sparse := self.instances.sparse) is not None:
            rows = sparse.copy().tolil()
            return [hash(repr(row)) for row in zip(rows.rows, rows.data, strict=True)]
        if self.instances.modality == "table":
            frame = as_frame(self.X)
            columns = (
                [frame.value(r, c) for r in range(len(frame))] for c in range(len(frame.names))
            )
            return [hash(repr(row)) for row in zip(*columns, strict=True)]
        texts = self.take(range(len(self.y))) if self.instances.modality == "text" else []
        return list(map(hash, texts))


def _answers(
    predictor: Any, class_names: Sequence[Hashable] | None, examples: Examples
) -> list[tuple[Model, Any]]:
    """Every class's output for each instance, beside the model that names the classes."""
    instances, count = examples.instances, len(examples.y)
    if instances.modality not in ("text", "table"):
        options: dict[str, Any] = instances.options | {"class_names": class_names}
        xs = map(instances.instance, range(count))
        engines = (Explainer(predictor, x, **options)._engine for x in xs)
        return [(engine.model, engine.outputs()) for engine in engines]
    model, size = Model(predictor, class_names), instances.options.get("batch_size") or _BATCH
    if is_frame(examples.X):
        model.pick_from(as_frame(examples.X).names)
    rows = []
    for start in range(0, count, size):
        batch = range(start, min(start + size, count))
        reply = model.call(examples.take(batch), Layout(instances.modality))
        rows.append(model.record(reply, len(batch)))
    return [(model, outputs) for outputs in model.outputs(np.concatenate(rows))]


def score(
    predictor: Any, class_names: Sequence[Hashable] | None, examples: Examples
) -> dict[str, float]:
    answers = _answers(predictor, class_names, examples)
    numeric = is_numeric(answers[0][0])
    truth = np.array([truth_of(m, y) for (m, _), y in zip(answers, examples.y, strict=True)])
    if numeric:
        misses = np.array([outputs[0] for _, outputs in answers]) - truth.astype(float)
        unexplained = np.mean(misses**2) / (truth.var() or 1)
        return {"R²": float(1 - unexplained), "mean error": float(np.abs(misses).mean())}
    right = truth == np.array([m.names[m.predicted(outputs)] for m, outputs in answers])
    recalls = [right[truth == name].mean() for name in np.unique(truth)]
    return {"accuracy": float(right.mean()), "balanced accuracy": float(np.mean(recalls))}
