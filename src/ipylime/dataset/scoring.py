"""Labelled instances, and how well a model does on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from ..errors import NotFiniteError
from ..models import TIE, Model
from ..samples import Indices
from .dataset_run import DatasetRun, labels_of
from .instances import Instances
from .records import truth_of
from .situating import is_numeric

_BATCH = 256


@dataclass(frozen=True)
class Examples:
    instances: Instances
    y: list[Any]

    @classmethod
    def of(cls, name: str, pair: Any, like: Instances) -> "Examples":
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError(
                f"{name} is a {type(pair).__name__}, and not instances with their labels.\n"
                f"Pass both: {name}=(X_{name}, y_{name})."
            )
        instances = Instances(like.model, pair[0], like.dataset.data, **like.options)
        return cls(instances, labels_of(pair[1], len(instances), f"The y of {name}"))

    def part(self, rows: Sequence[int]) -> "Examples":
        pair = self.instances.dataset.take(rows), [self.y[row] for row in rows]
        return self.of("part", pair, self.instances)


def _answers(
    predictor: Any, instances: Instances, rows: Sequence[int]
) -> Iterator[tuple[Model, float, int]]:
    """For each instance, the model that names the classes, its first output and its prediction."""
    dataset, options, layout = instances.dataset, instances.options, instances.kind.layout
    if not dataset.cleanable:
        for row in rows:
            engine = replace(instances.recipe, model=predictor).session(dataset[row]).engine
            yield engine.model, engine.outputs()[0], engine.predicted()
        return
    model = Model(predictor, options.get("class_names"), options.get("threshold"))
    if dataset.header:
        model.pick_from(dataset.header)

    def ask(batch: Sequence[int], places: Indices) -> Indices | None:
        return model.judge(dataset.take([batch[i] for i in places]), layout, len(places))

    size = options.get("batch_size") or _BATCH
    batches = [rows[start : start + size] for start in range(0, len(rows), size)]
    replies = [model.record(model.call(dataset.take(one), layout), len(one)) for one in batches]
    for batch, outputs in zip(batches, map(model.outputs, replies), strict=True):
        if not np.isfinite(outputs).all():
            raise NotFiniteError("A model returned NaN or infinity, so it cannot be scored.")
        winners = model.decide(outputs, partial(ask, batch))
        winners = np.where(winners == TIE, outputs.argmax(axis=1), winners)
        yield from zip(repeat(model), outputs[:, 0].tolist(), winners.tolist())


def unanswerable(run: DatasetRun, rows: Sequence[int]) -> list[int]:
    """Those of these explored instances that the model fails on, found by halving."""
    if not (
        rows and run.failure_of(lambda: list(_answers(run.instances.model, run.instances, rows)))
    ):
        return []
    half = len(rows) // 2
    return unanswerable(run, rows[:half]) + unanswerable(run, rows[half:]) if half else list(rows)


def score(predictor: Any, examples: Examples) -> dict[str, float]:
    from sklearn import metrics

    models, outputs, winners = zip(
        *_answers(predictor, examples.instances, range(len(examples.y))), strict=True
    )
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
