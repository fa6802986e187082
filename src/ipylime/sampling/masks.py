"""Drawing and enumerating masks."""

import numpy as np

from ..samples import Floats, Indices, Masks

_GOLDEN = (5**0.5 - 1) / 2
_FEWEST_FRESH = 320


def every_mask(d: int) -> Masks:
    """All 2^d masks, starting with the one that keeps everything."""
    masks: Masks = (
        np.arange(2**d, dtype=np.int32)[:, None] >> np.arange(d, dtype=np.int8)
    ) & 1 == 0
    return masks


def draw_masks(rates: Floats, count: int, rng: np.random.Generator) -> tuple[Masks, Indices]:
    """Draw masks whose sizes follow `rates`, each uniform given its size. Returns the sizes too.

    A long run is a short one repeated with its features shuffled. Any two masks are still
    independent given their sizes, which is all that the estimate's variance depends on.
    """
    d, fresh = len(rates) - 1, min(count, max(_FEWEST_FRESH, count // 4))
    # A golden-ratio sequence spreads the sizes evenly over every stretch of the draws.
    quantiles = rng.random() + _GOLDEN * np.arange(fresh)
    quantiles -= np.floor(quantiles)
    sizes = np.minimum(rates.cumsum().searchsorted(quantiles, side="right"), d - 1)
    keys = rng.bit_generator.random_raw(fresh * d // 2 + 1).view(np.uint32)[: fresh * d]
    keys = keys.reshape(fresh, d)
    # Sorting keys is several times faster than shuffling each row.
    masks = keys < np.sort(keys, axis=1)[np.arange(fresh), sizes, None]
    copies = [masks.take(rng.permutation(d), axis=1) for _ in range((count - 1) // fresh)]
    return np.concatenate([masks, *copies])[:count], np.tile(sizes, len(copies) + 1)[:count]
