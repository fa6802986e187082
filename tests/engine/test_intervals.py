"""Intervals cover the enumerated truth about 95% of the time."""

import numpy as np
import pytest
from known import Switches, least_squares, neighbourhood, tangled

from ipylime import explain


def coverage(runs, masks, weights, y):
    hits = []
    for found in runs:
        chosen = np.flatnonzero(found.weights)
        truth = least_squares(masks, weights, y, chosen)[0]
        hits += list((found.intervals[chosen, 0] <= truth) & (truth <= found.intervals[chosen, 1]))
    return np.mean(hits)


@pytest.mark.parametrize(
    "settings",
    [
        {"num_samples": 150, "num_features": None},
        {"num_samples": 600, "num_features": 5},
        {"num_samples": "auto", "num_features": 8},
    ],
    ids=["few samples", "after selection", "after stopping"],
)
def test_masks_alone(settings):
    masks, weights = neighbourhood(14)
    shares = []
    for model in map(tangled, [14] * 4, range(4)):
        runs = [explain(model, None, modality=Switches(14), seed=s, **settings) for s in range(15)]
        shares.append(coverage(runs, masks, weights, model(masks)))
    assert 0.9 <= np.mean(shares) <= 0.98


def test_a_table_whose_stand_ins_vary():
    """Each column is 0 in the row, and 1, 2 or 3 with equal chance where it is hidden."""
    rng = np.random.default_rng(0)
    data = rng.permuted(np.tile(np.arange(4.0), (7, 25)), axis=1).T
    slopes = rng.normal(size=7)

    def model(rows):
        return np.tanh(rows @ slopes / 3) + 0.3 * (rows[:, 0] > rows[:, 1])

    rows = np.indices((4,) * 7).reshape(7, -1).T
    masks, weights = neighbourhood(7)
    which = (rows == 0) @ 2 ** np.arange(6, -1, -1)
    means = np.bincount(which, model(rows)) / np.bincount(which)
    runs = [explain(model, np.zeros(7), data, num_samples=400, seed=seed) for seed in range(60)]
    assert 0.9 <= coverage(runs, masks, weights, means) <= 0.98


def test_auto_gives_the_same_leaders_whatever_the_seed():
    slopes = np.append([3, -2.4, 1.9, 1.4, -1], np.random.default_rng(0).normal(size=35) / 8)

    def model(masks):
        return np.tanh((masks - 0.7) @ slopes / 3)

    for seed in range(8):
        found = explain(model, None, modality=Switches(40), seed=seed)
        assert [name for name, _ in found.as_list()[:5]] == ["f0", "f1", "f2", "f3", "f4"]
        assert found.num_calls < 2000
