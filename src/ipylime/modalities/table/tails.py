"""Drawing from long tails more often than they occur, and counting those draws for less.

A few huge values can make most of a weight. Drawn at their own rate, they are missing from most
runs, and then nothing in the samples shows how far off the weight is.
"""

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


def body(ranked: Floats) -> tuple[float, float]:
    """The range of these sorted values without their tails."""
    first, third = ranked[len(ranked) // 4], ranked[3 * len(ranked) // 4]
    fence = _FENCE * (third - first)
    return float(max(ranked[0], first - fence)), float(min(ranked[-1], third + fence))


def is_long(ranked: Floats) -> bool:
    """Whether the tails of these sorted values hold most of their variance."""
    if not (len(ranked) and -1e150 < ranked[0] < ranked[-1] < 1e150):
        return False
    low, high = body(ranked)
    whole = low == ranked[0] and high == ranked[-1]
    return not whole and bool(ranked.clip(low, high).var() < _LONG * ranked.var())


def tail_of(candidates: Indices, values: Floats) -> Indices | None:
    """The codes in a long tail, each repeated in proportion to how far out its value lies."""
    known = np.isfinite(values)
    if not is_long(ranked := np.sort(values[known])):
        return None
    candidates, values = candidates[known], values[known]
    order = np.argsort(values, kind="stable")
    reach = np.cumsum(np.abs(ranked - ranked.clip(*body(ranked))))
    places = reach.searchsorted((np.arange(_PLACES) + 0.5) / _PLACES * reach[-1])
    return np.asarray(candidates[order[places]])


class Tails:
    def __init__(self, tails: Mapping[int, Indices], by_feature: list[Indices]) -> None:
        """`tails` has the result of `tail_of` for each feature that has one."""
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
