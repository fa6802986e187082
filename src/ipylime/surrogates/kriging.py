"""A Gaussian process on masks: the proxy for a network, whose features act together.

Its prior says that near features have like effects, that few features matter much, and that like
masks get like answers. The constants were tuned on photos.
"""

from dataclasses import dataclass

import numpy as np

from ..samples import Floats, Masks, Samples, blocks

# It is fitted to the first samples alone, as its cost is cubic in their number.
_MOST_SAMPLES, _MOST_FOR_PRIOR = 1000, 500
# Prior variances, where that of all the slopes together is one.
_BY_SIZE, _TOGETHER, _NOISE = 10.0, 2.0, 0.03
# Masks count as alike if the shares that they keep are this close, and if they differ by less than
# this mean square in the features that matter.
_SIZE_REACH, _MASK_REACH = 0.3, 0.2
# Near features share this much of their effect, over this many times the gap between neighbours.
_SHARED, _PLACE_REACH = 0.9, 2.0
# This share of a feature's prior variance follows its slope in a first fit.
_LEARNED = 0.8
# The samples are asked whether near features share this much, or nothing.
_TESTED = 0.7
# A probability below this share of the highest is as good as zero.
_FLOOR = 1e-4


def nearness(places: Floats) -> Floats:
    """For each two features, from one if they lie together to zero if they are far apart."""
    squares = ((places[:, None] - places) ** 2).sum(axis=2)
    gaps = np.sort(squares, axis=1)[:, 1:3].mean(axis=1)
    return np.asarray(np.exp(-squares / (2 * _PLACE_REACH**2 * (np.median(gaps) or 1))))


@dataclass(frozen=True)
class _Prior:
    slopes: Floats
    """Their covariance."""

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
        return np.asarray(self.between(masks, masks) + _NOISE * np.eye(len(masks)))

    def evidence(self, masks: Masks, inner: Floats) -> float:
        """The log likelihood of the answers at their best scale, up to a constant."""
        table = self.among(masks)
        misfit = inner @ np.linalg.solve(table, inner) + 1e-300
        return float(-(np.linalg.slogdet(table)[1] + len(masks) * np.log(misfit)) / 2)


def _centred(masks: Masks) -> Floats:
    return np.asarray(masks - masks.mean(axis=1, keepdims=True, dtype=np.float32))


class Kriging:
    """One fit without each fold (sample i is in fold i % folds)."""

    def __init__(self, samples: Samples, y: Floats, places: Floats, folds: int) -> None:
        self._masks = masks = samples.masks[:_MOST_SAMPLES]
        self._origin, self._unit = float(y[0]), float(np.ptp(y))
        bounded = y.min() >= 0 and y.max() <= 1
        self._ends = (-_FLOOR * y.max(), 1 + max(1 - y.max(), 1e-7)) if bounded else None
        inner = self._inner(y[: len(masks)])
        self._mean = float(inner.mean())
        inner = inner - self._mean
        near = nearness(places)
        self.smooth = _alike(masks[:_MOST_FOR_PRIOR], inner[:_MOST_FOR_PRIOR], near)
        """Whether the samples bear out that near features have like effects."""
        near = near if self.smooth else np.eye(len(near))
        self._prior = _learned_prior(masks[:_MOST_FOR_PRIOR], inner[:_MOST_FOR_PRIOR], near)

        inverse = np.linalg.inv(self._prior.among(masks))
        random = samples.randomness[: len(masks)] > 1e-9
        whole, misses = inverse @ inner, np.zeros(len(masks))
        pulls = np.tile(whole, (folds, 1))
        for fold, own in enumerate(pulls):
            # A sample that any seed would draw is in every fold.
            rows = np.flatnonzero(random & (np.arange(len(masks)) % folds == fold))
            misses[rows] = np.linalg.solve(inverse[np.ix_(rows, rows)], whole[rows])
            own -= inverse[:, rows] @ misses[rows]
        self._pulls = pulls.astype(np.float32)
        # An uncertain logit has a mean probability that is nearer a half than its own.
        doubt = np.average(misses**2, weights=samples.weights[: len(masks)])
        self._flatten = float((1 + np.pi / 8 * doubt) ** -0.5)

    def _inner(self, y: Floats) -> Floats:
        """The scale on which effects add up: the log odds for a probability."""
        if self._ends is None:
            return (y - self._origin) / self._unit
        return np.asarray(np.log((y - self._ends[0]) / (self._ends[1] - y)))

    def guesses(self, masks: Masks) -> Floats:
        """Shaped (fold, mask), counted from the instance's output in units of the range."""
        parts = blocks(len(masks), 16 * len(self._masks))
        tables = (self._prior.between(masks[rows], self._masks) for rows in parts)
        inner = self._mean + np.hstack([self._pulls @ one.T for one in tables], dtype=float)
        if self._ends is None:
            return np.asarray(inner)
        low, high = self._ends
        outputs = low + (high - low) / (1 + np.exp(-np.clip(inner * self._flatten, -60, 60)))
        return np.asarray((outputs - self._origin) / self._unit)


def _sharing(near: Floats, share: float) -> _Prior:
    return _Prior(share * near + (1 - share) * np.eye(len(near)))


def _alike(masks: Masks, inner: Floats, near: Floats) -> bool:
    """With hardly more samples than features there is no telling, and a photo is assumed."""
    if len(masks) < 1.5 * len(near):
        return True
    together, apart = (_sharing(near, share).evidence(masks, inner) for share in (_TESTED, 0))
    return together > apart


def _learned_prior(masks: Masks, inner: Floats, near: Floats) -> _Prior:
    """Fit once with all features equal, and then expect more of those that stood out."""
    even = _sharing(near, _SHARED)
    pulls = np.linalg.solve(even.among(masks), inner)
    squares = (even.slopes @ (pulls @ _centred(masks))) ** 2
    squares += near @ squares / near.sum(axis=1)
    scale = np.sqrt(1 - _LEARNED + _LEARNED * squares / (squares.mean() + 1e-300))
    return _Prior(even.slopes * np.outer(scale, scale))
