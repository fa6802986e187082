"""Explaining a whole data set in short steps, in an order that is representative early on."""

import re
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np

from ..core.engine import Engine
from ..errors import ModelError
from .instances import Instances
from .matching import Matcher
from .picking import Coverage
from .records import Record, record
from .summary import Summary

_MOST_STRATA = 50
_NUMBER = re.compile(r"((?:^-)?\d+(?:\.\d+)?)")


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
        self._waiting = deque(shuffled(len(instances), self.labels, seed))
        self._engine: Engine | None = None
        self._answered = 0
        """The position of the instance behind `sample`."""

    @property
    def done(self) -> int:
        return len(self.records) + len(self.errors)

    @property
    def pending(self) -> bool:
        return self.done < len(self.instances)

    @property
    def class_order(self) -> list[str]:
        """The model's own, unless that is by chance or would put "10" before "2"."""
        assert self.sample
        numbered = all(_NUMBER.search(name) for name in self.classes)
        loosely = numbered or self.sample.model.kind.open_ended
        return sorted(self.classes, key=_naturally) if loosely else list(self.classes)

    def advance(self, seconds: float) -> None:
        """Work for about this long. A slow instance is carried over to the next step."""
        started = time.perf_counter()
        while self.pending and (left := started + seconds - time.perf_counter()) > 0:
            index = self._waiting[0]
            if index in self.records or index in self.errors:
                self._waiting.popleft()
                self._engine = None
            elif error := self.failure_of(partial(self._work, index, left)):
                # A traceback would keep the instance's samples alive.
                self.errors[index] = error.with_traceback(None)
        self.seconds += time.perf_counter() - started

    def retry(self) -> None:
        """Give the instances that failed another turn."""
        self._waiting.extend(self.errors)
        self.errors.clear()

    def failure_of(self, work: Callable[[], object]) -> Exception | None:
        """Do some work, and return the error that is its own fault. An outage is raised instead."""
        # The second try is for an outage that ended just before the model was checked.
        for last in (False, True):
            try:
                work()
            except Exception as error:
                self._check_model()
                if last or not self.sample:
                    return error
            else:
                break
        return None

    def _check_model(self) -> None:
        try:
            if self.sample:
                self.instances.session(self._answered).engine.outputs()
        except Exception as error:
            cause = error.__cause__ or error
            raise ModelError(
                f"The model has stopped answering: {type(cause).__name__}: {cause!s:.600}",
                "Nothing is lost. Ask again to go on from here.",
            ) from cause

    def _work(self, index: int, seconds: float) -> None:
        engine = self._engine = self._engine or self.instances.session(index).engine
        finished = engine.advance(engine.planned, seconds)
        if not self.sample:
            self.sample, self._answered = engine, index
            # Until now, there was no telling a bad instance from an outage.
            self.retry()
        self.classes |= zip(engine.model.names, engine.model.targets, strict=True)
        if finished:
            label = self.labels[index] if self.labels else None
            cells = self.instances.dataset.cells(engine.modality)
            self.records[index] = found = record(index, engine, self.matcher, label, cells)
            self.summary.add(found)
            self.coverage.add(index, found.explanation, found.members)


def _naturally(name: str) -> list[Any]:
    """
    >>> sorted(["10", "b", "2", "-1.5", "A 10", "A 9"], key=_naturally)
    ['-1.5', '2', '10', 'A 9', 'A 10', 'b']
    """
    parts = _NUMBER.split(name.casefold())
    return [float(part) if place % 2 else part for place, part in enumerate(parts)]
