"""The error and the intervals of short runs on ResNet-18, against a long run without the prior."""

import numpy as np

from ipylime import explain

from . import truth
from .networks import remembered, resnet
from .photos import load

SIDE, CHOSEN, SEEDS, LONG = 96, (1, 10, 19, 28), range(3), 4000


def run(folder):
    yield "Calls", "Error", "Coverage", "Coverage of the three largest weights"
    model, photos = remembered(resnet), load(folder, SIDE, CHOSEN)

    def weigh(x, calls, seed):
        return explain(model, x, num_samples=calls, num_features=None, seed=seed)

    longs = [weigh(x, LONG, truth.SEED).weights for x in photos]
    for calls in (100, 200, 400):
        errors, held, leading = [], [], []
        for x, true in zip(photos, longs, strict=True):
            for found in (weigh(x, calls, seed) for seed in SEEDS):
                inside = (found.intervals[:, 0] <= true) & (true <= found.intervals[:, 1])
                errors.append(truth.error(found.weights, true))
                held.extend(inside)
                leading.extend(inside[np.argsort(-np.abs(found.weights))[:3]])
        yield (
            str(calls),
            f"{np.mean(errors):.2f}",
            f"{np.mean(held):.1%}",
            f"{np.mean(leading):.0%}",
        )
