"""How much each size of mask counts, and how often each is drawn."""

import math
from functools import lru_cache

import numpy as np

from ..samples import Floats

# The share of draws spread evenly over all sizes, so that the samples serve other widths too.
_SPREAD = 0.2


def log_kernel(distance: Floats, width: float) -> Floats:
    """The logarithm of the proximity at these distances from the instance."""
    return -0.5 * (distance / max(width, 1e-6)) ** 2


def size_shares(d: int, width: float) -> Floats:
    """The share of the neighbourhood that keeps k of d features, for k = 0..d."""
    distance = 1 - np.sqrt(np.arange(d + 1) / d)
    log_proximity = log_kernel(distance, width)
    # However narrow the kernel, the nearest neighbours must not round to nothing.
    log_proximity[:-1] += max(0.0, -30 - log_proximity[-2])
    proximity = np.exp(log_proximity)
    shares: Floats = proximity / proximity.sum()
    return shares


def size_rates(d: int, width: float) -> Floats:
    """How often to draw each size. The instance itself is always a sample, so it is never drawn."""
    shares = size_shares(d, width)[:-1]
    return np.append((1 - _SPREAD) * shares / shares.sum() + _SPREAD / d, 0.0)


@lru_cache(maxsize=8)
def layer_counts(d: int) -> Floats:
    """How many masks there are of each size, capped where a repeat is out of the question."""
    logs = np.array([math.lgamma(k + 1) for k in range(d + 1)])
    counts: Floats = np.rint(np.exp(np.minimum(logs[-1] - logs - logs[::-1], 200)))
    return counts


def shapley_shares(d: int) -> Floats:
    """The same as `size_shares` under Shapley's kernel.

    That is infinite at the full and empty masks. The fit is held to those, which take no share.
    """
    kept = np.arange(1, d)
    proximity = 1 / (kept * (d - kept))
    return np.pad(proximity / proximity.sum(), 1)
