"""The samples for Shapley values: opposite masks in pairs, each filled from one reference."""

from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

import numpy as np

from ..samples import Coalitions, Codes, Floats, Indices, Masks, References
from .keys import firsts, keys
from .masks import draw_masks, every_mask
from .proximity import layer_counts, shapley_shares
from .sampler import Run, Sampler

_BLOCK = 320
# With few distinct inputs, draws soon only repeat. They are free, but not worth going on for ever.
_PAIRS_PER_INPUT = 4


@dataclass(frozen=True)
class _Opposites:
    references: Codes
    masks: Masks
    """Of each pair, the one that keeps the first feature."""
    sources: Indices

    @cached_property
    def rows(self) -> Masks:
        """Every sample's mask, in the order of `Coalitions`."""
        count, d = self.references.shape
        both = np.stack([self.masks, ~self.masks], axis=1).reshape(-1, d)
        return np.vstack([np.ones((1, d), bool), np.zeros((count, d), bool), both])

    @cached_property
    def codes(self) -> Codes:
        sources = np.r_[0, : len(self.references), self.sources.repeat(2)]
        return np.asarray(self.references[sources] * ~self.rows)

    @cached_property
    def inputs(self) -> Indices:
        """How many distinct inputs there are after each sample."""
        return np.cumsum(firsts(keys(self.codes)))


def _no_spare() -> NoReturn:
    raise TypeError("The proxy for Shapley values has exact moments, and needs no spare draws.")


class PairedNeighbourhood(Sampler):
    """A neighbourhood whose one run serves every question, since its proximity has no width.

    A pair's size is uniform, which is each mask's leverage in the fit (Musco and Witter, 2025).
    """

    def __init__(self, references: References, *, budget: int, seed: int) -> None:
        self._references, self._seed = references, seed
        count, self._d = references.codes.shape
        self._lead, self._possible = 1 + count, count * (2 ** (self._d - 1) - 1)
        self._pairs = _Opposites(
            references.codes, np.empty((0, self._d), bool), np.empty(0, np.intp)
        )
        self._times: Floats | None = None
        self._inputs: int = self._lead + 2 * self._possible
        # Close to that, drawing would mostly repeat itself, so all pairs are listed instead.
        if self._inputs <= 2 * max(budget, 8192):
            self._pairs, self._times = self._listing()
            self._inputs = int(self._pairs.inputs[-1])
        self.enumerable = self._inputs <= budget
        self.main = Run(self, goal=1)

    @property
    def inputs(self) -> int:
        return self._inputs

    def _rates(self, masks: Masks) -> Floats:
        """The chance that one draw is this pair, with a given reference."""
        return np.asarray(
            2 / ((self._d - 1) * (self._lead - 1) * layer_counts(self._d)[masks.sum(1)])
        )

    def _listing(self) -> tuple[_Opposites, Floats]:
        """All pairs, in order of when repeated drawing would first have met each."""
        masks = every_mask(self._d)[2::2]
        sources = np.arange(self._lead - 1).repeat(len(masks))
        masks = np.tile(masks, (self._lead - 1, 1))
        times = np.random.default_rng([self._seed, 3]).exponential(1 / self._rates(masks))
        order = np.argsort(times)
        pairs = _Opposites(self._references.codes, masks[order], sources[order])
        return pairs, np.append(times[order], 1e200)

    def _grown(self, old: _Opposites) -> _Opposites:
        """Half as many again. The draws do not depend on how far the run is asked to go."""
        rng, turn = np.random.default_rng([self._seed, 4, len(old.masks)]), self._lead - 1
        turns = max(_BLOCK, len(old.masks) // 2) // turn + 1
        rates = np.pad(np.full(self._d - 1, 1 / (self._d - 1)), 1)
        masks = draw_masks(rates, turns * turn, rng)[0]
        sources = rng.permuted(np.tile(np.arange(turn), (turns, 1)), axis=1)
        masks = np.vstack([old.masks, masks == masks[:, :1]])
        return _Opposites(old.references, masks, np.append(old.sources, sources))

    def reach(self, inputs: int) -> int:
        """How many samples, in whole pairs, there are within this many distinct inputs."""
        if inputs < 2:
            return 1
        most = self._lead + 2 * (
            self._possible if self._times is not None else _PAIRS_PER_INPUT * inputs
        )
        while (met := self._pairs.inputs)[-1] <= inputs and len(met) < most:
            self._pairs = self._grown(self._pairs)
        count = min(int(met.searchsorted(inputs, side="right")), most)
        return count - max(count - self._lead, 0) % 2

    def codes(self, start: int, stop: int) -> Codes:
        return self._pairs.codes[start:stop]

    def masks(self, stop: int) -> Masks:
        return self._pairs.rows[:stop]

    def samples(self, width: float, *, noisy: bool) -> tuple[Coalitions, Indices]:
        """The answered samples, each pair once, and the row of each one's answer."""
        d, pairs, lead = self._d, self._pairs, min(self._lead, len(self.main.rows))
        drawn = (len(self.main.rows) - lead) // 2
        masks, sources = pairs.masks[:drawn], pairs.sources[:drawn]
        new = np.flatnonzero(firsts(keys(masks) + sources.astype(np.uint64))) if drawn else sources
        # Horvitz-Thompson: count each pair once, over its chance of having been drawn at all.
        time = drawn if self._times is None else self._times[drawn]
        chance, kept = -np.expm1(-time * self._rates(masks[new])), masks[new].sum(axis=1)
        pulls = d / (layer_counts(d)[kept] * chance * kept * (d - kept) * (self._lead - 1))
        pick = np.r_[:lead, (lead + 2 * new[:, None] + [0, 1]).ravel()]
        # With nothing between the ends, the fit is judged on those.
        weights = np.r_[np.full(lead, 0.0 if drawn else 1), pulls.repeat(2)]
        randomness = np.r_[np.zeros(lead), 1 - chance.repeat(2)]
        samples = Coalitions(
            masks=pairs.rows[pick],
            counts=pairs.rows[pick].sum(axis=1),
            covariates=lambda rows: np.empty((len(pick[rows]), 0)),
            weights=weights / weights.sum(),
            randomness=np.ones(len(pick)) if noisy else randomness,
            sizes=shapley_shares(d),
            spare=_no_spare,
            spare_count=0,
            complete=len(pick) == self._lead + 2 * self._possible,
            references=self._references,
            sources=sources[new],
            pulls=pulls,
        )
        return samples, self.main.rows[pick]
