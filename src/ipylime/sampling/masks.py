"""Drawing and enumerating masks."""

import numpy as np

from ..samples import Floats, Indices, Masks

_GOLDEN = (5**0.5 - 1) / 2


def every_mask(d: int) -> Masks:
    """All 2^d masks, starting with the one that keeps everything."""
    masks: Masks = (
        np.arange(2**d, dtype=np.int32)[:, None] >> np.arange(d, dtype=np.int8)
    ) & 1 == 0
    return masks


def draw_masks(rates: Floats, count: int, rng: np.random.Generator) -> tuple[Masks, Indices]:
    """Draw masks whose sizes follow `rates`, each uniform given its size. Returns the sizes too."""
    d = len(rates) - 1
    # A golden-ratio sequence spreads the sizes evenly over every stretch of the draws.
    quantiles = (rng.random() + _GOLDEN * np.arange(count)) % 1
    sizes = np.minimum(np.searchsorted(np.cumsum(rates), quantiles, side="right"), d - 1)
    keys = rng.bit_generator.random_raw(count * d // 2 + 1).view(np.uint32)[: count * d]
    keys = keys.reshape(count, d)
    # Sorting keys is several times faster than shuffling each row.
    thresholds = np.sort(keys, axis=1)[np.arange(count), sizes]
    return keys < thresholds[:, None], sizes
