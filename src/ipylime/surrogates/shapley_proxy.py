"""The proxy for Shapley values: effects that add up, in the output or in its log odds."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..samples import Coalitions, Floats, Masks, blocks
from .effects import Effects, PairDesign, Spreads
from .terms import like_probabilities, logit

_REFITS = 2
_SPARE_CELLS = 2**17
"""The least number of orderings × references × features that go to a curved proxy."""


@dataclass(frozen=True)
class Imitation:
    """What a proxy accounts for, and what it leaves of each pair's difference."""

    effects: Floats
    """Its own Shapley values of hiding, shaped (reference, feature)."""
    variance: Floats
    """Of their mean over the references."""
    residuals: Floats
    misses: Floats
    """The residuals, had even the pairs that any seed would draw been left out."""


@dataclass(frozen=True)
class _Scale:
    """Outputs on a scale where effects may add up, counted from the instance's."""

    y: Floats
    back: Callable[[Floats], Floats]
    curved: bool


def imitate(samples: Coalitions, y: Floats, active: Masks) -> Imitation:
    design, unit = PairDesign(samples, active), float(np.ptp(y))
    scales = [_Scale((y - y[0]) / unit, lambda change: change * unit, curved=False)]
    if like_probabilities(y):
        odds = logit(y)
        scales += [_Scale(odds - odds[0], lambda u: np.tanh((odds[0] + u) / 2) / 2, curved=True)]
    randomness, masks = samples.randomness[samples.firsts], samples.masks[samples.firsts]

    def attempt(scale: _Scale, spreads: Spreads) -> tuple[_Scale, Effects, Floats, Floats]:
        gaps = samples.gaps(scale.y)
        fit = Effects.fit(design, scale.y[samples.ends], gaps, spreads)
        whole = fit.values.sum(axis=1)[samples.sources]
        kept = [(masks[at] * fit.values[samples.sources[at]]).sum(1) for at in blocks(*masks.shape)]
        seen = whole - 2 * np.concatenate(kept)
        unseen = np.append(gaps[: len(fit.misses)] - fit.misses, seen[len(fit.misses) :])
        near, far = (
            samples.gaps(y) - scale.back((whole + gap) / 2) + scale.back((whole - gap) / 2)
            for gap in (seen, unseen)
        )
        # A pair that any seed would draw is no stand-in for others, so the whole fit predicts it.
        return scale, fit, near + randomness * (far - near), far

    scale, fit, residuals, misses = min(
        (attempt(scale, Spreads.vague(design)) for scale in scales),
        key=lambda tried: float(randomness @ (samples.pulls * tried[3]) ** 2),
    )
    for _ in range(_REFITS):
        scale, fit, residuals, misses = attempt(scale, fit.spreads)
    if not scale.curved:
        return Imitation(scale.back(fit.values), np.zeros(active.shape[1]), residuals, misses)
    cells = min(max(_SPARE_CELLS, 16 * masks.size), 32 * _SPARE_CELLS)
    return Imitation(*_by_orderings(fit.values, scale.back, cells), residuals, misses)


def _by_orderings(
    effects: Floats, back: Callable[[Floats], Floats], cells: int
) -> tuple[Floats, Floats]:
    """Hide the features one by one, in random orders and in their reverses."""
    shape = (max(cells // effects.size, 8), *effects.shape)
    order = np.random.default_rng(0).random(shape).argsort(axis=2)
    sums = np.take_along_axis(effects[None], order, 2).cumsum(axis=2)
    sums = np.concatenate([np.zeros((*shape[:2], 1)), sums], axis=2)
    moves = np.empty(shape)
    np.put_along_axis(moves, order, np.diff(back(sums) - back(sums[..., -1:] - sums)) / 2, 2)
    return moves.mean(axis=0), moves.var(axis=0, ddof=1).mean(axis=0) / (shape[0] * shape[1])
