"""Drawing from long tails more often than they occur, and counting those draws for less.

A few huge values can make most of a weight. Drawn at their own rate, they are missing from most
runs, and then nothing in the samples shows how far off the weight is.
"""

from collections.abc import Mapping

import numpy as np

from ...samples import Codes, Floats, Indices, Masks

# The chances of a tail value in one draw add up to this at most, which bounds any draw's odds.
_BOOST = 0.25
_PLACES = 512


def tail(numbers: Floats, candidates: Indices, body: Floats) -> Indices:
    """The codes whose values lie outside the body, each repeated in proportion to how far out."""
    candidates = candidates[np.isfinite(numbers[candidates])]
    candidates = candidates[np.argsort(numbers[candidates], kind="stable")]
    ranked = numbers[candidates]
    reach = np.cumsum(np.abs(ranked - ranked.clip(*body)))
    places = reach.searchsorted((np.arange(_PLACES) + 0.5) / _PLACES * reach[-1])
    return np.asarray(candidates[places])


class Tails:
    def __init__(self, tails: Mapping[int, Indices], by_feature: list[Indices]) -> None:
        """`tails` has the result of `tail` for each feature that has one."""
        self._features = list(tails)
        self._codes = np.array(list(tails.values()))
        self._excess = []
        """For each code, its share of the tail over its share of all the stand-ins, less one."""
        for feature, codes in tails.items():
            counts = np.bincount(by_feature[feature])
            ratios = np.bincount(codes, minlength=len(counts)) / np.maximum(counts, 1)
            excess = (ratios * len(by_feature[feature]) / _PLACES).astype(np.float32) - 1
            excess[0] = 0
            self._excess.append(excess)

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
        chances = self._chances(codes)[1]
        odds = np.ones(len(codes))
        for feature, excess in zip(self._features, self._excess, strict=True):
            odds /= 1 + chances * excess.take(codes[:, feature])
        return odds
