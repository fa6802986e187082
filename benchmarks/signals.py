"""What the prior on near windows saves, on a small convolutional network."""

from unittest.mock import patch

import numpy as np
import torch
from torch import nn

from ipylime import explain
from ipylime.modalities.signal import Signal

from . import truth

STEPS, INPUTS, SEEDS, LONG = 240, 8, range(5), 30_000


def shapes(count, rng):
    """Saito's cylinder, bell and funnel: a plateau, a rise or a fall, somewhere in noise."""
    kinds, time = rng.integers(3, size=count), np.arange(STEPS) / STEPS
    start, length = rng.uniform(1 / 8, 1 / 4, (count, 1)), rng.uniform(1 / 4, 3 / 4, (count, 1))
    along = (time - start) / length
    outline = np.choose(kinds[:, None], [1, along, 1 - along]) * ((along >= 0) & (along <= 1))
    return rng.normal(6, 1, (count, 1)) * outline + rng.normal(size=outline.shape), kinds


def trained():
    torch.manual_seed(0)
    layers = [(nn.Conv1d(given, 16, 7, 2), nn.ReLU()) for given in (1, 16, 16)]
    network = nn.Sequential(
        *sum(layers, ()), nn.AdaptiveMaxPool1d(1), nn.Flatten(), nn.Linear(16, 3)
    )
    optimiser, rng = torch.optim.Adam(network.parameters(), 3e-3), np.random.default_rng(0)
    for _ in range(400):
        x, kinds = map(torch.tensor, shapes(64, rng))
        optimiser.zero_grad()
        nn.functional.cross_entropy(network(x.float()[:, None]), kinds).backward()
        optimiser.step()
    network.requires_grad_(False)
    return lambda batch: network(torch.tensor(np.array(batch)).float()[:, None]).softmax(1).numpy()


def run(_):
    yield "Calls", "Error", "Coverage", "Error without places"
    model, (inputs, _) = trained(), shapes(INPUTS, np.random.default_rng(1))

    def weigh(x, calls, seed):
        return explain(model, x, axes=("time",), num_samples=calls, num_features=None, seed=seed)

    def placeless(x, calls, seed):
        with patch.object(Signal, "places", None):
            return weigh(x, calls, seed)

    longs = [weigh(x, LONG, truth.SEED).weights for x in inputs]
    for calls in (50, 100, 200, 400):
        errors, held = [], []
        for x, true in zip(inputs, longs, strict=True):
            for seed in SEEDS:
                found, other = weigh(x, calls, seed), placeless(x, calls, seed)
                errors.append([truth.error(one.weights, true) for one in (found, other)])
                held.extend((found.intervals[:, 0] <= true) & (true <= found.intervals[:, 1]))
        own, without = np.mean(errors, axis=0)
        yield str(calls), f"{own:.2f}", f"{np.mean(held):.1%}", f"{without:.2f}"
