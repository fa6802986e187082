"""Polynomials in one weighted sum of the hidden features, whose moments have a closed form.

Most of a proxy's curvature lies along one such sum. Taking that out of its values at the spare
draws, and adding its exact moments back, leaves a fraction of those draws' noise.
"""

from typing import Self

import numpy as np

from ..samples import Draws, Floats
from .geometry import hidden_sums

_POWERS, _SIZE_POWERS = 4, 3
_FITTED = 4096
"""The first draws are enough to choose the coefficients."""


class Bends:
    """For each fold, a cubic in the sum, with coefficients that are curves in the number hidden."""

    def __init__(self, slopes: Floats, coefficients: Floats) -> None:
        """`coefficients` are shaped (fold, power of the sum, power of the share hidden)."""
        self._slopes, self._coefficients = slopes, coefficients

    @classmethod
    def taken_from(cls, values: Floats, draws: Draws, slopes: Floats) -> tuple[Self, Floats]:
        """The closest to each fold's values at these draws, and what is left of the values."""
        d, slopes = len(slopes), slopes / (np.linalg.norm(slopes) + np.float32(1e-20))
        sums = _powers(hidden_sums(draws.masks, slopes), _POWERS)
        gone = _powers(1 - draws.counts.astype(np.float32) / d, _SIZE_POWERS)
        terms = (sums[:, None] * gone).reshape(-1, len(draws.masks))
        first = terms[:, :_FITTED].astype(float)
        weighted = first * draws.weights[:_FITTED] ** 2
        gram = weighted @ first.T
        gram += np.diag(1e-6 * np.diag(gram) + 1e-30)
        fits = np.linalg.solve(gram, weighted @ values[:, :_FITTED].T).T.astype(np.float32)
        return cls(
            slopes.astype(float), fits.reshape(-1, _POWERS, _SIZE_POWERS)
        ), values - fits @ terms

    def moments(self, sizes: Floats) -> tuple[Floats, Floats]:
        """Each fold's mean, and its covariance with each feature's being hidden."""
        d, own = len(self._slopes), _powers(self._slopes, _POWERS)
        hidden = np.arange(d, -1, -1.0)
        shares = sizes * (self._coefficients @ _powers(hidden / d, _SIZE_POWERS))
        totals = own.sum(axis=1)
        means = np.einsum("fpk,kc,pc->f", shares, _all_of(hidden, d), _expansion(*totals[1:]))
        # Given that a feature is hidden, the sum is its own slope plus a sum over the others.
        rest = _expansion(*(totals[1:, None] - own[1:]))
        whole = [
            rest[0],
            rest[1] + own[1] * rest[0],
            rest[2] + 2 * own[1] * rest[1] + own[2] * rest[0],
            rest[3] + 3 * own[1] * rest[2] + 3 * own[2] * rest[1] + own[3] * rest[0],
        ]
        chances = (shares * hidden / d) @ _all_of(hidden - 1, d - 1)
        return means, np.einsum("fpc,pcj->fj", chances, whole) - means[:, None] * (
            sizes @ hidden / d
        )


def _powers(values: Floats, count: int) -> Floats:
    powers = np.ones((count, len(values)), values.dtype)
    for power in range(1, count):
        np.multiply(powers[power - 1], values, out=powers[power])
    return powers


def _all_of(hidden: Floats, d: int) -> Floats:
    """The chance that zero, one, two or three given features are hidden, if so many of d are."""
    steps = (hidden[:, None] - range(_POWERS - 1)) / (d - np.arange(_POWERS - 1))
    return np.hstack([np.ones((len(hidden), 1)), steps.cumprod(axis=1)])


def _expansion(first: Floats, second: Floats, third: Floats) -> Floats:
    """From the slopes' sums of powers: each power of the sum, by how many features a term needs."""
    zero = 0 * first
    return np.array(
        [
            [zero + 1, zero, zero, zero],
            [zero, first, zero, zero],
            [zero, second, first**2 - second, zero],
            [zero, third, 3 * (first * second - third), first**3 - 3 * first * second + 2 * third],
        ]
    )
