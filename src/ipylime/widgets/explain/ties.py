"""For Guess first: the features that `num_features` cut off, though they match one it kept."""

import numpy as np

from .job import Job


def ties(job: Job) -> list[list[int]]:
    """Pairs of a feature that was cut off, and the weightiest listed one that is not ahead of it.

    They are compared in a line through all features, as in js/explain/teaching/marking.ts.
    """
    if not job.result:
        return []
    surrogates = job.result.surrogates
    line = surrogates.linear(job.question.num_features)
    ranked = np.argsort(-np.abs(line.weights), kind="stable")
    listed = ranked[: np.count_nonzero(line.weights)][: line.listed]
    # Unlike no budget at all, this one leaves out what is slight and within the noise.
    whole = surrogates.linear(len(ranked))
    sizes, margins = np.abs(whole.weights), whole.margins
    cut = np.setdiff1d(np.flatnonzero(sizes), listed)
    doubt = np.hypot(margins[cut, None], margins[listed]) + 1e-6 * sizes.max()
    level = sizes[listed] - sizes[cut, None] <= doubt
    pairs = zip(cut.tolist(), level, strict=True)
    return [[feature, int(listed[row.argmax()])] for feature, row in pairs if row.any()]
