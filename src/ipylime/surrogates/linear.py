"""The linear family: the best few features, their weights, and how sure those are."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from ..samples import Floats, Indices, Masks, Samples
from .geometry import Geometry, hidden_sums, hidden_totals
from .intervals import (
    SURPRISE,
    has_extremes,
    margins_of,
    noise_margins,
    open_tail,
    stand_ins_seen,
    surprise,
)
from .proxy import Leftover, Proxy

# "auto" gives up this much fidelity for the sake of fewer features.
_SLACK = 0.02
# Weights closer than this share of the largest count as tied.
_TIE = 0.035
# No interval may be wider than this share of the largest weight, to either side.
_PRECISION = 0.045
# Rare values of a column show only after this many samples have hidden it.
_FEWEST_STAND_INS = 100
# Margins fall as the root of the samples, and faster while the proxy improves. This power of their
# shortfall is a low guess at the samples wanted, and is trusted only so far.
_CAUTIOUS_POWER, _FARTHEST = 1.5, 5.2


@dataclass(frozen=True)
class LinearFit:
    """One weight for each feature, zero where it was not selected."""

    weights: Floats
    margins: Floats
    """Half the width of each 95% interval."""
    intercept: float
    fidelity: float
    settled: bool
    stand_in_share: float = 0.0
    """The share of the output's variance that no function of the mask could explain, at least."""
    shaky: bool = False
    """Whether an interval rests on so few samples that it may be too narrow."""
    listed: int | None = None
    """For Shapley values, which keep every weight, how many are shown."""
    wanted: float = 1.0
    """It is unlikely to settle on fewer than this many times its samples."""


def crowded(samples: Samples) -> bool:
    """Whether there are too few samples to tell the features apart."""
    return not samples.complete and len(samples.masks) < 1.5 * samples.masks.shape[1]


def allowance(d: int) -> float:
    """How much further from zero the largest of d noisy weights is than one picked in advance."""
    return max(1.0, float(np.sqrt(2 * np.log(d) + 4)) / 1.96)


def fewest(curve: list[tuple[int, float]]) -> int:
    """The smallest number of features that keeps the fidelity."""
    enough = max(fidelity for _, fidelity in curve) - _SLACK
    return next(count for count, fidelity in curve if fidelity >= enough)


def shortfall(sizes: Floats, margins: Floats) -> float:
    """How many times too wide the margins of falling weights are. At one or less, the weights are
    precise, and each is apart from the next or tied with it."""
    doubt = np.hypot(margins[:-1], margins[1:])
    allowed = np.append(np.maximum(-np.diff(sizes), _TIE * sizes[0]), _PRECISION * sizes[0])
    with np.errstate(over="ignore"):
        return float((np.append(doubt, margins.max()) / (allowed + 1e-300)).max())


@lru_cache(16)
def _thinned(most: int) -> Indices:
    counts = np.unique([*range(1, min(most, 20) + 1), *np.geomspace(min(most, 20), most, 12)])
    return np.unique(counts.round().astype(int))


class Linear:
    """Fits of one output at any budget. The costly part is done once, here.

    The masks' covariance is known in closed form, so a fit needs only the output's mean and its
    covariance with each feature. Those are what is estimated.
    """

    def __init__(
        self, samples: Samples, y: Floats, inert: Masks, proxy: Callable[[], Proxy]
    ) -> None:
        self._samples, self._y = samples, y
        self._geometry = Geometry.of(samples.sizes)
        self._inert, self._live = inert, np.flatnonzero(~inert)
        self._float = np.float64 if samples.complete else np.float32
        self._constant = bool(np.ptp(y) <= 1e-13 * np.abs(y).max())
        self._stand_in_share = 0.0
        if samples.complete or self._constant or len(y) < 4:
            self._mean, self._covariances = self._moments(y)
            self._fold_means, self._fold_covariances = (
                np.array([self._mean]),
                self._covariances[None],
            )
            slopes = self._geometry.slopes(self._covariances)
            line = hidden_sums(samples.masks, slopes) - self._geometry.rate * slopes.sum()
            self._leftovers = [Leftover(samples, y - self._mean - line)]
        else:
            known = proxy().project(samples)
            believed = 1 - (1 - known.belief) * samples.randomness
            mean, covariances = self._corrections(known.residuals * believed)
            self._mean = mean + float(known.means.mean())
            self._covariances = covariances + known.covariances.mean(axis=0)
            sure_mean, sure = self._corrections(known.residuals * (1 - samples.randomness))
            self._fold_means = known.means + sure_mean
            self._fold_covariances = known.covariances + sure
            self._leftovers, self._stand_in_share = known.leftovers, known.stand_in_share

    def _moments(self, y: Floats) -> tuple[float, Floats]:
        weights, change = self._samples.weights, y - y[0]
        mean = float(weights @ change)
        return y[0] + mean, self._totals(weights * (change - mean))

    def _corrections(self, residuals: Floats) -> tuple[float, Floats]:
        """What the residuals add to the proxy's mean and covariances."""
        # The weights were scaled to sum to one. That is undone, or the samples that every seed
        # draws, which the proxy need not fit, would count for more or less by chance.
        samples = self._samples
        pulls = samples.weights * (samples.sizes[-1] / samples.weights[0]) * residuals
        return float(pulls.sum()), self._totals(pulls) - self._geometry.rate * pulls.sum()

    def _totals(self, pulls: Floats) -> Floats:
        # The instance hides nothing, and its pull can dwarf the rest beyond what float32 holds.
        unit = np.abs(pulls[1:]).max(initial=0) or 1.0
        pulls = (pulls[1:] / unit).astype(self._float)
        return unit * hidden_totals(pulls, self._samples.masks[1:])

    @cached_property
    def curve(self) -> list[tuple[int, float]]:
        """The fidelity at each number of features. Large numbers are thinned out."""
        counts = _thinned(max(1, len(self._live)))
        return list(zip(counts.tolist(), self._fidelities(counts).tolist(), strict=True))

    def fit(self, num_features: int | Literal["auto"] | None) -> LinearFit:
        d = len(self._covariances)
        if self._constant or not len(self._live):
            return LinearFit(np.zeros(d), np.zeros(d), self._mean, float(self._constant), True)
        if num_features == "auto":
            num_features = fewest(self.curve)
        count = min(num_features or d, len(self._live))
        chosen = np.flatnonzero(self._select(self._covariances[None], np.array([count]))[0, 0])
        slopes, margins, shaky = self._refit(chosen)
        size = np.abs(slopes)
        real = size > 1e-7 * size.max()
        if num_features is not None:
            # A budget is a most, so it is not filled with what is both slight and within the noise.
            real &= (size > 2 * margins) | (size > 0.08 * size.max())
        if real.any() and not real.all():
            chosen = chosen[real]
            slopes, margins, shaky = self._refit(chosen)
        weights, all_margins = np.zeros(d), np.zeros(d)
        weights[chosen], all_margins[chosen] = -slopes, margins
        intercept = self._mean + (1 - self._geometry.rate) * slopes.sum()
        fidelity = float(self._fidelities(np.array([len(chosen)]))[0])
        short = self._shortfall(chosen, slopes, margins)
        return LinearFit(
            weights,
            all_margins,
            float(intercept),
            fidelity,
            short <= 1 and self._steady(slopes),
            self._stand_in_share,
            shaky,
            wanted=self._wanted(short),
        )

    def _select(self, covariances: Floats, counts: Indices) -> Masks:
        """The best subset of each size for each row of covariances, shaped (row, size, feature).

        All features are equally correlated, so a best subset is always some of the lowest
        covariances and the rest from the highest. Trying each split finds it exactly.
        """
        values = covariances[:, self._live]
        # Rounding lets position settle exact ties, which would otherwise follow rounding errors.
        values = np.round(values / (np.abs(values).max() + 1e-300), 9)
        order = np.argsort(values, axis=1, kind="stable")
        ordered = np.take_along_axis(values, order, axis=1)
        # Every split of every size, end to end.
        sizes = np.repeat(counts, counts + 1)
        starts = np.cumsum(counts + 1) - counts - 1
        low = np.arange(len(sizes)) - np.repeat(starts, counts + 1)
        high = len(self._live) - sizes + low

        def total(terms: Floats) -> Floats:
            sums = np.zeros((len(terms), terms.shape[1] + 1))
            np.cumsum(terms, axis=1, out=sums[:, 1:])
            return np.asarray(sums.take(low, axis=1) + sums[:, -1:] - sums.take(high, axis=1))

        gain = (total(ordered**2) - self._geometry.overlap(sizes) * total(ordered) ** 2).round(12)
        best = np.maximum.reduceat(gain, starts, axis=1).repeat(counts + 1, axis=1)
        split = np.minimum.reduceat(np.where(gain == best, low, sizes), starts, axis=1)[..., None]
        rank = np.full((len(values), 1, covariances.shape[1]), -1)
        rank[:, 0, self._live] = np.argsort(order, axis=1)
        ends = (rank < split) | (rank >= split + len(self._live) - counts[:, None])
        return np.asarray(ends & (rank >= 0))

    def _refit(self, chosen: Indices) -> tuple[Floats, Floats, bool]:
        """Slopes on the chosen features alone, their margins, and whether those are shaky."""
        slopes = self._geometry.slopes(self._covariances[chosen])
        if self._samples.exact:
            return slopes, np.zeros(len(chosen)), False
        unit = float(np.ptp(self._y))
        margins, shaky = margins_of(self._leftovers, self._geometry, chosen, slopes, unit)
        if self._samples.noise is not None:
            margins = np.hypot(margins, noise_margins(self._samples, self._geometry, chosen))
        if crowded(self._samples) and len(chosen) < len(self._live):
            margins *= allowance(len(self._live))
        shaky = shaky and has_extremes(self._samples, self._y)
        return slopes, margins, shaky or open_tail(self._samples, self._y)

    def _fidelities(self, counts: Indices) -> Floats:
        """Weighted R² at each size. Each fold is predicted by a selection and fit without it."""
        if self._constant or not len(self._live):
            return np.full(len(counts), float(self._constant))
        geometry, samples, y = self._geometry, self._samples, self._y
        means = np.append(self._fold_means, self._mean)
        covariances = np.vstack([self._fold_covariances, self._covariances])
        chosen = self._select(covariances, counts)
        covariances = chosen * covariances[:, None]
        total = covariances.sum(axis=2, keepdims=True)
        slopes = chosen * (covariances - geometry.overlap(counts)[:, None] * total) / geometry.own
        at_instance = means[:, None] - geometry.rate * slopes.sum(axis=2)
        unit, folds = np.ptp(y), len(self._fold_means)
        slopes = (slopes / unit).astype(self._float)
        # A sample that any seed would draw is no stand-in for others, so the whole fit predicts it.
        random = samples.weights * samples.randomness
        parts: list[tuple[slice | Indices, Floats]] = [
            *((slice(fold, None, folds), random) for fold in range(folds)),
            (np.flatnonzero(samples.randomness < 1), samples.weights - random),
        ]
        error = np.zeros(len(counts))
        for (rows, weights), fitted, start in zip(parts, slopes, at_instance, strict=True):
            misses = hidden_sums(samples.masks[rows], fitted.T) + (start - y[rows, None]) / unit
            error += weights[rows] @ misses**2
        spread = samples.weights @ ((y - samples.weights @ y) / unit) ** 2
        return np.asarray(1 - error / (spread + 1e-300))

    def _steady(self, slopes: Floats) -> bool:
        """Whether the samples have had their chance to meet what is rare."""
        if self._samples.covariate_count and stand_ins_seen(self._samples) < _FEWEST_STAND_INS:
            return False
        return bool(surprise(self._leftovers[0], self._geometry) <= SURPRISE * np.abs(slopes).max())

    def _wanted(self, short: float) -> float:
        n, d = self._samples.masks.shape
        # A proxy that lacks the samples for its columns can become exact all at once.
        if n < 2 * (d + self._samples.covariate_count):
            return 1.0
        return float(min(min(short, _FARTHEST) ** _CAUTIOUS_POWER, _FARTHEST))

    def _shortfall(self, chosen: Indices, slopes: Floats, margins: Floats) -> float:
        geometry = self._geometry
        others = ~self._inert
        others[chosen] = False
        unexplained = self._covariances[others] - geometry.shared * slopes.sum()
        runner_up = np.abs(unexplained).max(initial=0) / geometry.own
        order = np.argsort(-np.abs(slopes))
        sizes = np.append(np.abs(slopes[order]), runner_up)
        return shortfall(sizes, np.append(margins[order], margins[order[-1]]))
