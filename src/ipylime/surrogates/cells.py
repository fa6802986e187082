"""The samples pooled by their leading features, for the families that split them into parts."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from ..samples import Floats, Masks
from .folds import Fold

_FEATURES = 12
# A split must account for this share of the output's variance.
_SLIGHT = 0.004


@dataclass(frozen=True)
class Cells:
    """A part of the neighbourhood. Each cell holds the samples that hide the same leaders."""

    features: list[int]
    hidden: Masks
    """Shaped (cell, leader)."""
    mass: Floats
    total: Floats
    """Each cell's mass times its mean output."""

    @classmethod
    def of(cls, fold: Fold) -> Self:
        found = fold.shortlist
        # The pairs earn their features a place even if those have no weight alone.
        ranked = chain(found.singles[:5], *found.pairs, found.singles)
        features = list(dict.fromkeys(ranked))[:_FEATURES]
        bits = 1 << np.arange(len(features))
        codes = fold.hidden(features) @ bits
        mass, total = np.bincount(codes, fold.weights), np.bincount(codes, fold.weights * fold.y)
        met = np.flatnonzero(mass)
        return cls(
            features, met[:, None] & bits > 0, mass[met].astype(float), total[met].astype(float)
        )

    def where(self, rows: Masks) -> "Cells":
        return Cells(self.features, self.hidden[rows], self.mass[rows], self.total[rows])

    @cached_property
    def share(self) -> float:
        return float(self.mass.sum())

    @cached_property
    def mean(self) -> float:
        return float(self.total.sum()) / self.share

    @cached_property
    def quarters(self) -> tuple[Floats, Floats]:
        """The mass and total of each state of two leaders, shaped (hidden, hidden, first, second).

        Looking at two at once is what finds an exclusive-or, where neither helps alone.
        """
        states = np.hstack([~self.hidden, self.hidden]).astype(float)
        shape = 2, len(self.features), 2, len(self.features)
        mass, total = (
            ((states * values[:, None]).T @ states).reshape(shape).transpose(0, 2, 1, 3)
            for values in (self.mass, self.total - self.mean * self.mass)
        )
        return mass, total


def inverse(mass: Floats) -> Floats:
    """One over a mass, and zero for none."""
    return np.asarray(1 / np.where(mass > 0, mass, np.inf))


def least_gain(fold: Fold, unexplained: float) -> float:
    """What a split must account for, to be both worth reading and more than chance."""
    return max(_SLIGHT * fold.variance, fold.chance_gain(unexplained, 1))
