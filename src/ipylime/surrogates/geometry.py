"""The neighbourhood's own moments, which are known without sampling.

Everything here is in terms of the indicators of *hidden* features. They are zero at the instance,
so no precision is lost when a narrow kernel puts nearly all of its weight there.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..samples import Floats, Indices, Masks, short_blocks


@dataclass(frozen=True)
class Geometry:
    """Each indicator has the mean `rate`. Their covariance is `own` I + `shared` 11ᵀ."""

    rate: float
    own: float
    shared: float

    @classmethod
    def of(cls, sizes: Floats) -> Self:
        d = len(sizes) - 1
        hidden = np.arange(d, -1, -1.0)
        rate = float(sizes @ hidden) / d
        both = float(sizes @ (hidden * (hidden - 1))) / (d * (d - 1)) if d > 1 else rate**2
        return cls(rate, rate - both, both - rate**2)

    def overlap(self, count: int | Indices) -> Floats:
        """How much of their summed covariances a fit on `count` features takes from each."""
        return np.asarray(self.shared / (self.own + count * self.shared))

    def slopes(self, covariances: Floats) -> Floats:
        """The least-squares slopes that go with these covariances, along the last axis."""
        total = covariances.sum(axis=-1, keepdims=True)
        slopes: Floats = (covariances - self.overlap(covariances.shape[-1]) * total) / self.own
        return slopes

    def covariances(self, slopes: Floats) -> Floats:
        """The inverse of `slopes`."""
        covariances: Floats = self.own * slopes + self.shared * slopes.sum(axis=-1, keepdims=True)
        return covariances


def line_moments(slopes: Floats, by_size: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """The means and covariances of some lines, each with a curve in the number kept."""
    geometry = Geometry.of(sizes)
    means = by_size @ sizes + geometry.rate * slopes.sum(axis=1)
    lean = sizes * (np.linspace(1, 0, len(sizes)) - geometry.rate)
    return means, geometry.covariances(slopes) + (by_size @ lean)[:, None]


def hidden_totals(values: Floats, masks: Masks) -> Floats:
    """For each feature, the sum of the values of the draws that hide it."""
    totals = np.zeros((*values.shape[:-1], masks.shape[1]))
    for rows in short_blocks(*masks.shape):
        totals += values[..., rows] @ (~masks[rows]).astype(values.dtype)
    return totals


def hidden_sums(masks: Masks, slopes: Floats) -> Floats:
    """For each draw, the sum of the slopes of the features that it hides."""
    sums = np.empty((len(masks), *slopes.shape[1:]), slopes.dtype)
    for rows in short_blocks(*masks.shape):
        sums[rows] = (~masks[rows]).astype(slopes.dtype) @ slopes
    return sums


def curves(sizes: Floats) -> Floats:
    """Functions of a mask's size, one row per size, that have no linear part."""
    kept = np.linspace(0, 1, len(sizes))
    basis = np.stack([kept**0, 1 - kept, (1 - kept) ** 2, (1 - kept) ** 3, np.sqrt(kept)], axis=1)
    # Far sizes get a floor, or a narrow kernel would leave the curves huge there.
    root, floored = np.sqrt(sizes)[:, None], np.sqrt(sizes + 1e-3 / len(sizes))[:, None]
    line = np.linalg.lstsq(basis[:, :2] * root, basis[:, 2:] * root, rcond=None)[0]
    bends = basis[:, 2:] - basis[:, :2] @ line
    # They are all but collinear, which float32 could not bear.
    _, lengths, turn = np.linalg.svd(
        np.vstack([bends * floored, np.zeros((3, 3))]), full_matrices=False
    )
    apart: Floats = bends @ turn.T * np.where(lengths > 1e-9, 1 / (lengths + 1e-300), 0)
    return apart
