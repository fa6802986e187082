"""Sending some inputs again, to measure how a model's replies vary and to average that out."""

import heapq
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..models import Model, WritingModel
from ..samples import Indices, Samples
from .answers import Answers

# The instance is repeated first, so that a run which is cut short has some measure of the noise.
_EARLY = 3


class Repeats:
    """It does nothing unless the model is read by its replies, each of which is a draw."""

    def __init__(self, model: Model, answers: Answers) -> None:
        self._model = model if isinstance(model, WritingModel) else None
        self._answers = answers
        self.wanted = bool(self._model and self._model.reading.keeps_replies)
        self._done: list[int] = []
        self._total = self._checks = self._early = 0

    def __len__(self) -> int:
        return len(self._done)

    def plan(self, total: int, whole: float) -> int:
        """Set some of the calls aside, unless `whole` samples would just fit. Gives the rest."""
        if not (self.wanted and self._model):
            return total
        checks = max(min(8, total // 4), total // 8)
        self._total, self._checks = (
            total,
            int(min(checks, total - whole if whole <= total else checks)),
        )
        left = budget.left if (budget := self._model.meter.budget) else total
        self._early = int(min(_EARLY, self._checks, left / 6))
        return total - self._checks

    def most(self, calls: int) -> int:
        """The most calls that a run may come to, given the most for its samples."""
        varies = self._model and self._model.reading.varies
        return max(calls + max(self._checks, len(self)), self._total if varies else 0)

    def early(self) -> list[int]:
        """The rows to repeat as soon as there are samples. The instance has the first."""
        return self._undone([0] * self._early)

    def late(self, sampled: Callable[[], tuple[Samples, Indices]], calls: int) -> list[int]:
        """Once the samples are in: the weightiest, and if replies vary, as many as fit."""
        if not (self.wanted and self._model):
            return []
        samples, rows = sampled()
        weights = np.bincount(rows, samples.weights)
        others = [int(row) for row in np.argsort(-weights, kind="stable") if row and weights[row]]
        own = min(_EARLY, self._checks)
        planned = [0] * own + others[: self._checks - own]
        if not (checks := self._undone(planned)) and self._model.reading.varies:
            counts = Counter(self._done)
            # Each goes where it takes the most variance out of the weights.
            gains = [(_gain(weights[row], counts[row]), row) for row in (0, *others)]
            heapq.heapify(gains)
            for _ in range(min(self._total - calls, self._batch)):
                checks.append(row := gains[0][1])
                counts[row] += 1
                heapq.heapreplace(gains, (_gain(weights[row], counts[row]), row))
        return checks

    @property
    def _batch(self) -> int:
        assert self._model
        return self._model.meter.batch(1, self._total)

    def _undone(self, rows: list[int]) -> list[int]:
        return list((Counter(rows) - Counter(self._done)).elements()) if rows else []

    def send(self, rows: list[int]) -> None:
        """One batch of these."""
        self._answers.repeat(rows := rows[: self._batch])
        self._done += rows

    def measured(self, samples: Samples, rows: Indices, target: int) -> Samples:
        """The samples, with the noise in each one's output."""
        if not (self._model and self._model.reading.varies):
            return samples
        return replace(samples, noise=self._model.noise(self._answers.stored(rows), target))


def _gain(weight: float, repeats: int) -> float:
    return -(weight**2) / ((repeats + 1) * (repeats + 2))
