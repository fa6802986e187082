"""The samples around one instance, weighted for any kernel width."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from ..samples import Codes, Floats, Indices, Samples, Spare
from .keys import firsts, keys
from .masks import draw_masks, every_mask
from .proximity import layer_counts, size_rates, size_shares
from .sampler import Run, Sampler
from .stream import Filler, Stream, Stretch

Describer = Callable[[Codes], Floats]
Effects = Callable[[Codes, Floats], Floats]

# Below this share of the effective samples that its own draws would give, a width is topped up.
_TOO_FEW = 0.35
_MOST_SPARE = 32_768
# A run that is longer than any default one has so many spare draws for each sample, within a limit
# on their number and one on their cells. With fewer, it would be the less precise of the two.
_LONG, _SPARE_EACH, _MOST_IF_LONG, _MOST_CELLS = 5000, 8, 2**17, 2**23
# The ratio of one anchor to the next.
_RUNG = 1.4


class Neighbourhood(Sampler):
    """One main run of draws, and a top-up for each width that it serves badly."""

    main: Run[Stream]

    def __init__(
        self,
        d: int,
        width: float,
        *,
        fill: Filler,
        describe: Describer,
        effects: Effects,
        odds: Describer,
        deterministic: bool,
        budget: int,
        seed: int,
    ) -> None:
        self._d, self._width, self._seed = d, width, seed
        self._fill, self._describe, self._effects, self._odds = fill, describe, effects, odds
        self._deterministic = deterministic
        # Close to 2^d, drawing would mostly repeat itself, so all masks are listed instead.
        self._listed = deterministic and 2**d <= 2 * max(budget, 8192)
        self._top_ups: dict[float, Run[Stream]] = {}
        self._spare: dict[tuple[float, int], tuple[Spare, Floats]] = {}
        self.enumerable = self.inputs <= budget
        self.main = self._run(width, 0)

    @property
    def inputs(self) -> float:
        return 2**self._d if self._deterministic else math.inf

    def _rng(self, purpose: int, width: float) -> np.random.Generator:
        return np.random.default_rng([self._seed, purpose, int(np.float64(width).view(np.uint64))])

    def _run(self, width: float, purpose: int) -> Run[Stream]:
        rng = self._rng(purpose, width)
        return Run(Stream(self._d, width, self._fill, rng, listed=self._listed), goal=1)

    def _served(self, width: float) -> bool:
        """Whether reweighting the main run leaves this width enough effective samples."""
        return self.enumerable or _reweights(self._d, self._width, width)

    def anchor(self, width: float) -> float:
        near = self._width * _RUNG ** round(math.log(width / self._width, _RUNG))
        return near if self._served(width) and self._served(near) else width

    def top_up(self, width: float) -> Run[Stream] | None:
        if self._served(width):
            return None
        if width not in self._top_ups:
            self._top_ups[width] = self._run(width, 1)
        self._top_ups[width].goal = max(2, self.main.goal // 2)
        return self._top_ups[width]

    @property
    def _spare_count(self) -> int:
        # Short masks are cheap, so there can be more spare draws of them.
        least = max(8192, 2**18 // self._d)
        usual = min(least << (self.spare_doublings if self._d <= 400 else 0), _MOST_SPARE)
        if self.main.goal <= _LONG:
            return usual
        return max(usual, min(_SPARE_EACH * self.main.goal, _MOST_IF_LONG, _MOST_CELLS // self._d))

    def runs(self, width: float) -> list[Run[Stream]]:
        extra = self._top_ups.get(width)
        return [self.main, extra] if extra and len(extra.rows) else [self.main]

    def samples(self, width: float, *, noisy: bool) -> tuple[Samples, Indices]:
        runs = self.runs(width)
        drawn = _joined([run.stream.first(len(run.rows)) for run in runs])
        rows = np.concatenate([runs[0].rows, *(run.rows[1:] for run in runs[1:])])
        shares = size_shares(self._d, width)
        expected = np.append(drawn.expected[:-1], 1.0)
        if self._deterministic:
            # Horvitz-Thompson: count each mask once, over its chance of having been drawn at all.
            pick = np.flatnonzero(firsts(keys(drawn.masks)))
            counts = layer_counts(self._d)
            chance = np.append(-np.expm1(-expected / counts)[:-1], 1.0)
            expected = chance * counts
        else:
            pick = np.arange(len(rows))
            chance = np.append(np.zeros(self._d), 1.0)
        sizes = drawn.sizes[pick]
        weights = (shares / expected)[sizes] * self._odds(drawn.codes)[pick]
        samples = Samples(
            masks=drawn.masks if len(pick) == len(rows) else drawn.masks[pick],
            counts=sizes,
            covariates=partial(_described, self._describe, drawn.codes, pick),
            weights=weights / weights.sum(),
            randomness=np.ones(len(sizes)) if noisy else 1 - chance[sizes],
            sizes=shares,
            spare=lambda: self._spare_draws(width),
            spare_count=self._spare_count,
            complete=self._deterministic and len(sizes) == 2**self._d,
        )
        return samples, rows[pick]

    def _spare_draws(self, width: float) -> Spare:
        source = self._width if self._served(width) else width
        if (key := (source, self._spare_count)) not in self._spare:
            self._spare = {key: self._draw_spare(source)}
        draws, expected = self._spare[key]
        weights = (size_shares(self._d, width) / expected)[draws.counts] * draws.weights
        return replace(draws, weights=weights / weights.sum())

    def _draw_spare(self, width: float) -> tuple[Spare, Floats]:
        """Draws that are weighted by their odds alone, and how many of each size were expected."""
        rng, count = self._rng(2, width), self._spare_count
        if self._deterministic and 2**self._d <= count:
            masks, expected = every_mask(self._d), layer_counts(self._d)
            sizes, randomness = masks.sum(axis=1), np.zeros(len(masks))
        else:
            rates = size_rates(self._d, width)
            masks, sizes = draw_masks(rates, count, rng)
            randomness, expected = np.ones(count), np.append((count - 1) * rates[:-1], 1.0)
            masks[0], sizes[0], randomness[0] = True, self._d, 0
        codes = self._fill(masks, rng)
        covariates = partial(_described, self._describe, codes, np.arange(len(masks)))
        effects = partial(_effects_of, self._effects, codes)
        return Spare(masks, sizes, covariates, self._odds(codes), randomness, effects), expected


def _described(describe: Describer, codes: Codes, pick: Indices, rows: slice) -> Floats:
    return describe(codes[pick[rows]])


def _effects_of(effects: Effects, codes: Codes, count: int, slopes: Floats) -> Floats:
    return effects(codes[:count], slopes)


@lru_cache(maxsize=64)
def _reweights(d: int, source: float, width: float) -> bool:
    shares = size_shares(d, width)[:-1]
    main, own = (np.sum(shares**2 / size_rates(d, w)[:-1]) for w in (source, width))
    return bool(own >= _TOO_FEW * main)


def _joined(stretches: list[Stretch]) -> Stretch:
    """Several runs as one. Each starts with the instance, which is kept once."""
    main, *others = stretches
    if not others:
        return main
    return Stretch(
        np.concatenate([main.masks, *(other.masks[1:] for other in others)]),
        np.concatenate([main.codes, *(other.codes[1:] for other in others)]),
        np.concatenate([main.sizes, *(other.sizes[1:] for other in others)]),
        np.sum([stretch.expected for stretch in stretches], axis=0),
    )
