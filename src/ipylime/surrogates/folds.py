"""The samples that one fit may see, and the features and pairs that stand out in them.

Every family but the linear one is fitted once to all the samples, and once without each fold to
measure its fidelity. The search for candidates is part of the fit, so each fold has its own.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from ..samples import Floats, Indices, Masks, Samples

FOLDS = 4
_MOST_PAIRS = 5
# A pair must account for this share of the output's variance.
_SLIGHT = 0.004
_FIRST_SINGLES, _MORE_SINGLES, _CANDIDATE_PAIRS = 24, 40, 24
# Up to this many features every pair is tried.
_FEW = 12
# The screen takes every pair of this many features, and of more while that costs few products.
_SCREENED, _PRODUCTS = 256, 6e8


@dataclass(frozen=True)
class Shortlist:
    singles: list[int]
    """From the strongest. The members of the pairs are among them."""
    pairs: list[tuple[int, int]]
    covariance: Floats
    """Of the singles' and the pairs' indicators of being kept, and lastly the output."""
    rates: Floats
    """How often each single is hidden, and each pair is broken."""


class Fold:
    """The samples without fold `left_out` (sample i is in fold i % FOLDS), or all for None."""

    def __init__(
        self, samples: Samples, y: Floats, inert: Masks, cut: float | None, left_out: int | None
    ) -> None:
        weights = samples.weights
        if left_out is not None:
            # A sample that any seed would draw is in every fold.
            seen = (np.arange(len(y)) % FOLDS != left_out) * FOLDS / (FOLDS - 1)
            weights = weights * np.where(samples.randomness < 0.01, 1, seen)
        rows = np.flatnonzero(weights)
        self.whole = left_out is None
        self.cut = cut
        """The output that parts yes from no, for a classifier."""
        self._all_masks, self._rows, self.outputs = samples.masks, rows, y[rows]
        self.weights: Floats = weights[rows] / weights.sum()
        self.effort: Floats = samples.randomness[rows] * self.weights**2
        """How much of each sample's squared residual reaches the variance of a mean."""
        self.origin, self.unit = float(y[0]), float(np.ptp(y))
        if self.unit <= 1e-13 * np.abs(y).max():
            self.unit = 0.0
        # Counting from the instance's output keeps the detail when it has nearly all the weight.
        self.y: Floats = (self.outputs - self.origin) / (self.unit or math.inf)
        noise = 0 if samples.noise is None else samples.noise[rows] / (self.unit or math.inf)
        self.noise: Floats = (self.weights**2 - self.effort) * noise**2
        """What the model's own noise adds to that variance, in samples that any seed would draw."""
        self.mean = float(self.weights @ self.y)
        self.variance = float(self.weights @ (self.y - self.mean) ** 2)
        self._live = np.flatnonzero(~inert)
        self._share: Floats = 1 - samples.counts[rows] / len(inert)

    def output(self, scaled: float) -> float:
        """From the scale of `y` back to the model's."""
        return self.origin + self.unit * float(scaled)

    def masks(self) -> Masks:
        return self._all_masks[self._rows]

    def hidden(self, features: list[int] | Indices) -> Masks:
        return ~self._all_masks[:, features][self._rows]

    def chance_gain(self, unexplained: float, order: int) -> float:
        """The variance that the luckiest single (order 1) or pair (order 2) explains by chance."""
        tries = 2 * order * math.log(len(self._live) + 1) + 4
        return float(max(unexplained, 0) * self.effort.sum() + self.noise.sum()) * tries

    def covariance(self, columns: list[Floats | Masks]) -> Floats:
        table: Floats = np.column_stack([*columns, self.y]).astype(float, copy=False)
        table -= self.weights @ table
        table *= np.sqrt(self.weights)[:, None]
        return table.T @ table

    @cached_property
    def shortlist(self) -> Shortlist:
        if not (self.variance and len(self._live)):
            return Shortlist([], [], np.zeros((1, 1)), np.zeros(0))
        singles, pairs = self._candidates()
        hidden, place = self.hidden(singles), {feature: i for i, feature in enumerate(singles)}
        members = np.array([[place[a], place[b]] for a, b in pairs], dtype=int).reshape(-1, 2)
        broken = hidden[:, members[:, 0]] | hidden[:, members[:, 1]]
        covariance = self.covariance([hidden, broken, *self._by_size()])
        covariance[-1, :-1] *= -1
        covariance[:-1, -1] *= -1
        # A pair is judged beside every single, or it would stand in for those over the budget.
        first, beyond = len(singles), len(singles) + len(pairs)
        rest = eliminate(covariance, [*range(first), *range(beyond, len(covariance) - 1)])
        found: list[int] = []
        while len(found) < min(_MOST_PAIRS, len(pairs)):
            gains = explained(rest, covariance)[first:beyond]
            best = int(rounded(gains / self.variance).argmax())
            # Residuals are largest just where a pair varies, which makes chance gains larger.
            chance = 2 * self.chance_gain(rest[-1, -1] - gains[best], 2)
            if gains[best] <= max(_SLIGHT * self.variance, chance):
                break
            found.append(best)
            rest = eliminate(rest, [first + best])
        slopes = solve(covariance[:first, :first], covariance[:first, -1])
        order = np.argsort(-rounded(np.abs(slopes)), kind="stable").tolist()
        columns = [*order, *(first + index for index in found), -1]
        return Shortlist(
            [singles[i] for i in order],
            [pairs[i] for i in found],
            covariance[np.ix_(columns, columns)],
            self.weights @ np.hstack([hidden, broken])[:, columns[:-1]],
        )

    def _by_size(self) -> list[Floats]:
        """With many features, a bend in the number hidden would show in every pair alike."""
        return [self._share, self._share**2] if len(self._live) > _FEW else []

    def _residuals(self, features: Indices) -> Floats:
        columns: list[Floats | Masks] = [self.hidden(features), *self._by_size()]
        covariance = self.covariance(columns)
        slopes = solve(covariance[:-1, :-1], covariance[:-1, -1])
        left = self.y - np.column_stack(columns).astype(float, copy=False) @ slopes
        return np.asarray(left - self.weights @ left)

    def _candidates(self) -> tuple[list[int], list[tuple[int, int]]]:
        live = self._live
        if len(live) <= _FEW:
            return live.tolist(), list(combinations(live.tolist(), 2))
        # Less the share hidden in its own mask, each indicator is unrelated to the others.
        apart = (~self.masks()).astype(np.float32)
        apart -= self._share.astype(np.float32)[:, None]
        varied = (self._share > 0) * self.weights

        def pulls(values: Floats) -> Floats:
            pull = varied * values
            return np.asarray(pull / (np.abs(pull).max() or 1), dtype=np.float32)

        def leaders(values: Floats, count: int) -> Indices:
            return live[np.argsort(-np.abs(pulls(values) @ apart)[live], kind="stable")[:count]]

        room = max(1, len(self.y) // 6)
        first = leaders(self._residuals(live[:0]), min(_FIRST_SINGLES, room))
        left = self._residuals(first)
        more = leaders(left, min(_MORE_SINGLES, room))
        screened, columns = live, apart
        most = max(_SCREENED, int(math.sqrt(_PRODUCTS / len(left))))
        if len(live) > most:
            # A member of a pair may have no weight, yet hiding it changes the residuals' spread.
            surprise = (left**2 - self.weights @ left**2) * (1 - 2 * self._share)
            spread = leaders(surprise, most - len(first) - len(more))
            screened = np.unique(np.concatenate([first, more, spread]))
        if len(screened) < apart.shape[1]:
            columns = apart.take(screened, axis=1)
        scores = np.abs(np.triu((columns * pulls(left)[:, None]).T @ columns, 1)).ravel()
        count = min(_CANDIDATE_PAIRS, room)
        best = np.sort(np.argpartition(-scores, count)[:count])
        ends = screened[np.stack(np.divmod(best[scores[best] > 0], len(screened)), axis=1)]
        singles = np.unique(np.concatenate([first, more, ends.ravel()]))
        return singles.tolist(), [(a, b) for a, b in ends.tolist()]


def rounded(values: Floats) -> Floats:
    """Rounding lets position settle exact ties, which would otherwise follow rounding errors."""
    return np.round(values, 9)


def solve(gram: Floats, moments: Floats) -> Floats:
    """Least squares that bears columns which repeat one another or never vary."""
    return np.linalg.solve(gram + np.diag(1e-11 * np.abs(np.diag(gram)) + 1e-200), moments)


def eliminate(covariance: Floats, columns: list[int]) -> Floats:
    """The covariance of what a regression on these columns leaves."""
    rows = covariance[columns]
    return np.asarray(covariance - rows.T @ solve(rows[:, columns], rows))


def explained(rest: Floats, covariance: Floats) -> Floats:
    """How much of the last column's variance in `rest` each column would account for."""
    spread = np.diag(rest)
    new = spread > 1e-7 * np.diag(covariance) + 1e-100
    return np.asarray(rest[-1] ** 2 / np.where(new, spread, np.inf))
