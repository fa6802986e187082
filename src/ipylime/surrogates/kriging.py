"""A Gaussian process on masks: the proxy for a network, whose features act together."""

import numpy as np

from ..samples import Floats, Masks, Samples, blocks
from .prior import Link, Prior, nearness

# It is fitted to the first samples alone, as its cost is cubic in their number.
_MOST_SAMPLES, _MOST_FOR_PRIOR = 1500, 500
# The samples are asked whether near features share this much of their effect, or nothing.
_TESTED = 0.7
# How far the prior follows a first fit. A minor word can still turn a sentence round.
_FOLLOWS, _FOLLOWS_PLACELESS = 0.9, 0.5


class Kriging:
    """One fit without each fold (sample i is in fold i % folds)."""

    def __init__(self, samples: Samples, y: Floats, places: Floats | None, folds: int) -> None:
        self._masks = masks = samples.masks[:_MOST_SAMPLES]
        self._origin, self._unit = float(y[0]), float(np.ptp(y))
        self._link = Link.of(y)
        inner = self._link.inner(y[: len(masks)])
        self._mean = float(inner.mean())
        inner = inner - self._mean
        first = masks[:_MOST_FOR_PRIOR], inner[:_MOST_FOR_PRIOR]
        apart = np.eye(masks.shape[1])
        near = apart if places is None else nearness(places)
        self.smooth = places is not None and _alike(*first, near)
        """Whether the samples bear out that near features have like effects."""
        follows = _FOLLOWS_PLACELESS if places is None else _FOLLOWS
        self._prior = Prior.learned(*first, near if self.smooth else apart, follows)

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
        self._doubt = float(np.average(misses**2, weights=samples.weights[: len(masks)]))

    def guesses(self, masks: Masks) -> Floats:
        """Shaped (fold, mask), counted from the instance's output in units of the range."""
        parts = blocks(len(masks), 16 * len(self._masks))
        tables = (self._prior.between(masks[rows], self._masks) for rows in parts)
        inner = self._mean + np.hstack([self._pulls @ one.T for one in tables], dtype=float)
        return (self._link.outer(inner, self._doubt) - self._origin) / self._unit


def _alike(masks: Masks, inner: Floats, near: Floats) -> bool:
    """With hardly more samples than features there is no telling, and likeness is assumed."""
    if len(masks) < 1.5 * len(near):
        return True
    together, apart = (Prior.even(near, share).evidence(masks, inner) for share in (_TESTED, 0))
    return together > apart
