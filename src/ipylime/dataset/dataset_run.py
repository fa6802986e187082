"""Explaining a whole data set in short steps, in an order that is representative early on."""

import time
from collections import Counter
from collections.abc import Hashable
from typing import Any

import numpy as np

from ..core.engine import Engine
from .instances import Instances
from .matching import Matcher
from .picking import Coverage
from .records import Record, record
from .summary import Summary

_MOST_STRATA = 50


def labels_of(y: Any, count: int, name: str = "y") -> list[Any]:
    """The true answers as a plain list, by position."""
    values = np.asarray(y.detach().cpu() if hasattr(y, "detach") else y)
    if values.dtype.kind == "U":
        # NumPy would turn a gap among strings into the word "nan".
        values = np.asarray(y, dtype=object)
    if values.shape not in ((count,), (count, 1)):
        raise ValueError(
            f"{name} has shape {values.shape}, but there are {count:,} instances.\n"
            "Give one label or number for each, in the same order."
        )
    return list(values.ravel().tolist())


def shuffled(count: int, labels: list[Any] | None, seed: int) -> list[int]:
    """A random order, in which every stretch holds the classes in their true shares."""
    order: list[int] = np.random.default_rng(seed).permutation(count).tolist()
    if labels is None or len(sizes := Counter(labels)) > _MOST_STRATA:
        return order
    seen: Counter[Hashable] = Counter()
    progress = {}
    for index in order:
        label = labels[index]
        progress[index] = (seen[label] + 0.5) / sizes[label]
        seen[label] += 1
    return sorted(order, key=progress.__getitem__)


class DatasetRun:
    def __init__(self, instances: Instances, y: Any, seed: int) -> None:
        self.instances = instances
        self.labels = None if y is None else labels_of(y, len(instances))
        self.records: dict[int, Record] = {}
        self.errors: dict[int, Exception] = {}
        self.matcher, self.coverage = Matcher(), Coverage()
        self.summary = Summary(self.matcher.known)
        self.classes: dict[str, Hashable] = {}
        """What users call each class, under the name that is shown."""
        self.sample: Engine | None = None
        """The first engine that answered. It speaks for the model and the modality."""
        self.seconds = 0.0
        self._order = shuffled(len(instances), self.labels, seed)
        self._engine: Engine | None = None

    @property
    def done(self) -> int:
        return len(self.records) + len(self.errors)

    @property
    def pending(self) -> bool:
        return self.done < len(self._order)

    def advance(self, seconds: float) -> None:
        """Work for about this long. A slow instance is carried over to the next step."""
        started = time.perf_counter()
        while self.pending and (left := started + seconds - time.perf_counter()) > 0:
            index = self._order[self.done]
            try:
                self._work(index, left)
            except Exception as error:
                # A traceback would keep the instance's samples alive.
                self.errors[index], self._engine = error.with_traceback(None), None
        self.seconds += time.perf_counter() - started

    def _work(self, index: int, seconds: float) -> None:
        engine = self._engine = self._engine or self.instances.explainer(index)._session.engine
        finished = engine.advance(engine.question, seconds)
        self.sample = self.sample or engine
        self.classes |= zip(engine.model.names, engine.model.targets, strict=True)
        if not finished:
            return
        found = record(index, engine, self.matcher, self.labels[index] if self.labels else None)
        self.records[index], self._engine = found, None
        self.summary.add(found)
        self.coverage.add(index, found.explanation, found.members)
