"""Ridge regressions that each leave out one fold. Sample i is in fold i % folds."""

import numpy as np

from ..samples import Floats, Samples

FREE = 4
"""The design's first columns, which depend on a mask's size alone and have no penalty."""


def cross_fit(design: Floats, targets: Floats, samples: Samples, folds: int) -> Floats:
    """Coefficients shaped (target, fold, column). The hidden indicators follow the free columns."""
    d, p = samples.masks.shape[1], design.shape[1]
    # A sample that any seed would draw adds no variance, so there is little need to fit it.
    weights = samples.weights * (samples.luck + 0.02)
    weights[0] = min(weights[0], weights[1:].max())
    weights /= weights.sum()
    root = np.sqrt(weights, dtype=design.dtype)[:, None]
    targets = targets.astype(design.dtype) * root
    grams, moments = np.empty((folds, p, p)), np.empty((folds, p, targets.shape[1]))
    for fold in range(folds):
        part = design[fold::folds] * root[fold::folds]
        grams[fold], moments[fold] = part.T @ part, part.T @ targets[fold::folds]
    whole = grams.sum(axis=0)
    # With samples to spare the penalty all but vanishes, and an additive model is recovered.
    ridge = np.full(p, 1e-6 + 0.2 * max(0.0, p * float(weights @ weights) - 0.6))
    ridge[:FREE] = 1e-6
    hidden = slice(FREE, FREE + d)
    scale = np.diag(whole) + 1e-6
    scale[hidden] = scale[hidden].mean()
    whole[np.diag_indices(p)] += ridge * scale
    # The slopes are drawn towards their mean, not towards zero.
    whole[hidden, hidden] -= 0.999 * ridge[FREE] * scale[FREE] / d
    np.subtract(whole, grams, out=grams)
    return np.linalg.solve(grams, moments.sum(axis=0) - moments).transpose(2, 0, 1)
