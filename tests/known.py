"""Known answers, worked out from the definition alone, and models to ask about."""

import itertools
import math

import numpy as np

WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
WORDS += ["eleven", "twelve", "thirteen", "fourteen"]


class Switches:
    """A representation whose batch is the masks themselves."""

    def __init__(self, d):
        self.features = [f"f{index}" for index in range(d)]

    def apply(self, masks):
        return masks.astype(float)


class Recorded:
    """A model that keeps its batches."""

    def __init__(self, model):
        self.model, self.batches = model, []

    def __call__(self, batch):
        self.batches.append(batch)
        return self.model(batch)

    @property
    def rows(self):
        return sum(map(len, self.batches))


def neighbourhood(d, width=0.25):
    """Every mask, and its chance times its proximity."""
    masks = np.array(list(itertools.product((0.0, 1.0), repeat=d)))
    kept = masks.sum(axis=1)
    chance = 1 / np.array([math.comb(d, int(k)) for k in kept])
    weights = chance * np.exp(-((1 - np.sqrt(kept / d)) ** 2) / (2 * width**2))
    return masks, weights / weights.sum()


def least_squares(masks, weights, y, chosen=None):
    """The weighted fit on some features: their weights, the intercept and R²."""
    columns = masks if chosen is None else masks[:, list(chosen)]
    design, root = np.column_stack([np.ones(len(y)), columns]), np.sqrt(weights)
    solution = np.linalg.lstsq(design * root[:, None], y * root, rcond=None)[0]
    r2 = 1 - weights @ (y - design @ solution) ** 2 / (weights @ (y - weights @ y) ** 2)
    return solution[1:], solution[0], r2


def stand_ins(row, data):
    """For each numeric column, the values outside the row's quartile bin, gaps included."""
    pools = []
    for own, values in zip(row, data.T, strict=True):
        edges = np.nanquantile(values, [0.25, 0.5, 0.75])
        pools.append(
            values[np.isnan(values) | (edges.searchsorted(values) != edges.searchsorted(own))]
        )
    return pools


def tangled(d, seed=0):
    """A probability that depends on every feature, and on pairs of them."""
    rng = np.random.default_rng(seed)
    single, pairs = rng.laplace(size=d), rng.normal(size=(d, d)) * (rng.random((d, d)) < 0.1)

    def model(masks):
        centred = masks - 0.7
        return 1 / (1 + np.exp(-centred @ single - ((centred @ pairs) * centred).sum(axis=1)))

    return model


def on_words(model, words):
    """A model of masks as a model of texts."""
    return lambda texts: model(np.array([[w in t.split() for w in words] for t in texts], float))


def shapley_values(worth, d):
    """By their definition. `worth` takes masks, and gives the mean output for each."""
    masks = np.array(list(itertools.product([False, True], repeat=d)))
    outputs, sizes = np.asarray(worth(masks)), masks.sum(axis=1)
    orders = np.array([1 / (d * math.comb(d - 1, k)) for k in range(d)])
    return np.array([orders[sizes[~kept]] @ (outputs[kept] - outputs[~kept]) for kept in masks.T])
