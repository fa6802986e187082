"""A stand-in for the model that is free to ask, used as a control variate.

The proxy only has to resemble the model. Whatever it gets wrong stays in the residuals, which are
taken out of fold and added back, so a bad proxy costs precision and not correctness.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from ..samples import Draws, Floats, Samples
from .geometry import Geometry, hidden_totals
from .terms import Design, Terms

# The curved terms are dropped unless they cut the variance to this share.
_WORTHWHILE = 0.9
# Nor are they tried if the spare draws alone would have this share of the samples' own noise.
_MOST_SPARE_NOISE = 0.4
_UNSMOOTHED = 10


@dataclass(frozen=True)
class Leftover:
    """What a part of the estimate could not account for, draw by draw."""

    draws: Draws
    residuals: Floats
    share: Floats | float = 1.0
    """The share of this noise that reaches each feature's covariance."""


@dataclass(frozen=True)
class Projection:
    """The linear part of each fold's proxy, and the model's residuals from the proxies."""

    means: Floats
    covariances: Floats
    leftovers: list[Leftover]
    """The samples' residuals, then those of the spare draws if any were used."""
    stand_in_share: float


class Proxy:
    """One fit without each fold (sample i is in fold i % folds).

    Fitting is the costly part. The same masks at another width need only `project`.
    """

    def __init__(self, samples: Samples, y: Floats) -> None:
        n, d = samples.masks.shape
        # More folds waste fewer samples, which matters only while samples are scarce.
        folds = min(n, 8 if n < 16 * d + 1000 and d <= 400 else 4 if n < 32 * d else 3)
        terms = Terms(samples, y, folds)

        def unseen(make: Callable[[Design], Iterable[Floats]]) -> Floats:
            return terms.over(
                samples,
                lambda design, rows: np.array(
                    [_unseen(t, samples.luck[rows]) for t in make(design)]
                ),
            )

        plain = unseen(
            lambda design: [terms.line(design), *design.by_size[: 1 if n < 24 else None]]
        )
        effort = samples.luck * samples.weights**2
        shares, residuals, variance = _blend(plain, terms.y, effort)

        smooth = d > 3 * _UNSMOOTHED and not samples.covariate_count
        spare_noise = (2 * _UNSMOOTHED / d if smooth else 1) / (
            effort.sum() * samples.spare_count + 1e-300
        )
        if 2**d <= samples.spare_count and not samples.covariate_count:
            spare_noise = 0.0
        self._curved: _Curved | None = None
        if n >= 48 and spare_noise < _MOST_SPARE_NOISE and variance > 1e-10:
            table = np.vstack([plain, unseen(terms.curved)])
            curved, left, reduced = _blend(table, terms.y, effort)
            reduced += spare_noise * np.average((curved @ table - plain[0]) ** 2, weights=effort)
            if reduced < _WORTHWHILE * variance:
                self._curved = _Curved(samples.spare(), terms, curved, smooth=smooth)
                shares, residuals = np.ones(1), left
        self._origin, self._unit = terms.origin, terms.unit
        self._slopes = shares[0] * terms.slopes
        self._by_size = shares[0] * terms.by_size + shares[1:] @ terms.table[: len(shares) - 1]
        self._residuals, self._stand_in_share = terms.unit * residuals, terms.stand_in_share()

    def project(self, samples: Samples) -> Projection:
        """`samples` are those that it was fitted to, weighted for any width."""
        geometry, sizes, unit = Geometry.of(samples.sizes), samples.sizes, self._unit
        means = self._by_size @ sizes + geometry.rate * self._slopes.sum(axis=1)
        lean = sizes * (np.linspace(1, 0, len(sizes)) - geometry.rate)
        covariances = geometry.covariances(self._slopes) + (self._by_size @ lean)[:, None]
        leftovers = [Leftover(samples, self._residuals)]
        if self._curved:
            spare = samples.spare()
            more_means, more_covariances, residuals = self._curved.moments(spare)
            means, covariances = means + more_means, covariances + more_covariances
            leftovers.append(Leftover(spare, unit * residuals, self._curved.share))
        return Projection(
            self._origin + unit * means, unit * covariances, leftovers, self._stand_in_share
        )


def _unseen(term: Floats, luck: Floats) -> Floats:
    """Each sample's term from the fold that did not see it.

    A sample that any seed would draw needs no such care. It takes the mean over folds, which is
    what gets projected, so the estimate becomes exact as the samples become complete.
    """
    if term.ndim == 1:
        return term
    folds, own = len(term), np.empty(len(luck))
    for fold in range(folds):
        own[fold::folds] = term[fold, fold::folds]
    sure = np.flatnonzero(luck < 1 - 1e-9)
    own[sure] += (1 - luck[sure]) * (term[:, sure].mean(axis=0) - own[sure])
    return own


def _blend(table: Floats, y: Floats, effort: Floats) -> tuple[Floats, Floats, float]:
    """The shares of the terms that leave the least variance, the residuals, and that variance."""
    effort = effort / (effort.sum() + 1e-300)
    weighted = table * effort
    gram = weighted @ table.T
    shares = np.linalg.solve(gram + np.diag(1e-9 * np.diag(gram) + 1e-30), weighted @ y)
    residuals = y - shares @ table
    # The blend has seen these samples, so its residuals flatter it a little.
    return shares, residuals, float(effort @ residuals**2) * (1 + 2 * len(table) / len(y))


class _Curved:
    """What a blend adds to the plain line, at each spare draw."""

    def __init__(self, spare: Draws, terms: Terms, shares: Floats, *, smooth: bool) -> None:
        shares, count = shares.astype(np.float32), 1 + len(terms.table)

        def added(design: Design, _: slice) -> Floats:
            values: Floats = (shares[0] - 1) * terms.line(design)
            values += shares[1:count] @ design.by_size
            for share, term in zip(shares[count:], terms.curved(design), strict=True):
                values += share * term
            return values

        self._values = terms.over(spare, added)
        # A minor feature enters the proxy only through its slopes, so its covariance with the
        # proxy is one smooth function of them. Fitting that takes out most of the draws' noise.
        self._minor = terms.ranked[_UNSMOOTHED:]
        self._span = np.linalg.qr(terms.descriptors()[:, self._minor]).Q if smooth else None
        self.share = np.ones(spare.masks.shape[1])
        if self._span is not None:
            self.share[self._minor] = (self._span[0] ** 2).sum(axis=1)

    def moments(self, spare: Draws) -> tuple[Floats, Floats, Floats]:
        """Each fold's mean and covariances, and each draw's distance from the mean."""
        weights = spare.weights.astype(np.float32)
        means = self._values @ weights
        centred = self._values - means[:, None]
        covariances = hidden_totals(centred * weights, spare.masks)
        if (span := self._span) is not None:
            fitted = span @ (span.transpose(0, 2, 1) @ covariances[:, self._minor, None])
            covariances[:, self._minor] = fitted[..., 0]
        return means.astype(float), covariances, centred.mean(axis=0, dtype=float)
