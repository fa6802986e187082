"""The part of a proxy that has no closed form, and is averaged over spare draws instead."""

from collections.abc import Callable
from typing import Self, TypeAlias

import numpy as np

from ..samples import Draws, Floats, Indices, Spare
from .bends import Bends
from .geometry import hidden_totals, line_moments
from .terms import Design, Sums, Terms

Lines: TypeAlias = tuple[Floats, Floats]
"""For each fold, slopes and a curve in the number kept."""

UNSMOOTHED = 10
"""This many leading features keep their own averages."""
# The folds' proxies are much alike, so this many draws show how each differs from their mean.
_APART = 1024


class Curved:
    """What a proxy adds to its plain line, at each spare draw."""

    def __init__(self, values: Floats, lines: Lines | None = None) -> None:
        """`lines` are a part that has been taken out of the values."""
        self._values, self._lines, self.count = values, lines, values.shape[1]
        self._smoothing: tuple[Indices, Floats] | None = None
        self._bends: Bends | None = None
        self.share: Floats | float = 1.0

    @classmethod
    def of(cls, spare: Spare, terms: Terms, shares: Floats, *, smooth: bool) -> Self:
        """For a blend with these shares."""
        shares, count = shares.astype(np.float32), 1 + len(terms.table)

        def added(sums: Sums) -> Floats:
            made = terms.curved(sums)
            values: Floats = (shares[0] - 1) * next(made)
            common = (shares[1:count] @ terms.table).take(sums.counts)
            for share, term in zip(shares[count:], made, strict=True):
                total = values if term.ndim == 2 else common
                total += share * term
            return np.add(values, common, out=values)

        curved = cls(*_by_fold(spare, terms, added))
        if smooth:
            curved._bends, curved._values = Bends.taken_from(curved._values, spare, terms.lean)
            # A minor feature enters the proxy only through its slopes, so its covariance with the
            # proxy is one smooth function of them. Fitting that takes out most of the draws' noise.
            minor = terms.ranked[UNSMOOTHED:]
            span = np.linalg.qr(terms.descriptors()[:, minor]).Q
            curved._smoothing, curved.share = (minor, span), np.ones(spare.masks.shape[1])
            curved.share[minor] = (span[0] ** 2).sum(axis=1)
        return curved

    def moments(self, spare: Draws, sizes: Floats) -> tuple[Floats, Floats, Floats]:
        """Each fold's mean and covariances, and each draw's distance from the mean."""
        weights = spare.weights.astype(np.float32)
        means = self._values @ weights
        centred = self._values - means[:, None]
        covariances = hidden_totals(centred * weights, spare.masks)
        if self._lines:
            exact_means, exact = line_moments(*self._lines, sizes)
            means, covariances = means + exact_means, covariances + exact
        if self._smoothing:
            minor, span = self._smoothing
            fitted = span @ (span.transpose(0, 2, 1) @ covariances[:, minor, None])
            covariances[:, minor] = fitted[..., 0]
        if self._bends:
            exact_means, exact = self._bends.moments(sizes)
            means, covariances = means + exact_means, covariances + exact
        return means.astype(float), covariances, centred.mean(axis=0, dtype=float)


def _by_fold(
    spare: Spare, terms: Terms, function: Callable[[Sums], Floats]
) -> tuple[Floats, Lines | None]:
    """Values and lines that together have the moments of a function of each fold's fits."""
    if len(spare.masks) < 2 * _APART or not spare.randomness.any():
        return terms.over(spare, lambda design, _: function(terms.sums(design))), None

    def both(design: Design, _: slice) -> Floats:
        return np.stack([function(terms.sums(design)), terms.line(design)])

    own, lines = terms.over(spare.first(_APART), both)
    values = np.hstack(list(map(function, terms.mean_sums(spare)))).repeat(len(own), axis=0)
    apart, lines = own - values[:, :_APART], lines - lines.mean(axis=0)
    # Much of how the folds differ is in step with their lines, whose moments are exact.
    share = float(np.vdot(apart, lines)) / (float(np.vdot(lines, lines)) + 1e-30)
    apart -= share * lines
    # The instance stands only for itself.
    apart[:, 1:] *= (len(spare.masks) - 1) / (_APART - 1)
    values[:, :_APART] += apart
    slopes, by_size = (share * (one - one.mean(axis=0)) for one in (terms.slopes, terms.by_size))
    return values, (slopes, by_size)
