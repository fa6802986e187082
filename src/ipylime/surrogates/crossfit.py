"""Ridge regressions that each leave out one fold. Sample i is in fold i % folds."""

import numpy as np

from ..samples import Floats, Samples, blocks

FREE = 4
"""The design's first columns, which depend on a mask's size alone and have no penalty."""
# The slopes are drawn towards their mean, not towards zero: the mean is spared this much penalty.
_SPARED = 0.999


def cross_fit(design: Floats, targets: Floats, samples: Samples, folds: int) -> Floats:
    """Coefficients shaped (target, fold, column). The hidden indicators follow the free columns.

    The design may stop short of the last samples.
    """
    given, randomness = samples.weights[: len(design)], samples.randomness[: len(design)]
    random = given * randomness
    # A sample that any seed would draw is in every fold. It adds no variance, so counts for little.
    shared = 0.02 * (given - random) * (randomness < 0.999)
    shared[0] = min(shared[0], max(random.max(), shared[1:].max(initial=0)))
    total = random.sum() + shared.sum()
    hidden = slice(FREE, FREE + samples.masks.shape[1])
    solve = _by_samples if len(design) < design.shape[1] else _by_columns
    return solve(design, targets, random / total, shared / total, hidden, folds)


def _penalty(squares: Floats, weights: Floats, hidden: slice) -> Floats:
    """For each column, given its mean square."""
    # With samples to spare the penalty all but vanishes, and an additive model is recovered.
    ridge = np.full(
        len(squares), 1e-6 + 0.2 * max(0.0, len(squares) * float(weights @ weights) - 0.6)
    )
    ridge[:FREE] = 1e-6
    scale = squares + 1e-6
    scale[hidden] = scale[hidden].mean()
    return np.asarray(ridge * scale)


def _by_columns(
    design: Floats, targets: Floats, random: Floats, shared: Floats, hidden: slice, folds: int
) -> Floats:
    """Solve one equation for each column."""
    grams, moments = fold_products(design, targets, random, folds)
    sure = np.flatnonzero(shared)
    gram, moment = _products(design[sure], targets[sure], shared[sure])
    whole, all_moments = grams.sum(axis=0, dtype=float), moments.sum(axis=0) + moment
    whole += gram
    penalty = _penalty(np.diag(whole), random + shared, hidden)
    whole[np.diag_indices_from(whole)] += penalty
    whole[hidden, hidden] -= _SPARED * penalty[FREE] / (hidden.stop - FREE)
    if len(covariates := np.arange(hidden.stop, len(whole))):
        # A covariate whose rare values were not drawn copies its hidden indicator, and must not
        # take a share of that slope. So each has a penalty that ignores its size in the samples.
        y, weights = targets[:, 0], random + shared
        misses = y - design @ np.linalg.solve(whole, all_moments[:, 0]).astype(design.dtype)
        unexplained = weights @ misses**2 / (weights @ (y - weights @ y) ** 2 + 1e-300)
        whole[covariates, covariates] += (1e-5 + unexplained) * (weights @ weights)
    return solve_without_each(grams, moments, whole, all_moments)


def _by_samples(
    design: Floats, targets: Floats, random: Floats, shared: Floats, hidden: slice, folds: int
) -> Floats:
    """The same fits from one equation for each sample, at a cost that is linear in the columns."""
    (n, p), weights = design.shape, random + shared
    stretches = blocks(p, n)
    squares = np.concatenate([weights @ design[:, part] ** 2 for part in stretches])
    freedom = 1 / _penalty(squares, weights, hidden)
    common = freedom[FREE] * _SPARED / (1 - _SPARED) / (hidden.stop - FREE)
    counts = design[:, hidden].sum(axis=1, dtype=float)
    kernel = common * np.outer(counts, counts)
    for part in stretches:
        scaled = design[:, part] * np.sqrt(freedom[part])
        kernel += scaled @ scaled.T
    pulls = np.zeros((targets.shape[1], folds, n))
    for fold in range(folds):
        root = np.sqrt(np.where(np.arange(n) % folds == fold, shared, weights))
        rows = np.flatnonzero(root)
        root = root[rows, None]
        system = root * kernel[np.ix_(rows, rows)] * root.T + np.eye(len(rows))
        pulls[:, fold, rows] = (root * np.linalg.solve(system, root * targets[rows])).T
    flat = pulls.reshape(-1, n)
    fits = np.hstack([flat @ design[:, part] for part in stretches]) * freedom
    fits[:, hidden] += common * (flat @ counts)[:, None]
    return fits.reshape(-1, folds, p)


def fold_products(
    design: Floats, targets: Floats, shares: Floats, folds: int
) -> tuple[Floats, Floats]:
    """Both sides of each fold's weighted normal equations."""
    p = design.shape[1]
    grams, moments = np.empty((folds, p, p), design.dtype), np.empty((folds, p, targets.shape[1]))
    for fold in range(folds):
        rows = slice(fold, None, folds)
        grams[fold], moments[fold] = _products(design[rows], targets[rows], shares[rows])
    return grams, moments


def solve_without_each(
    grams: Floats, moments: Floats, whole: Floats, all_moments: Floats
) -> Floats:
    """The fits that each leave out a fold, shaped (target, fold, column)."""
    pairs = zip(grams, all_moments - moments, strict=True)
    return np.stack([np.linalg.solve(whole - gram, moment).T for gram, moment in pairs], axis=1)


def _products(design: Floats, targets: Floats, shares: Floats) -> tuple[Floats, Floats]:
    root = np.sqrt(shares).astype(design.dtype)[:, None]
    part = design * root
    return part.T @ part, part.T @ (targets.astype(design.dtype) * root)
