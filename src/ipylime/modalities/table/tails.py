"""Drawing from long tails more often than they occur, and counting those draws for less.

A few huge values can make most of a weight. Drawn at their own rate, they are missing from most
runs, and then nothing in the samples shows how far off the weight is.
"""

import math
from collections.abc import Mapping

import numpy as np

from ...samples import Codes, Floats, Indices, Masks

# A tail begins this many interquartile ranges beyond a quartile.
_FENCE = 3
# It is long if cutting it off leaves less than this share of the variance.
_LONG = 0.25
# The chances of a tail value in one draw add up to this at most, which bounds any draw's odds.
_BOOST = 0.25
_PLACES = 512


class Spread:
    """The finite values that a column draws, in order, and where their tails begin."""

    def __init__(self, drawn: Floats) -> None:
        self.drawn, self.ranked = drawn, np.sort(drawn)
        if not (math.isfinite(self.ranked[0]) and math.isfinite(self.ranked[-1])):
            self.ranked = self.ranked[np.isfinite(self.ranked)]
        ranked, count = self.ranked, len(self.ranked)
        self.body: tuple[float, float] | None = None
        """Their range without the tails, unless they are all equal or too large to square."""
        self.long = False
        """Whether the tails hold most of their variance."""
        if count and -1e150 < (low := ranked.item(0)) < (high := ranked.item(-1)) < 1e150:
            first, third = ranked.item(count // 4), ranked.item(3 * count // 4)
            fence = _FENCE * (third - first)
            self.body = max(low, first - fence), min(high, third + fence)
            if self.body != (low, high):
                self.long = _squares(self.cut(ranked)) < _LONG * _squares(ranked)

    def cut(self, values: Floats) -> Floats:
        assert self.body
        return np.asarray(np.minimum(np.maximum(values, self.body[0]), self.body[1]))

    def tail(self, candidates: Indices) -> Indices:
        """Their codes in the tails, each repeated in proportion to how far out its value lies."""
        known = np.isfinite(self.drawn)
        order = np.argsort(self.drawn[known], kind="stable")
        reach = np.cumsum(np.abs(self.ranked - self.cut(self.ranked)))
        places = reach.searchsorted((np.arange(_PLACES) + 0.5) / _PLACES * reach[-1])
        return np.asarray(candidates[known][order[places]])


def _squares(values: Floats) -> float:
    centred = values - values.sum() / len(values)
    return float(centred @ centred)


class Tails:
    def __init__(self, tails: Mapping[int, Indices], by_feature: list[Indices]) -> None:
        """`tails` has the result of `Spread.tail` for each feature that has one."""
        self._features = list(tails)
        self._codes = np.array(list(tails.values()))
        self._ratios = []
        """For each code, its share of the tail over its share of all the stand-ins."""
        for feature, tail in tails.items():
            counts = np.bincount(by_feature[feature])
            ratios = np.bincount(tail, minlength=len(counts)) / np.maximum(counts, 1)
            self._ratios.append((ratios * len(by_feature[feature]) / _PLACES).astype(np.float32))

    def _chances(self, codes: Codes) -> tuple[Masks, Floats]:
        """Which features with a tail each draw hides, and their chance of a tail value."""
        hidden = codes[:, self._features] != 0
        return hidden, _BOOST / np.maximum(hidden.sum(axis=1), 2)

    def boost(self, codes: Codes, rng: np.random.Generator) -> None:
        """Replace some of the stand-ins with values from the tails."""
        hidden, chances = self._chances(codes)
        places = rng.random(hidden.shape) / chances[:, None] * _PLACES
        rows, tails = np.nonzero(hidden & (places < _PLACES))
        drawn = self._codes[tails, places[rows, tails].astype(np.intp)]
        codes[rows, np.take(self._features, tails)] = drawn

    def odds(self, codes: Codes) -> Floats:
        """Each draw's chance without `boost`, over its chance with it."""
        hidden, chances = self._chances(codes)
        odds = np.ones(len(codes))
        for feature, ratios, rows in zip(self._features, self._ratios, hidden.T, strict=True):
            odds[rows] /= 1 + chances[rows] * (ratios[codes[rows, feature]] - 1)
        return odds
