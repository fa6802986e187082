"""Telling model inputs apart by their codes."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..samples import Codes, Masks


@cache
def _multipliers(count: int) -> NDArray[np.uint64]:
    return np.random.default_rng(0).integers(2**64, size=count, dtype=np.uint64)


def keys(codes: Codes) -> NDArray[np.uint64]:
    """A random linear hash of each row. A million rows clash with odds of about 1 in 10^7."""
    packed = np.packbits(codes, axis=1) if codes.dtype == bool else codes
    return np.asarray(np.einsum("ij,j->i", packed, _multipliers(packed.shape[1])))


def firsts(hashes: NDArray[np.uint64]) -> Masks:
    """Which of these keys occur here for the first time."""
    order = hashes.argsort()
    ranked = hashes[order]
    starts = np.append(0, np.flatnonzero(ranked[1:] != ranked[:-1]) + 1)
    new = np.zeros(len(hashes), dtype=bool)
    new[np.minimum.reduceat(order, starts)] = True
    return new
