"""What a search for counterfactuals may change a feature to, and how hard it may look."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from ..samples import Floats, Indices, Masks

_SHORT = 24
_AMPLE = 3000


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
class Alternatives:
    """One feature's choices."""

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

    def place(self, code: int) -> tuple[Ladder | None, int]:
        """The ladder that a code is on, if any, and its rung."""
        for ladder in self.ladders:
            if len(rungs := np.flatnonzero(ladder.codes == code)):
                return ladder, int(rungs[0])
        return None, 0

    def only(self, allowed: Masks) -> "Alternatives":
        """Those whose codes are allowed."""
        rungs = ((ladder, allowed[ladder.codes]) for ladder in self.ladders)
        ladders = [Ladder(one.codes[kept], one.costs[kept]) for one, kept in rungs if kept.any()]
        listed = [code for code in self.listed if allowed[code]]
        return replace(self, ladders=ladders, listed=listed, codes=self.codes * allowed[self.codes])


HIDING = Alternatives()
"""Those of a feature that can only be hidden."""


class Replacement(NamedTuple):
    """What takes a feature's place. All of it is empty for one that is hidden."""

    value: Any
    values: dict[Hashable, Any]
    """The same as edited values."""
    before: str
    after: str


@dataclass(frozen=True)
class Effort:
    """How many rows a search may send. Rows, unlike seconds, are the same on every machine."""

    most: int
    """The whole search ends here."""
    breadth: int
    """The promising changes tried at each size."""
    depth: int
    """The size up to which changes grow one move at a time."""
    stride: int
    """How many sizes share a model call."""
    sweep: int
    """For trying every change of the smallest sizes, to find the `n` results."""
    proof: int
    """The same, to show that nothing is smaller than the best result."""
    subsets: int
    """For checking that no part of one result would do."""
    in_bulk: bool = False
    """Whether a model takes about as long for a thousand inputs as for one, as a pipeline does."""
    singles: int = 640
    """For the first look at each feature alone."""
    frugal: bool = False
    """Whether to save rows, at the price of more model calls."""

    def within(self, rows: int) -> "Effort":
        """The same, scaled down so that this many rows are likely to see a search through."""
        return replace(
            self,
            most=min(self.most, rows),
            breadth=min(self.breadth, max(4, rows // 25)),
            sweep=min(self.sweep, rows // 2),
            proof=min(self.proof, rows // 2),
            singles=min(self.singles, rows // 5),
            frugal=rows < _AMPLE,
        )


def hiding_effort(d: int, *, costly: bool) -> Effort:
    if costly:
        return Effort(1500 + 8 * d, 40, 4, stride=1, sweep=512, proof=512, subsets=64)
    sweep, proof = (2**12, 2**14) if d <= _SHORT else (1500, 1500)
    return Effort(25_000 + 8 * d, 150, 6, stride=1, sweep=sweep, proof=proof, subsets=1024)
