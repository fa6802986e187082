"""Shapley values: the linear fit under Shapley's kernel, held at the full and empty masks.

They are linear in the model, so they are those of a proxy, which cost no call, plus an estimate of
those of what the proxy misses. A bad proxy costs precision and not correctness.
"""

from typing import Literal

import numpy as np

from ..samples import Coalitions, Floats, Masks, blocks
from .geometry import hidden_sums
from .intervals import SURPRISE, widened
from .linear import LinearFit, shortfall
from .shapley_proxy import Imitation, imitate

_FEWEST_PAIRS = 8
"""With fewer, no proxy is fitted, and the intervals span the output's range."""
_FEWEST_TO_SETTLE = 100
_EXPLAINED = 0.95
""""auto" lists the fewest values that make this share of their total size."""


class Shapley:
    """One output's values. A budget changes only how many are listed."""

    def __init__(self, samples: Coalitions, y: Floats, inert: Masks) -> None:
        y, d = y.astype(float), len(inert)
        # Before any reference is answered, the instance stands in for them.
        ends, gaps = y[samples.ends] if len(y) > 1 else y, samples.gaps(y)
        active = (samples.references.codes[: len(ends)] != 0) & ~inert
        unit = float(np.ptp(y)) if np.ptp(y) > 1e-13 * np.abs(y).max() else 0.0
        few = len(gaps) < _FEWEST_PAIRS and not samples.complete
        proxy = Imitation(np.zeros(active.shape), np.zeros(d), gaps, gaps)
        if unit and len(gaps) >= _FEWEST_PAIRS and not samples.exact:
            proxy = imitate(samples, y, active)
        values, variance, unsteadiness = _corrected(samples, proxy, active, ends - y[0])
        values[np.abs(values) <= 1e-12 * unit if unit else slice(None)] = 0

        randomness, largest = samples.randomness[samples.firsts], np.abs(values).max()
        typical = randomness @ samples.pulls**2 / (samples.pulls.sum() + 1e-300) / 2
        margins = np.full(d, unit) if few else np.zeros(d)
        if largest and not (few or samples.exact):
            margins = widened(variance, unsteadiness, np.abs(values), typical)[0]
        self.curve: list[tuple[int, float]] = []
        self._values, self._margins = values, margins * active.any(axis=0)
        self._intercept = float(ends.mean())
        surprise = typical * np.abs(randomness * proxy.misses).max(initial=0)
        self._steady = len(gaps) >= _FEWEST_TO_SETTLE and surprise <= SURPRISE * largest
        misses, weights = y - y[0] + hidden_sums(samples.masks, values), samples.weights
        spread = weights @ (y - weights @ y) ** 2
        self._fidelity = float(1 - weights @ misses**2 / spread) if unit and spread else 1.0
        self._constant = not unit

    def fit(self, budget: int | Literal["auto"] | None) -> LinearFit:
        order = np.argsort(-np.abs(self._values), kind="stable")
        sizes = np.abs(self._values[order])
        if budget == "auto":
            budget = 1 + int(sizes.cumsum().searchsorted(_EXPLAINED * sizes.sum()))
        listed = min(budget or len(sizes), int(np.count_nonzero(sizes)))
        leading = slice(listed + 1)
        settled = self._steady and shortfall(sizes[leading], self._margins[order[leading]]) <= 1
        parts = self._values, self._margins, self._intercept, self._fidelity
        return LinearFit(*parts, settled or self._constant, listed=listed)


def _corrected(
    samples: Coalitions, proxy: Imitation, active: Masks, totals: Floats
) -> tuple[Floats, Floats, Floats]:
    """The values, and the sums of the second and fourth powers of the pairs' pulls on them."""
    # What the proxy leaves of a reference's total is shared evenly. The pairs then only move it
    # between the features that differ there, so the values add up however few the pairs are.
    sizes = np.maximum(active.sum(axis=1), 1)
    even = (totals - proxy.effects.sum(axis=1)) / sizes
    values = -(proxy.effects + active * even[:, None]).mean(axis=0)
    masks, randomness = samples.masks[samples.firsts], samples.randomness[samples.firsts]
    variance, unsteadiness = proxy.variance.copy(), np.zeros(len(values))
    noise = np.zeros(len(masks))
    if samples.noise is not None:
        # The spread between pairs shows a model's own noise only in pairs that may not be met.
        own, shares = samples.noise**2, active / sizes[:, None] / len(active)
        noise = (1 - randomness) * (own[samples.firsts] + own[samples.ends.stop + 1 :: 2])
        variance += own[0] * shares.sum(axis=0) ** 2 + own[1 : 1 + len(active)] @ shares**2
    for rows in blocks(*masks.shape):
        sources = samples.sources[rows]
        kept = masks[rows] & active[sources]
        count, size = kept.sum(axis=1), sizes[sources]
        pulls = (kept - active[sources] * (count / size)[:, None]) * samples.pulls[rows, None]
        given = even[sources] * (size - 2 * count)
        values += (proxy.residuals[rows] - given) @ pulls
        squares = (randomness[rows] * (proxy.misses[rows] - given) ** 2)[:, None] * pulls**2
        variance += squares.sum(axis=0)
        unsteadiness += (squares**2).sum(axis=0)
        variance += noise[rows] @ pulls**2
    return values, variance, unsteadiness
