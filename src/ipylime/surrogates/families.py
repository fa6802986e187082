"""The table of families, and their fits to one output. Nothing is fitted until it is asked for."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, Protocol, TypeAlias

import numpy as np

from ..samples import Coalitions, Floats, Masks, Samples
from .folds import FOLDS, Fold
from .forms import Form
from .linear import Linear, LinearFit, fewest
from .one_core import one_core
from .pairs import Pairs
from .proxy import Proxy
from .rules import RuleList, Rules
from .shapley import Shapley
from .sums import Sum
from .tree import Node, Tree

Budget: TypeAlias = int | Literal["auto"] | None

# Fidelities this close are tied, and this far apart are clearly different.
_TIE, _CLEAR = 0.01, 0.1
# From this many features, the proxy's regression is large enough to share among cores.
_WIDE = 1000


class Grower(Protocol):
    def grow(self, budget: int) -> Form:
        """The best form that reads at most this many distinct features."""


@dataclass(frozen=True)
class Family:
    form: type[Form]
    grower: Callable[[Fold], Grower] | None
    """None for the linear family, which has an estimator of its own."""
    subject: str
    """What a sentence calls its form, in the plural."""


FAMILIES = {
    "linear": Family(Sum, None, "these weights"),
    "pairs": Family(Sum, Pairs, "these weights and pairs"),
    "tree": Family(Node, Tree, "this tree's leaves"),
    "rules": Family(RuleList, Rules, "these rules"),
}
"""From the simplest, which wins a tie."""


@dataclass(frozen=True)
class Fit:
    family: str
    form: Form
    fidelity: float
    shaky: bool = False
    """Whether an interval rests on so few samples that it may be too narrow."""


def most_faithful(fidelities: Mapping[str, float]) -> str:
    best = max(fidelities.values())
    return next(family for family in FAMILIES if fidelities[family] >= best - _TIE)


def clearly_better(fidelities: Mapping[str, float], family: str) -> str | None:
    """The family to switch to, if that is worth suggesting."""
    best = most_faithful(fidelities)
    return best if fidelities[best] >= max(fidelities[family], 0) + _CLEAR else None


def _yields(form: Form, fidelity: float, linear: float) -> bool:
    """Whether a sum has no pair that helps, so that the linear family's sharper weights stand."""
    if not isinstance(form, Sum):
        return False
    return fidelity <= linear or all(len(term.features) == 1 for term in form.terms)


class Surrogates:
    """Every family's fits to the same samples. `cut` parts yes from no, for a classifier."""

    def __init__(
        self,
        samples: Samples,
        y: Floats,
        inert: Masks,
        cut: float | None,
        proxy: Callable[[], Proxy],
    ) -> None:
        self._samples, self._y, self._inert, self._cut = samples, y, inert, cut
        with one_core() if len(inert) < _WIDE else nullcontext():
            self._linear: Linear | Shapley
            if isinstance(samples, Coalitions):
                self._linear, self._families = Shapley(samples, y, inert), ["linear"]
            else:
                self._linear, self._families = Linear(samples, y, inert, proxy), list(FAMILIES)
        self._lines: dict[Budget, LinearFit] = {}
        self._growers: dict[tuple[str, int], Grower] = {}
        self._grown: dict[tuple[str, int, int], tuple[Form, float]] = {}
        self._fits: dict[tuple[str, int], Fit] = {}

    def linear(self, budget: Budget) -> LinearFit:
        if budget not in self._lines:
            with one_core():
                self._lines[budget] = self._linear.fit(budget)
        return self._lines[budget]

    def fit(self, family: str, budget: Budget) -> Fit:
        if family == "auto":
            family = most_faithful(self.fidelities(budget))
        if not FAMILIES[family].grower:
            return self._plain(family, budget)
        count = fewest(self.curve(family)) if budget == "auto" else self._count(budget)
        if (family, count) not in self._fits:
            form, fidelity = self._judged(family, count)
            plain = _yields(form, fidelity, self.linear(count).fidelity)
            found = self._plain(family, count) if plain else Fit(family, form, fidelity)
            self._fits[family, count] = found
        return self._fits[family, count]

    def fidelities(self, budget: Budget) -> dict[str, float]:
        return {family: self.fit(family, budget).fidelity for family in self._families}

    def curve(self, family: str) -> list[tuple[int, float]]:
        """The fidelity at each budget. Large budgets are thinned out."""
        line = self._linear.curve
        if not FAMILIES[family].grower:
            return line
        found = [(count, *self._judged(family, count), least) for count, least in line]
        return [
            (count, least if _yields(form, fidelity, least) else fidelity)
            for count, form, fidelity, least in found
        ]

    def survey(self, budget: Budget, seconds: float) -> dict[str, float] | None:
        """Work on `fidelities` for about this long. None while there is more to do."""
        deadline = time.perf_counter() + seconds
        for _ in self._steps(budget):
            if time.perf_counter() > deadline:
                return None
        return self.fidelities(budget)

    def _steps(self, budget: Budget) -> Iterator[object]:
        """The work in short pieces. Each is cached, so going through them again is quick."""
        counts = [self._count(budget)] if budget != "auto" else dict(self._linear.curve)
        for family in (name for name in self._families if FAMILIES[name].grower):
            yield from (fold.shortlist for fold in self._folds)
            for place, count in product(range(len(self._folds)), counts):
                yield self._grow(family, place, count)

    def _count(self, budget: int | None) -> int:
        return min(budget or len(self._inert), len(self._inert))

    def _plain(self, family: str, budget: Budget) -> Fit:
        line = self.linear(budget)
        return Fit(
            family,
            Sum.of_weights(line.intercept, line.weights, line.margins),
            line.fidelity,
            line.shaky,
        )

    @cached_property
    def _folds(self) -> list[Fold]:
        """The whole, and then the samples without each fold."""
        left_out = [] if self._samples.exact or len(self._y) < 2 else range(FOLDS)
        return [Fold(self._samples, self._y, self._inert, self._cut, k) for k in (None, *left_out)]

    def _judged(self, family: str, count: int) -> tuple[Form, float]:
        """The form from all the samples, and the weighted R² that it can be expected to have."""
        grown = [self._grow(family, place, count) for place in range(len(self._folds))]
        variance = self._folds[0].variance
        return grown[0][0], 1 - sum(error for _, error in grown) / (variance or np.inf)

    def _grow(self, family: str, place: int, count: int) -> tuple[Form, float]:
        """One fold's form, and its part of the squared error."""
        if (family, place, count) in self._grown:
            return self._grown[family, place, count]
        fold, samples, grower = self._folds[place], self._samples, FAMILIES[family].grower
        assert grower
        # The largest form serves every budget that it fits in, which makes the curve cheap.
        if count < len(self._inert):
            largest = self._grow(family, place, len(self._inert))
            if len(largest[0].used) <= count:
                self._grown[family, place, count] = largest
                return largest
        if (family, place) not in self._growers:
            self._growers[family, place] = grower(fold)
        form = self._growers[family, place].grow(count)
        # A sample that any seed would draw is no stand-in for others, so the whole fit predicts it.
        shares = samples.weights * (1 - samples.randomness if fold.whole else samples.randomness)
        rows = np.flatnonzero(shares) if fold.whole else slice(place - 1, None, FOLDS)
        misses = (form.predict(samples.masks[rows]) - self._y[rows]) / (fold.unit or np.inf)
        self._grown[family, place, count] = form, float(shares[rows] @ misses**2)
        return self._grown[family, place, count]
