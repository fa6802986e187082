"""What each feature may be changed to."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from ..samples import Codes, Floats, Indices

Move: TypeAlias = tuple[int, int]
"""A feature, and the code that it takes."""
Change: TypeAlias = tuple[Move, ...]
"""Moves in the order of their features, at most one for each."""


@dataclass(frozen=True)
class Ladder:
    """Codes in order of their distance from the instance."""

    codes: Indices
    costs: Floats

    def spread(self, count: int) -> list[int]:
        """Evenly spaced rungs, with the farthest always among them."""
        count = min(count, len(self.codes))
        codes: list[int] = self.codes[
            np.arange(1, count + 1) * len(self.codes) // count - 1
        ].tolist()
        return codes


@dataclass(frozen=True)
class Choices:
    """One feature's choices. As it stands, this is a feature that can only be hidden."""

    ladders: Sequence[Ladder] = ()
    """The ways along which a value can be pulled back."""
    listed: Sequence[int] = (1,)
    """Codes that lie along no way, the most natural first."""
    last_resort: bool = False
    codes: Indices = field(default_factory=lambda: np.arange(2))
    """For any code, the one that stands for its value, or zero if that may not be suggested."""
    costs: Floats = field(default_factory=lambda: np.zeros(2))
    """For each code that stands for a value, how far that is from the instance's."""

    def tries(self, count: int) -> list[int]:
        """About this many codes along each ladder, and up to four times as many listed ones."""
        rungs = (code for ladder in self.ladders for code in ladder.spread(count))
        return list(dict.fromkeys([*self.listed[: 4 * count], *rungs]))


def features(change: Change) -> frozenset[int]:
    return frozenset([feature for feature, _ in change])


def encode(changes: Sequence[Change], blank: Codes) -> Codes:
    """A row of codes for each change. `blank` is the instance's own row."""
    codes = np.zeros((len(changes), len(blank)), dtype=blank.dtype)
    flat = itertools.chain.from_iterable
    moves = np.fromiter(flat(flat(changes)), dtype=np.intp).reshape(-1, 2)
    rows = np.repeat(np.arange(len(changes)), list(map(len, changes)))
    codes[rows, moves[:, 0]] = moves[:, 1]
    return codes


def decode(codes: Codes) -> Change:
    changed = np.flatnonzero(codes)
    return tuple(zip(changed.tolist(), codes[changed].astype(int).tolist(), strict=True))
