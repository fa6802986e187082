"""A stand-in for the model that is free to ask, used as a control variate.

The proxy only has to resemble the model. Whatever it gets wrong stays in the residuals, which are
taken out of fold and added back, so a bad proxy costs precision and not correctness.
"""

from dataclasses import dataclass

import numpy as np

from ..samples import Draws, Floats, Samples
from .geometry import Geometry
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


def project(samples: Samples, y: Floats, folds: int) -> Projection:
    """Fit a proxy on all but each fold (sample i is in fold i % folds), and project it."""
    (n, d), geometry = samples.masks.shape, Geometry.of(samples.sizes)
    design = Design.of(samples, samples.sizes)
    terms = Terms(samples, design, y, folds)
    line = terms.line(design)
    by_size = design.by_size[: 1 if n < 24 else None]
    plain = np.array([_unseen(line, samples.luck), *by_size])
    effort = samples.luck * samples.weights**2
    shares, residuals, variance = _blend(plain, terms.y, effort)

    smooth = d > 3 * _UNSMOOTHED and not samples.covariates.size
    spare_noise = (2 * _UNSMOOTHED / d if smooth else 1) / (
        effort.sum() * samples.spare_count + 1e-300
    )
    if 2**d <= samples.spare_count and not samples.covariates.size:
        spare_noise = 0.0
    slopes, starts = terms.slopes, terms.intercepts
    if n >= 48 and spare_noise < _MOST_SPARE_NOISE and variance > 1e-10:
        table = np.vstack([plain, [_unseen(term, samples.luck) for term in terms.curved(design)]])
        curved, left, reduced = _blend(table, terms.y, effort)
        reduced += spare_noise * np.average((curved @ table - plain[0]) ** 2, weights=effort)
        if reduced < _WORTHWHILE * variance:
            means, covariances, leftover = _beyond_line(samples, terms, curved, smooth=smooth)
            return Projection(
                terms.origin + terms.unit * (means + starts + geometry.rate * slopes.sum(axis=1)),
                terms.unit * (covariances + geometry.covariances(slopes)),
                [Leftover(samples, terms.unit * left), leftover],
                terms.stand_in_share(),
            )
    # Of the terms in the size, only the constant and the number hidden have a linear part.
    of_line, constant, per_hidden = np.append(shares, 0)[:3]
    slopes, starts = of_line * slopes + per_hidden, of_line * starts + constant
    return Projection(
        terms.origin + terms.unit * (starts + geometry.rate * slopes.sum(axis=1)),
        terms.unit * geometry.covariances(slopes),
        [Leftover(samples, terms.unit * residuals)],
        terms.stand_in_share(),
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


def _beyond_line(
    samples: Samples, terms: Terms, shares: Floats, *, smooth: bool
) -> tuple[Floats, Floats, Leftover]:
    """What the blend adds to the plain line's mean and covariances, found on the spare draws."""
    spare = samples.spare()
    design = Design.of(spare, samples.sizes)
    shares, count = shares.astype(np.float32), 1 + len(design.by_size)
    extra = (shares[0] - 1) * terms.line(design)
    extra += shares[1:count] @ design.by_size
    for share, term in zip(shares[count:], terms.curved(design), strict=True):
        extra += share * term
    weights = spare.weights.astype(np.float32)
    means = extra @ weights
    extra -= means[:, None]
    covariances = ((extra * weights) @ design.hidden).astype(float)
    share = np.ones(covariances.shape[1])
    if smooth:
        # A minor feature enters the proxy only through its slopes, so its covariance with the
        # proxy is one smooth function of them. Fitting that takes out most of the draws' noise.
        minor = terms.ranked[_UNSMOOTHED:]
        span = np.linalg.qr(terms.descriptors()[:, minor]).Q
        fitted = span @ (span.transpose(0, 2, 1) @ covariances[:, minor, None])
        covariances[:, minor], share[minor] = fitted[..., 0], (span[0] ** 2).sum(axis=1)
    return (
        means.astype(float),
        covariances,
        Leftover(spare, terms.unit * extra.mean(axis=0, dtype=float), share),
    )
