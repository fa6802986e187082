"""A change to an instance, and the row of codes that it stands for."""

import itertools
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from ..samples import Codes

Move: TypeAlias = tuple[int, int]
"""A feature, and the code that it takes."""
Change: TypeAlias = tuple[Move, ...]
"""Moves in the order of their features, at most one for each."""


def features(change: Change) -> frozenset[int]:
    return frozenset([feature for feature, _ in change])


def encode(changes: Sequence[Change], blank: Codes) -> Codes:
    """A row of codes for each change. `blank` is the instance's own row."""
    codes = np.tile(blank, (len(changes), 1))
    flat = itertools.chain.from_iterable
    moves = np.fromiter(flat(flat(changes)), dtype=np.intp).reshape(-1, 2)
    rows = np.repeat(np.arange(len(changes)), list(map(len, changes)))
    codes[rows, moves[:, 0]] = moves[:, 1]
    return codes


def decode(codes: Codes) -> Change:
    changed = np.flatnonzero(codes)
    return tuple(zip(changed.tolist(), codes[changed].astype(int).tolist(), strict=True))
