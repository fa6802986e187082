"""The features that matter across a data set, kept up to date as instances are explained."""

import heapq
from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..export.report import display
from ..modalities.dataset import CommonFeature
from ..readable import loose
from .records import Record

# With intervals of 95%, about one weight in forty takes the wrong side by chance.
_LEAST_MINORITY = 0.05


@dataclass(frozen=True)
class Finding:
    """How one word, condition or concept bears on one class, over a data set.

    Attributes
    ----------
    name
        What to mark: the word in lower case, the column, or "concept 3".
    label
        The feature for reading: "age > 48".
    target
        The name of the class that the weights are for.
    importance
        The summed size of the weights, divided by the number of instances.
    weights
        The weight in each instance whose explanation uses the feature, by position in `X`.
    mixed
        Whether it clearly counts for the class in some instances and against it in others.
    """

    name: str
    label: str
    target: str
    importance: float
    weights: Mapping[int, float] = field(repr=False)
    mixed: bool
    _key: str = field(repr=False)


def key_of(finding: Finding) -> str:
    """What tells its feature from every other: the word, the condition, or "concept 3"."""
    return finding._key


@dataclass(slots=True)
class Tally:
    """One feature's weights for one class."""

    weights: dict[int, float] = field(default_factory=dict)
    raising: float = 0.0
    lowering: float = 0.0
    clear: list[int] = field(default_factory=list)
    """The instances in whose own explanation the weight is clear."""


class Summary:
    def __init__(self, known: Mapping[str, CommonFeature]) -> None:
        self._known = known
        self.tallies: dict[str, dict[str, Tally]] = {}
        """By key, then by class."""
        self._totals: dict[str | None, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._largest = array("d")
        self._slight: float | None = None
        self.predicted: Counter[str] = Counter()

    def add(self, record: Record) -> None:
        self.predicted[record.predicted] += 1
        self._largest.append(np.abs(record.explanation.weights).max())
        self._slight = None
        for target, weights in record.weights.items():
            for key, weight in weights.items():
                tally = self.tallies.setdefault(key, {}).setdefault(target, Tally())
                tally.weights[record.index] = weight
                tally.raising += max(weight, 0)
                tally.lowering += max(-weight, 0)
                if (target, key) in record.clear:
                    tally.clear.append(record.index)
                self._totals[target][key] += max(weight, 0)
                if target == display(record.explanation).name:
                    self._totals[None][key] += abs(weight)

    def leading(self, target: str | None, most: int | None, search: str = "") -> list[Finding]:
        """The heaviest features overall, or those that count most for one class."""
        totals, wanted = self._totals[target], loose(search)
        keys = [key for key, total in totals.items() if total]
        if wanted:
            keys = [key for key in keys if wanted in loose(self._known[key].label)]
        ranked = heapq.nlargest(len(keys) if most is None else most, keys, totals.__getitem__)
        return [self.finding(key, target) for key in ranked]

    def finding(self, key: str, scope: str | None) -> Finding:
        """The feature for one class, or else for the class that it counts for most."""
        tallies, common = self.tallies[key], self._known[key]
        favoured = max(tallies, key=lambda name: tallies[name].raising - tallies[name].lowering)
        target = scope or favoured
        tally = tallies.get(target, Tally())
        importance = self._totals[scope].get(key, 0) / self.predicted.total()
        fewer, more = sorted(map(len, self.sides(key, target)))
        mixed = fewer > 0 and fewer >= _LEAST_MINORITY * (fewer + more)
        return Finding(
            common.name, common.label, target, importance, dict(tally.weights), mixed, key
        )

    def sides(self, key: str, target: str) -> tuple[list[int], list[int]]:
        """Where a feature clearly counts for the class, and where it clearly counts against."""
        if self._slight is None:
            # Where the model is all but certain, even an explanation's largest weight is slight.
            self._slight = 0.1 * float(np.quantile(self._largest, 0.75))
        tally = self.tallies[key].get(target, Tally())
        clear = [index for index in tally.clear if abs(tally.weights[index]) > self._slight]
        return [i for i in clear if tally.weights[i] > 0], [
            i for i in clear if tally.weights[i] < 0
        ]

    def disagreeing(self, name: str, target: str) -> list[int]:
        """Where a word, condition, column or concept clearly counts against the class."""
        keys = [name] if name in self.tallies else []
        keys = keys or [key for key in self.tallies if self._known[key].name == name]
        return sorted({index for key in keys for index in self.sides(key, target)[1]})


def spread(finding: Finding, most: int) -> list[float]:
    """The weights in order, thinned to evenly spaced ranks if there are many."""
    weights = np.sort(np.fromiter(finding.weights.values(), float))
    ranks = np.linspace(0, len(weights) - 1, min(most, len(weights))).round().astype(int)
    return list(weights[ranks].tolist())
