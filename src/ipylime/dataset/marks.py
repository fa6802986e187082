"""What a user says about features, and how far the predictions rest on the unwanted ones."""

import time
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

from ..modalities.table import Table
from ..readable import find, loose
from .appearance import APPEARANCES
from .dataset_run import DatasetRun
from .records import Record


@dataclass(frozen=True)
class Marks:
    """The feedback given in `Explore`, as a fit function receives it.

    Attributes
    ----------
    ignored
        The words (in lower case), columns or concepts that should not matter.
    expected
        The class that each word, column, condition or concept should count for.
    regions
        For each marked concept, the names of its regions or windows, by position in `X`.
    """

    ignored: tuple[str, ...]
    expected: Mapping[str, Hashable]
    regions: Mapping[str, Mapping[int, tuple[str, ...]]]


def feature_name(run: DatasetRun, name: Hashable) -> str:
    """A word, column or concept in its usual spelling. Any word will do, even one not yet seen."""
    assert run.sample
    modality, known = run.sample.modality, run.matcher.known
    if run.instances.modality == "text":
        if not (isinstance(name, str) and name.strip()):
            raise ValueError(f"{name!r} is not a word.\nGive words as strings, such as ['host'].")
        return loose(name)
    if name in known:
        return known[str(name)].name
    if isinstance(modality, Table):
        return modality.feature(name)
    names = list(known)
    return names[
        find("concept" if run.instances.modality in APPEARANCES else "feature", name, names)
    ]


def class_name(run: DatasetRun, target: Hashable) -> str:
    """The name under which a class is shown."""
    assert run.sample
    model, names = run.sample.model, list(run.classes)
    if model.knows(target):
        return model.names[model.find(target)]
    return names[find("class", target, list(run.classes.values()))]


def expectation(run: DatasetRun, name: str, target: Hashable) -> tuple[str, Hashable]:
    """A feature and the class that it should count for. A column may come with a condition."""
    key = name if name in run.matcher.known else feature_name(run, name)
    return key, run.classes[class_name(run, target)]


def collect(run: DatasetRun, ignored: Iterable[str], expected: Mapping[str, Hashable]) -> Marks:
    ignored, regions = tuple(ignored), {}
    if run.instances.modality in APPEARANCES:
        regions = {
            name: {
                index: tuple(one.explanation.features[i] for i in one.members[name])
                for index, one in sorted(run.records.items())
                if name in one.members
            }
            for name in (*ignored, *expected)
        }
    return Marks(ignored, dict(expected), regions)


class Dependence:
    """The predictions that use the ignored features, and what hiding those does to each.

    The explanations give an estimate at once. The real model's answers then replace it in steps.
    """

    def __init__(self, run: DatasetRun, ignored: Iterable[str]) -> None:
        self._run, self._ignored = run, frozenset(ignored)
        self.effects: dict[int, float] = {}
        """For a class, 1 if the prediction changes. For an amount, how far it moves."""
        self.failed = 0
        self._unchecked: list[int] = []
        self.catch_up()

    @property
    def unchecked(self) -> int:
        return len(self._unchecked)

    def catch_up(self) -> None:
        """Take in the instances that were explained since the last call."""
        users, records = self._run.summary.users, self._run.records
        using = set[int]().union(*(users.get(name, ()) for name in self._ignored))
        for index in using - self.effects.keys():
            self.effects[index] = self._estimate(records[index])
            self._unchecked.append(index)

    def advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self._unchecked and time.perf_counter() < deadline:
            index = self._unchecked[-1]
            try:
                self.effects[index] = self._measure(self._run.records[index])
            except Exception:
                # The estimate stands, and the screen says that some of the count is estimated.
                self.failed += 1
            self._unchecked.pop()

    def _keys(self, record: Record) -> list[str]:
        known = self._run.matcher.known
        return [key for key in record.members if known[key].name in self._ignored]

    def _estimate(self, record: Record) -> float:
        keys = self._keys(record)
        lost = {
            name: sum(weights.get(key, 0) for key in keys)
            for name, weights in record.weights.items()
        }
        if record.numeric:
            return abs(lost[record.predicted])
        standings = record.standings
        winner = max(lost, key=lambda name: standings[name] - lost[name])
        return float(winner != max(lost, key=standings.__getitem__))

    def _measure(self, record: Record) -> float:
        engine = self._run.instances.explainer(record.index)._engine
        names, view = engine.modality.features, record.explanation._display["instance"]
        hidden = {names[i] for key in self._keys(record) for i in record.members[key]}
        # A marked feature goes even where it was too slight to be among the selected ones.
        if view["kind"] == "text":
            words = zip(view["owners"], view["pieces"][1::2], strict=True)
            hidden |= {names[i] for i, word in words if loose(word) in self._ignored}
        hidden |= self._ignored.intersection(names)
        trial, model = engine.attempt(hidden, {}), engine.model
        target = model.names.index(record.predicted)
        if record.numeric:
            return abs(float(trial.outputs[target]) - record.confidence)
        before = model.verdict(engine.outputs(), engine.decision(), target)
        return float(model.verdict(trial.outputs, trial.winner, target) != before)
