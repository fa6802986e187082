"""A stand-in for the model that is free to ask, used as a control variate.

The proxy only has to resemble the model. Whatever it gets wrong stays in the residuals, which are
taken out of fold and added back, so a bad proxy costs precision and not correctness. The one
exception is a short run on features with places, which leans on a prior and adds back only a share.
"""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from ..samples import Draws, Floats, Samples
from .curved import UNSMOOTHED, Curved
from .geometry import line_moments
from .kriged import Reliance, krige
from .terms import WORTHWHILE, Design, Terms

# No curved term is tried if the spare draws alone would have this share of the samples' own noise.
_MOST_SPARE_NOISE = 0.4
# No more spare draws are used than bring that share down to this.
_SLIGHT_SPARE_NOISE, _FEWEST_SPARE = 0.02, 2048
# A tail is made of unusual masks, which pull on the weights this much harder than others.
_TAIL_PULL = 2


@dataclass(frozen=True)
class Leftover:
    """What a part of the estimate could not account for, draw by draw."""

    draws: Draws
    residuals: Floats
    share: Floats | float = 1.0
    """The share of this noise that reaches each feature's covariance."""
    slack: float = 0.0
    """What a prior or an unseen tail may have left of error, as a share of each weight."""


@dataclass(frozen=True)
class Projection:
    """The linear part of each fold's proxy, and the model's residuals from the proxies."""

    means: Floats
    covariances: Floats
    residuals: Floats
    leftovers: list[Leftover]
    """The samples' misses, then those of the spare draws if any were used."""
    stand_in_share: float
    belief: float
    """How much of the residuals to add back. While samples are few, they are mostly noise."""


class Proxy:
    """One fit without each fold (sample i is in fold i % folds).

    Fitting is the costly part. The same masks at another width need only `project`.
    """

    def __init__(self, samples: Samples, y: Floats, places: Floats | None = None) -> None:
        n, d = samples.masks.shape
        # More folds waste fewer samples, which matters only while samples are scarce.
        folds = min(n, 8 if n < 16 * d + 1000 and d <= 400 else 4 if n < 32 * d else 3)
        effort = samples.randomness * samples.weights**2
        smooth = d > 3 * UNSMOOTHED and not samples.covariate_count
        spare_noise = (2 * UNSMOOTHED / d if smooth else 1) / (
            effort.sum() * samples.spare_count + 1e-300
        )
        if 2**d <= samples.spare_count and not samples.covariate_count:
            spare_noise = 0.0
        tried = n >= 48 and spare_noise < _MOST_SPARE_NOISE
        terms = Terms(samples, y, folds, curved=tried)

        sizes = slice(1 if n < 24 else None)
        plain = terms.guesses(lambda design: [terms.line(design), *design.by_size[sizes]])
        blend = _Blend.of(plain, terms.y, effort)
        shares = blend.shares

        bends: Floats | None = None
        needed = samples.spare_count
        if tried and blend.variance > 1e-10:
            table = terms.guesses(partial(_every_term, terms))
            curved = _Blend.of(table, terms.y, effort)
            added = np.average((curved.shares @ table[0] - plain[0, 0]) ** 2, weights=effort)
            if curved.variance + spare_noise * added < WORTHWHILE * blend.variance:
                shares, bends, blend = np.ones(1), curved.shares, curved
                noise = spare_noise * added / (curved.variance + 1e-300)
                needed = max(_FEWEST_SPARE, int(needed * min(1, noise / _SLIGHT_SPARE_NOISE)))
        self._origin, self._unit = terms.origin, terms.unit
        self._slopes = shares[0] * terms.slopes
        self._by_size = shares[0] * terms.by_size + shares[1:] @ terms.table[: len(shares) - 1]
        self._blend, self._stand_in_share = blend, terms.stand_in_share()
        self._reliance = Reliance()
        self._curved: Curved | None = None
        if kriged := krige(samples, y, terms, places, blend.variance):
            self._slopes, self._by_size, self._reliance = (
                kriged.slopes,
                kriged.by_size,
                kriged.reliance,
            )
            self._blend = _Blend(np.ones(1), kriged.residuals, kriged.misses, kriged.variance)
            self._curved = Curved(kriged.rest)
        elif bends is not None:
            self._reliance = Reliance(slack=min(_TAIL_PULL * terms.cut_off(), 1))
            self._curved = Curved.of(samples.spare().first(needed), terms, bends, smooth=smooth)

    def project(self, samples: Samples) -> Projection:
        """`samples` are those that it was fitted to, weighted for any width."""
        sizes, unit = samples.sizes, self._unit
        means, covariances = line_moments(self._slopes, self._by_size, sizes)
        reliance = self._reliance
        leftovers = [Leftover(samples, unit * self._blend.misses, reliance.noise, reliance.slack)]
        if self._curved:
            spare = samples.spare().first(self._curved.count)
            more_means, more_covariances, residuals = self._curved.moments(spare, sizes)
            means, covariances = means + more_means, covariances + more_covariances
            leftovers.append(Leftover(spare, unit * residuals, self._curved.share))
        return Projection(
            self._origin + unit * means,
            unit * covariances,
            unit * self._blend.residuals,
            leftovers,
            self._stand_in_share,
            reliance.belief,
        )


def _every_term(terms: Terms, design: Design) -> list[Floats]:
    line, *curved = terms.curved(terms.sums(design))
    return [line, *design.by_size, *curved]


@dataclass(frozen=True)
class _Blend:
    """The shares of the terms that leave the least variance."""

    shares: Floats
    residuals: Floats
    misses: Floats
    """Each sample's residual if neither the terms nor their shares had been fitted to it."""
    variance: float

    @classmethod
    def of(cls, guesses: Floats, y: Floats, effort: Floats) -> Self:
        (table, taken), effort = guesses, effort / (effort.sum() + 1e-300)
        weighted = table * effort
        gram = weighted @ table.T
        pulls = np.linalg.inv(gram + np.diag(1e-9 * np.diag(gram) + 1e-30)) @ weighted
        shares, leverage = pulls @ y, np.einsum("ij,ij->j", pulls, table)
        misses = (y - shares @ table) / np.maximum(1 - leverage, 1e-3)
        return cls(shares, y - shares @ taken, misses, float(effort @ misses**2))
