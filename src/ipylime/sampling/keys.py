"""Telling model inputs apart by their codes."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..samples import Codes, Indices, Masks

Keys: TypeAlias = NDArray[np.uint64]

# A sorted list of fewer keys than this is quicker to merge with the next than to search apart.
_SHORT = 1024


@cache
def _multipliers(count: int) -> Keys:
    return np.random.default_rng(0).integers(2**64, size=count, dtype=np.uint64)


def keys(codes: Codes) -> Keys:
    """A random linear hash of each row. A million rows clash with odds of about 1 in 10^7."""
    packed = np.packbits(codes, axis=1) if codes.dtype == bool else codes
    return np.asarray(np.einsum("ij,j->i", packed, _multipliers(packed.shape[1])))


def firsts(hashes: Keys) -> Masks:
    """Which of these keys occur here for the first time."""
    order = hashes.argsort()
    ranked = hashes[order]
    starts = np.ones(len(hashes), dtype=bool)
    np.not_equal(ranked[1:], ranked[:-1], out=starts[1:])
    if starts.all():
        return starts
    new = np.zeros(len(hashes), dtype=bool)
    new[np.minimum.reduceat(order, starts.nonzero()[0])] = True
    return new


class Ledger:
    """Distinct keys, numbered as they were added. A dict would take five times as long."""

    def __init__(self) -> None:
        self._lists: list[tuple[Keys, Indices]] = []
        """Keys in order, with their numbers. Each list is much longer than the next."""

    def __len__(self) -> int:
        return sum(len(ranked) for ranked, _ in self._lists)

    def find(self, hashes: Keys) -> Indices:
        """Each key's number, or -1."""
        found = np.full(len(hashes), -1)
        # Keys in order are found in a fraction of the time.
        order = hashes.argsort()
        sought = hashes[order]
        for ranked, numbers in self._lists:
            places = ranked[:-1].searchsorted(sought)
            hits = (ranked[places] == sought).nonzero()[0]
            found[order[hits]] = numbers[places[hits]]
        return found

    def add(self, hashes: Keys) -> None:
        if not len(hashes):
            return
        # Nothing changes before the last line, so Ctrl-C leaves the ledger as it was.
        lists, numbers = list(self._lists), np.arange(len(self), len(self) + len(hashes))
        while lists and len(lists[-1][0]) < 4 * len(hashes) + _SHORT:
            ranked, older = lists.pop()
            hashes, numbers = np.concatenate([ranked, hashes]), np.concatenate([older, numbers])
        order = hashes.argsort()
        self._lists = [*lists, (hashes[order], numbers[order])]
