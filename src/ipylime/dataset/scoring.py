"""Labelled instances, and how well a model does on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from ..explainer import Explainer
from ..modalities import MODALITIES
from ..modalities.table.frames import as_frame, is_frame
from ..models import TIE, Model
from ..samples import Indices
from .dataset_run import labels_of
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


def _answers(predictor: Any, examples: Examples) -> Iterator[tuple[Model, float, int]]:
    """For each instance, the model that names the classes, its first output and its prediction."""
    instances, count, options = examples.instances, len(examples.y), examples.instances.options
    if instances.modality not in ("text", "table"):
        for x in map(instances.instance, range(count)):
            engine = Explainer(predictor, x, **options)._session.engine
            yield engine.model, engine.outputs()[0], engine.predicted()
        return
    model = Model(predictor, options.get("class_names"), options.get("threshold"))
    size, layout = options.get("batch_size") or _BATCH, MODALITIES[instances.modality].layout
    if is_frame(examples.X):
        model.pick_from(as_frame(examples.X).names)

    def ask(start: int, rows: Indices) -> Indices | None:
        return model.judge(examples.take((start + rows).tolist()), layout, len(rows))

    batches = [range(start, min(start + size, count)) for start in range(0, count, size)]
    replies = [model.record(model.call(examples.take(one), layout), len(one)) for one in batches]
    for batch, outputs in zip(batches, map(model.outputs, replies), strict=True):
        winners = model.decide(outputs, partial(ask, batch.start))
        winners = np.where(winners == TIE, outputs.argmax(axis=1), winners)
        yield from zip(repeat(model), outputs[:, 0].tolist(), winners.tolist())


def score(predictor: Any, examples: Examples) -> dict[str, float]:
    from sklearn import metrics

    models, outputs, winners = zip(*_answers(predictor, examples), strict=True)
    truth = list(map(truth_of, models, examples.y))
    if is_numeric(models[0]):
        return {
            "R²": float(metrics.r2_score(truth, outputs)),
            "mean error": float(metrics.mean_absolute_error(truth, outputs)),
        }
    said = [model.names[winner] for model, winner in zip(models, winners, strict=True)]
    # balanced_accuracy_score is the same, but warns of a predicted class that no instance has.
    recall = metrics.recall_score(truth, said, labels=sorted(set(map(str, truth))), average="macro")
    return {
        "accuracy": float(metrics.accuracy_score(truth, said)),
        "balanced accuracy": float(recall),
    }
