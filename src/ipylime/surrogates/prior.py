"""What a Gaussian process on masks expects of a network, before it has seen the answers.

Near features have like effects, few features matter much, and like masks get like answers. The
constants were tuned on photos, and serve for signals and sentences too.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..samples import Floats, Masks
from .terms import like_probabilities

# Prior variances, where that of all the slopes together is one.
_BY_SIZE, _TOGETHER, NOISE = 10.0, 2.0, 0.03
# Masks count as alike if the shares that they keep are this close, and if they differ by less than
# this mean square in the features that matter.
_SIZE_REACH, _MASK_REACH = 0.4, 0.2
# Near features share this much of their effect, over this many times the gap between neighbours.
_SHARED, _PLACE_REACH = 0.95, 3.0
# Up to this many samples, the first fit is repeated, to see better which features stand out.
_FEW, _ROUNDS = 250, 3
# A probability below this share of the highest is as good as zero.
_FLOOR = 1e-4
# Log odds are cut off at 60, so smaller numbers than this are not read as probabilities.
_LEAST = 1e-20


def nearness(places: Floats) -> Floats:
    """For each two features, from one if they lie together to zero if they are far apart."""
    from scipy.spatial.distance import cdist

    distances = cdist(places, places)
    gaps = np.sort(distances, axis=1)[:, 1:3].mean(axis=1)
    return np.asarray(np.exp(-distances / (_PLACE_REACH * (np.median(gaps) or 1))))


@dataclass(frozen=True)
class Link:
    """The scale on which effects add up: the log odds for a probability."""

    low: float
    high: float
    bounded: bool

    @classmethod
    def of(cls, y: Floats) -> Self:
        low, high = float(y.min()), float(y.max())
        if like_probabilities(y) and high > _LEAST:
            return cls(-_FLOOR * high, 1 + max(1 - high, 1e-7), bounded=True)
        return cls(low, high, bounded=False)

    def inner(self, y: Floats) -> Floats:
        if self.bounded:
            return np.asarray(np.log((y - self.low) / (self.high - y)))
        return (y - self.low) / (self.high - self.low)

    def outer(self, inner: Floats, doubt: float = 0) -> Floats:
        """The mean output, where `inner` has the variance `doubt`."""
        if self.bounded:
            inner = 1 / (1 + np.exp(-np.clip(inner / (1 + np.pi / 8 * doubt) ** 0.5, -60, 60)))
        return self.low + (self.high - self.low) * inner


@dataclass(frozen=True)
class Prior:
    slopes: Floats
    """Their covariance."""

    @classmethod
    def even(cls, near: Floats, share: float = _SHARED) -> Self:
        """All features alike, with near ones sharing this much of their effect."""
        return cls(share * near + (1 - share) * np.eye(len(near)))

    @classmethod
    def learned(cls, masks: Masks, inner: Floats, near: Floats, follows: float) -> Self:
        """Fit with all features alike, and then expect more of those that stood out.

        The share `follows` of a feature's variance goes by its slope in that fit.
        """
        prior = even = cls.even(near)
        # The process has only each slope's distance from their mean, which is found apart.
        counts = masks.sum(axis=1) - masks.sum(axis=1).mean()
        common = counts @ inner / (counts @ counts + 1e-300)
        for _ in range(_ROUNDS if len(masks) <= _FEW else 1):
            pulls = np.linalg.solve(prior.among(masks), inner)
            slopes = prior.slopes @ (pulls @ _centred(masks)) * (4 / len(near))
            squares = (slopes - slopes.mean() + common) ** 2
            squares += near @ squares / near.sum(axis=1) / 2
            scale = np.sqrt(1 - follows + follows * squares / (squares.mean() + 1e-300))
            prior = cls(even.slopes * np.outer(scale, scale))
        return prior

    def between(self, masks: Masks, others: Masks) -> Floats:
        """The covariance of the outputs at two sets of masks."""
        d, slopes = len(self.slopes), self.slopes.astype(np.float32)
        left, right = _centred(masks), _centred(others)
        relevance = np.diag(slopes) / (np.trace(slopes) * _MASK_REACH)
        table: Floats = (-2 * relevance * left) @ right.T
        table += (1 + left**2 @ relevance)[:, None]
        table += right**2 @ relevance
        np.divide(_TOGETHER, table, out=table)
        table += left @ (slopes * (4 / d)) @ right.T
        table += _BY_SIZE
        kept = np.linspace(0, 1, d + 1, dtype=np.float32)
        alike = np.exp(-((kept[:, None] - kept[others.sum(axis=1)]) ** 2) / (2 * _SIZE_REACH**2))
        table *= alike[masks.sum(axis=1)]
        return table

    def among(self, masks: Masks) -> Floats:
        """The covariance of the answers at these masks."""
        return np.asarray(self.between(masks, masks) + NOISE * np.eye(len(masks)))

    def evidence(self, masks: Masks, inner: Floats) -> float:
        """The log likelihood of the answers at their best scale, up to a constant."""
        table = self.among(masks)
        misfit = inner @ np.linalg.solve(table, inner) + 1e-300
        return float(-(np.linalg.slogdet(table)[1] + len(masks) * np.log(misfit)) / 2)


def _centred(masks: Masks) -> Floats:
    return np.asarray(masks - masks.mean(axis=1, keepdims=True, dtype=np.float32))
