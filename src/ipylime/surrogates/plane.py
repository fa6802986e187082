"""A linear surrogate on continuous features, whose covariance is not known in closed form."""

from dataclasses import dataclass

import numpy as np

from ..samples import Floats
from .crossfit import fold_products, solve_without_each
from .folds import FOLDS, solve


@dataclass(frozen=True)
class Plane:
    intercept: float
    slopes: Floats
    fidelity: float
    """Weighted R², with each fold predicted by a fit that did not see it."""

    def predict(self, points: Floats) -> Floats:
        return np.asarray(self.intercept + points @ self.slopes)


def fit_plane(points: Floats, y: Floats, weights: Floats) -> Plane:
    """The weighted least-squares fit, with an intercept and no penalty."""
    if _constant(y):
        return Plane(float(y[0]), np.zeros(points.shape[1]), 1.0)
    # Counting from the first point keeps the detail when it has nearly all the weight.
    design = np.column_stack([np.ones(len(y)), points - points[0]])
    change = (y - y[0])[:, None]
    grams, moments = fold_products(design, change, weights / weights.sum(), FOLDS)
    whole, all_moments = grams.sum(axis=0), moments.sum(axis=0)
    start, *slopes = solve(whole, all_moments)[:, 0]
    # A narrow kernel can leave all the weight in one fold, and nothing to fit without it.
    whole += np.diag(1e-11 * np.diag(whole) + 1e-200)
    held_out = solve_without_each(grams, moments, whole, all_moments)[0]
    guesses = y[0] + (design * held_out[np.arange(len(y)) % FOLDS]).sum(axis=1)
    intercept = float(y[0] + start - points[0] @ slopes)
    return Plane(intercept, np.array(slopes), r_squared(y, guesses, weights))


def r_squared(y: Floats, guesses: Floats, weights: Floats) -> float:
    """One minus the weighted error over the weighted variance, and no less than -1,000."""
    if _constant(y):
        return float(np.allclose(guesses, y, rtol=1e-9, atol=0))
    shares, unit = weights / weights.sum(), np.ptp(y)
    error = float(shares @ ((guesses - y) / unit) ** 2)
    spread = float(shares @ ((y - shares @ y) / unit) ** 2)
    return max(1 - error / (spread + 1e-300), -1000.0)


def _constant(y: Floats) -> bool:
    return bool(np.ptp(y) <= 1e-13 * np.abs(y).max())
