"""Ridge regressions that each leave out one fold. Sample i is in fold i % folds."""

import numpy as np

from ..samples import Floats, Samples

FREE = 4
"""The design's first columns, which depend on a mask's size alone and have no penalty."""


def cross_fit(design: Floats, targets: Floats, samples: Samples, folds: int) -> Floats:
    """Coefficients shaped (target, fold, column). The hidden indicators follow the free columns.

    The design may stop short of the last samples.
    """
    d, p = samples.masks.shape[1], design.shape[1]
    given, luck = samples.weights[: len(design)], samples.luck[: len(design)]
    weights = given * luck
    # A sample that any seed would draw is in every fold. It adds no variance, so counts for little.
    sure = np.flatnonzero(luck < 0.999)
    shared = 0.02 * (given - weights)[sure]
    shared[:1] = np.minimum(shared[:1], max(weights.max(), shared[1:].max(initial=0)))
    total = weights.sum() + shared.sum()
    grams, moments = fold_products(design, targets, weights / total, folds)
    whole, all_moments = _products(design[sure], targets[sure], shared / total)
    whole, all_moments = whole + grams.sum(axis=0), all_moments + moments.sum(axis=0)
    weights[sure] += shared
    weights /= total
    # With samples to spare the penalty all but vanishes, and an additive model is recovered.
    ridge = np.full(p, 1e-6 + 0.2 * max(0.0, p * float(weights @ weights) - 0.6))
    ridge[:FREE] = 1e-6
    hidden = slice(FREE, FREE + d)
    scale = np.diag(whole) + 1e-6
    scale[hidden] = scale[hidden].mean()
    whole[np.diag_indices(p)] += ridge * scale
    # The slopes are drawn towards their mean, not towards zero.
    whole[hidden, hidden] -= 0.999 * ridge[FREE] * scale[FREE] / d
    return solve_without_each(grams, moments, whole, all_moments)


def fold_products(
    design: Floats, targets: Floats, shares: Floats, folds: int
) -> tuple[Floats, Floats]:
    """Both sides of each fold's weighted normal equations."""
    p = design.shape[1]
    grams, moments = np.empty((folds, p, p)), np.empty((folds, p, targets.shape[1]))
    for fold in range(folds):
        rows = slice(fold, None, folds)
        grams[fold], moments[fold] = _products(design[rows], targets[rows], shares[rows])
    return grams, moments


def solve_without_each(
    grams: Floats, moments: Floats, whole: Floats, all_moments: Floats
) -> Floats:
    """The fits that each leave out a fold, shaped (target, fold, column). `grams` is used up."""
    np.subtract(whole, grams, out=grams)
    return np.linalg.solve(grams, all_moments - moments).transpose(2, 0, 1)


def _products(design: Floats, targets: Floats, shares: Floats) -> tuple[Floats, Floats]:
    root = np.sqrt(shares).astype(design.dtype)[:, None]
    part = design * root
    return part.T @ part, part.T @ (targets.astype(design.dtype) * root)
