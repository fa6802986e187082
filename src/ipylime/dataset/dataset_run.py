"""Explaining a whole data set in short steps, in an order that is representative early on."""

import time
from collections import Counter, deque
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np

from ..core.engine import Engine
from ..core.results import result_of
from ..errors import ModelError
from ..explanation import Explanation
from ..export.report import display, situation
from ..models import Model
from ..readable import naturally
from .instances import Instances
from .matching import Matcher
from .picking import Coverage
from .records import Record, record
from .situating import in_turn, situated
from .summary import Summary

_MOST_STRATA = 50
# Each further class costs a fit, though no model call.
_MOST_CLASSES = 4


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
        self.saved: dict[int, Explanation] = {}
        """The results that the run started from."""
        self._seconds, self._adopted = 0.0, 0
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
    def seconds_left(self) -> float:
        return self._seconds / max(self.done - self._adopted, 1) * (len(self.instances) - self.done)

    @property
    def class_order(self) -> list[str]:
        """The model's own, unless that is by chance or would put "10" before "2"."""
        assert self.sample
        numbered = all(any(map(str.isdecimal, name)) for name in self.classes)
        loosely = numbered or self.sample.model.kind.open_ended
        return sorted(self.classes, key=naturally) if loosely else list(self.classes)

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
        self._seconds += time.perf_counter() - started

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
        if saved := self.saved.get(index):
            found: Explanation | None = situated(saved, engine)
        elif engine.advance(engine.planned, seconds):
            found = situated(result_of(engine, engine.planned).explanation, engine, _MOST_CLASSES)
        else:
            found = None
        self.meet(index, engine)
        if found:
            self._keep(index, found, engine.model)

    def meet(self, index: int, engine: Engine) -> None:
        """Learn about the model from an engine that it has answered."""
        if not self.sample:
            self.sample, self._answered = engine, index
            # Until now, there was no telling a bad instance from an outage.
            self.retry()
        self.classes |= zip(engine.model.names, engine.model.targets, strict=True)

    def adopt(self, saved: dict[int, Explanation]) -> None:
        """Take these as done. One that came from `explain` waits for the model's prediction."""
        self.saved = saved
        ready = [(i, noted) for i in self._waiting if i in saved and (noted := situation(saved[i]))]
        for index, noted in sorted(ready, key=lambda pair: pair[1].turn):
            assert self.sample
            self.classes.setdefault(display(saved[index]).name, saved[index].target)
            for other in noted.alternatives:
                self.classes.setdefault(other.name, other.target)
            self.classes.setdefault(noted.predicted, noted.predicted)
            self._keep(index, saved[index], self.sample.model)
        self._adopted = len(self.records)

    def _keep(self, index: int, explanation: Explanation, model: Model) -> None:
        label = self.labels[index] if self.labels else None
        if self.instances.dataset.has_concepts:
            explanation = in_turn(explanation, len(self.records))
        self.records[index] = found = record(index, explanation, model, self.matcher, label)
        self.summary.add(found)
        self.coverage.add(index, explanation, found.members)
