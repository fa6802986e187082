"""Fits to the few inputs of a coarse look, by way of an emulator of the model."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ..samples import Floats, Glimpses, Masks
from .emulator import Emulator
from .families import Budget, Fit, Surrogates
from .linear import LinearFit, fewest
from .one_core import one_core
from .proxy import Proxy
from .sums import Sum

# As shares of the largest effect: the least that is listed for a feature, and for one of a group.
_SLIGHT, _SLIGHT_IN_GROUP = 0.01, 0.08


class Outline(Surrogates):
    """The families are fitted to what the emulator expects of draws that were never sent."""

    def __init__(self, samples: Glimpses, y: Floats, inert: Masks) -> None:
        draws = samples.around
        with one_core():
            emulator = Emulator(samples.masks, y)
            expected, doubt = emulator.outputs(draws.masks)
        # What the emulator does not know is noise to a surrogate, and lowers its fidelity.
        guessed = expected + doubt * np.random.default_rng(0).standard_normal(len(doubt))
        # Taken as complete, the draws need no proxy to correct them.
        whole = replace(draws, complete=True)
        super().__init__(whole, guessed, inert, None, lambda: Proxy(draws, guessed))
        effects, margins = emulator.effects(draws.sizes)
        self._effects, self._margins = effects * ~inert, margins * ~inert
        self._groups = emulator.groups
        self._mean = float(draws.weights @ expected)

    def linear(self, budget: Budget) -> LinearFit:
        count = fewest(self._curve) if budget == "auto" else self._count(budget)
        samples, y = self._samples, self._y
        weights = self._effects if budget is None else self._effects * self._chosen(count)
        line = samples.masks @ weights
        intercept = self._mean - float(samples.weights @ line)
        error, spread = (samples.weights @ (y - one) ** 2 for one in (intercept + line, self._mean))
        fidelity = 1 - float(error / spread) if self._effects.any() else 1.0
        # A weight that is left out is not known to be zero.
        margins = self._margins + np.abs(self._effects - weights)
        return LinearFit(weights, margins, intercept, fidelity, settled=False)

    def _chosen(self, count: int) -> Masks:
        """The strongest features, in whole groups unless the first is too large for that."""
        sizes, grouped = np.abs(self._effects), np.bincount(self._groups)[self._groups] > 1
        order = np.argsort(-sizes, kind="stable")
        order = order[(sizes > np.where(grouped, _SLIGHT_IN_GROUP, _SLIGHT) * sizes.max())[order]]
        chosen = np.zeros(len(sizes), dtype=bool)
        for group in dict.fromkeys(self._groups[order].tolist()):
            if (more := chosen | (self._groups == group)).sum() > count:
                break
            chosen = more
        return chosen if chosen.any() else np.isin(np.arange(len(sizes)), order[:count])

    def fit(self, family: str, budget: Budget) -> Fit:
        fit = super().fit(family, budget)
        if not isinstance(fit.form, Sum):
            return replace(fit, shaky=False)
        # No term is known better than the emulator knows its features.
        terms = tuple(
            replace(term, margin=max(term.margin, *self._margins[list(term.features)].tolist()))
            for term in fit.form.terms
        )
        return replace(fit, form=replace(fit.form, terms=terms), shaky=False)

    @cached_property
    def _curve(self) -> list[tuple[int, float]]:
        return [(count, self.linear(count).fidelity) for count, _ in self._linear.curve]

    def curve(self, family: str) -> list[tuple[int, float]]:
        return self._curve if family == "linear" else super().curve(family)
