"""A model of what hiding each feature does, reference by reference, fitted to pairs of masks.

An effect is a curve in the feature's value, which all references share, plus a part that is one
reference's own, which takes up its interactions. How large each may be is learnt for each feature.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ..samples import Coalitions, Floats, Masks

_MOST_TRAITS = 600
_MOST_CELLS = 2**23
"""The fit uses the first pairs, as many as make a design of this size."""
_ENDS = 0.02
"""The noise of a whole reference, beside that of a pair of halves."""
_POOLED = 0.02
"""How many coefficients' worth the other features count for, in one feature's variance."""


class PairDesign:
    """A block of rows for each reference: the reference whole, its pairs, and then zeros.

    A row has 1 where a pair's first mask hides a feature, and -1 where its second does. It stands
    for the difference of their outputs, in which any interaction of two features is additive.
    """

    def __init__(self, samples: Coalitions, active: Masks) -> None:
        """`active` is where a reference differs from the instance."""
        self.active, (count, d) = active, active.shape
        owners = samples.references.owners[:_MOST_TRAITS]
        described = np.unique(owners)
        self.owners = np.append(described, owners)
        traits = [np.ones((count, len(described))), samples.references.traits[:, :_MOST_TRAITS]]
        self.traits = np.hstack(traits) * active[:, self.owners]
        sources = samples.sources[: _MOST_CELLS // (d + len(self.owners))]
        sizes, places = np.bincount(sources, minlength=count), np.empty(len(sources), np.intp)
        starts = (sizes.cumsum() - sizes).repeat(sizes)
        places[sources.argsort(kind="stable")] = 1 + np.arange(len(sources)) - starts
        self.pairs = sources, places
        signs = np.zeros((count, 1 + sizes.max(), d))
        signs[:, 0], signs[self.pairs] = 1, 1 - 2.0 * samples.masks[samples.firsts][: len(sources)]
        signs *= active[:, None]
        # The more lopsided a pair, the fewer interactions of three it splits.
        lean = signs.sum(axis=2) / np.maximum(active.sum(axis=1), 1)[:, None]
        self.scale = (1 - lean**2 + _ENDS) ** -0.5
        self.own = signs * self.scale[..., None]
        self.shared = self.own[..., self.owners] * self.traits[:, None]


class Spreads(NamedTuple):
    """For each feature, how large the two parts of its effect may be, in units of the noise."""

    own: Floats
    shared: Floats

    @classmethod
    def vague(cls, design: PairDesign) -> Self:
        d = design.active.shape[1]
        return cls(np.where(np.bincount(design.owners, minlength=d), 0.2, 2.0), np.full(d, 0.5))


@dataclass(frozen=True)
class Effects:
    values: Floats
    """Shaped (reference, feature)."""
    misses: Floats
    """For each pair that was fitted, its residual had it been left out."""
    spreads: Spreads
    """What this fit suggests for the next."""

    @classmethod
    def fit(cls, design: PairDesign, totals: Floats, gaps: Floats, spreads: Spreads) -> Self:
        """`totals` are what hiding everything does, and `gaps` each pair's difference."""
        y, owners = np.zeros(design.scale.shape), design.owners
        y[:, 0], y[design.pairs] = totals, gaps[: len(design.pairs[0])]
        y *= design.scale
        own, shared = design.own * spreads.own, design.shared * spreads.shared[owners]
        solver = _ridge(own)
        # Each reference's own part is taken out, which leaves generalised least squares.
        through = solver @ shared
        left = (shared - own @ through).reshape(y.size, len(owners))
        inverse = np.linalg.inv(shared.reshape(left.shape).T @ left + np.eye(len(owners)))
        curves = inverse @ (y.ravel() @ left)
        rest = (y - shared @ curves)[..., None]
        apart = solver @ rest
        residuals, hat = (rest - own @ apart)[..., 0], own * solver.swapaxes(1, 2)
        leverage = hat.sum(axis=2) + ((left @ inverse) * left).sum(axis=1).reshape(y.shape)
        curves, apart = curves * spreads.shared[owners], apart[..., 0] * spreads.own
        values = apart.copy()
        np.add.at(values.T, owners, (design.traits * curves).T)

        freedom = len(design.pairs[0]) + len(y) - leverage.sum()
        noise, d = (residuals**2).sum() / max(freedom, 1e-3) + 1e-12, len(spreads.own)
        fixed = hat.sum(axis=(0, 1)) - ((through @ inverse) * through).sum(axis=(0, 2))
        squares, known = np.stack([curves**2, 1 - np.diag(inverse)]) @ (owners[:, None] == range(d))
        better = Spreads(_spread((apart**2).sum(0) / noise, fixed), _spread(squares / noise, known))
        misses = residuals / np.maximum(1 - leverage, 1e-12) / design.scale
        return cls(values * design.active, misses[design.pairs], better)


def _ridge(design: Floats) -> Floats:
    """What turns each block's targets into its coefficients, shaped (block, column, row)."""
    turned, (rows, columns) = design.swapaxes(1, 2), design.shape[1:]
    if rows < columns:
        return np.asarray(turned @ np.linalg.inv(design @ turned + np.eye(rows)))
    return np.asarray(np.linalg.inv(turned @ design + np.eye(columns)) @ turned)


def _spread(squares: Floats, counts: Floats) -> Floats:
    """MacKay's rule: a variance is its coefficients' squares over how many of them the data fix."""
    counts = np.maximum(counts, 0)
    mean = squares.sum() / (counts.sum() + 1e-9)
    return np.asarray(np.clip((squares + _POOLED * mean) / (counts + _POOLED), 1e-6, 1e6) ** 0.5)
