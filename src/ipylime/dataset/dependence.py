"""How far the predictions rest on the features that should not matter."""

import time
from collections.abc import Iterable
from functools import partial
from itertools import islice

from .dataset_run import DatasetRun
from .records import Record


class Dependence:
    """The instances that have an ignored feature, and what each prediction does without them.

    The explanations give an estimate at once. The real model's answers then replace it in steps.
    """

    def __init__(self, run: DatasetRun, ignored: Iterable[str]) -> None:
        self._run, self.ignored = run, frozenset(ignored)
        self.effects: dict[int, float] = {}
        """For a class, 1 if the prediction changes. For an amount, how far it moves."""
        self.using: set[int] = set()
        """Those in which an ignored feature has a weight, for any class."""
        self.unchecked: dict[int, set[int]] = {}
        """The marked features of each instance that the model has yet to be asked about."""
        self.failed = self._seen = 0
        self.catch_up()

    @property
    def changed(self) -> list[int]:
        return sorted(index for index, size in self.effects.items() if size)

    def catch_up(self) -> None:
        """Take in the instances that were explained since the last call."""
        run, known = self._run, self._run.matcher.known
        for record in islice(run.records.values(), self._seen, None) if self.ignored else ():
            marked = run.instances.dataset.marked(record.entry, self.ignored)
            for key, features in record.members.items():
                marked.update(features if known[key].name in self.ignored else ())
            if marked:
                keys = [key for key, own in record.members.items() if marked.intersection(own)]
                self.effects[record.index] = _estimate(record, keys)
                self.unchecked[record.index] = marked
                if keys:
                    self.using.add(record.index)
            self._seen += 1

    def advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self.unchecked and time.perf_counter() < deadline:
            index = next(reversed(self.unchecked))
            # The estimate then stands, and the screen says that some of the count is estimated.
            self.failed += bool(self._run.failure_of(partial(self._measure, index)))
            del self.unchecked[index]

    def _measure(self, index: int) -> None:
        instances, record = self._run.instances, self._run.records[index]
        marks = self.ignored, self.unchecked[index]
        keywords, hidden = instances.dataset.isolating(record.entry, *marks)
        engine = instances.session(index, **keywords).engine
        model = engine.model
        trial = engine.what_ifs.attempt(engine.modality.features if hidden is None else hidden, {})
        target = model.names.index(record.predicted)
        if record.numeric:
            self.effects[index] = abs(float(trial.outputs[target]) - record.confidence)
        else:
            before = model.verdict(engine.outputs(), engine.decision(), target)
            self.effects[index] = float(
                model.verdict(trial.outputs, trial.winner, target) != before
            )


def _estimate(record: Record, keys: list[str]) -> float:
    lost = {
        name: sum(weights.get(key, 0) for key in keys) for name, weights in record.weights.items()
    }
    if record.numeric:
        return abs(lost[record.predicted])
    standings = record.standings
    winner = max(lost, key=lambda name: standings[name] - lost[name])
    return float(winner != max(lost, key=standings.__getitem__))
