"""The features that matter across a data set, kept up to date as instances are explained."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..export.report import display
from ..readable import loose
from .matching import CommonFeature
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


@dataclass(slots=True)
class Tally:
    """One feature's weights for one class."""

    weights: dict[int, float] = field(default_factory=dict)
    raising: float = 0.0
    lowering: float = 0.0
    supporting: list[int] = field(default_factory=list)
    opposing: list[int] = field(default_factory=list)
    """These two hold only the instances where the sign is clear."""

    @property
    def mixed(self) -> bool:
        fewer, more = sorted((len(self.supporting), len(self.opposing)))
        return fewer > 0 and fewer >= _LEAST_MINORITY * (fewer + more)


class Summary:
    def __init__(self, known: Mapping[str, CommonFeature]) -> None:
        self._known = known
        self.tallies: dict[str, dict[str, Tally]] = {}
        """By key, then by class."""
        self._totals: dict[str | None, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self.users: dict[str, set[int]] = defaultdict(set)
        """The instances whose explanations use each word, column or concept."""
        self.predicted: Counter[str] = Counter()

    def add(self, record: Record) -> None:
        self.predicted[record.predicted] += 1
        for target, weights in record.weights.items():
            for key, weight in weights.items():
                tally = self.tallies.setdefault(key, {}).setdefault(target, Tally())
                tally.weights[record.index] = weight
                tally.raising += max(weight, 0)
                tally.lowering += max(-weight, 0)
                if (target, key) in record.clear:
                    (tally.supporting if weight > 0 else tally.opposing).append(record.index)
                self._totals[target][key] += max(weight, 0)
                if target == display(record.explanation).name:
                    self._totals[None][key] += abs(weight)
                    self.users[self._known[key].name].add(record.index)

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
        tallies, shared = self.tallies[key], self._known[key]
        favoured = max(tallies, key=lambda name: tallies[name].raising - tallies[name].lowering)
        target = scope or favoured
        tally = tallies.get(target, Tally())
        importance = self._totals[scope].get(key, 0) / self.predicted.total()
        return Finding(
            shared.name, shared.label, target, importance, dict(tally.weights), tally.mixed, key
        )

    def examples(self, key: str, target: str) -> list[int]:
        """The strongest clear case for the class and against it, as far as there are any."""
        tally = self.tallies[key].get(target, Tally())
        sides = filter(None, (tally.supporting, tally.opposing))
        return [max(side, key=lambda index: abs(tally.weights[index])) for side in sides]

    def disagreeing(self, name: str, target: str) -> list[int]:
        """Where a word, condition, column or concept clearly counts against the class."""
        keys = [name] if name in self.tallies else []
        keys = keys or [key for key in self.tallies if self._known[key].name == name]
        tallies = (self.tallies[key].get(target, Tally()) for key in keys)
        return sorted({index for tally in tallies for index in tally.opposing})


def spread(finding: Finding, most: int) -> list[float]:
    """The weights in order, thinned to evenly spaced ranks if there are many."""
    weights = np.sort(np.fromiter(finding.weights.values(), float))
    ranks = np.linspace(0, len(weights) - 1, min(most, len(weights))).round().astype(int)
    return list(weights[ranks].tolist())
