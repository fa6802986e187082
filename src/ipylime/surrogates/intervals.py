"""How far a linear weight may be from the one that endless samples would give."""

import numpy as np

from ..samples import Draws, Floats, Indices, Samples
from .geometry import Geometry, hidden_sums, hidden_totals
from .proxy import Leftover
from .terms import like_probabilities

# However well the proxy fits, one draw not yet made may miss by this share of the largest weight.
_UNSEEN = 0.2
# A draw with less than this share of a typical weight says nothing about those that count.
_REMOTE = 1e-4
# The proxy is fitted in float32, so no estimate is finer than this share of the largest weight.
_FINEST = 2e-4
# An interval is shaky if it is this wide beside the largest weight, and rests on so few draws.
_WIDE, _FEW_DRAWS = 0.1, 4
# Outputs have outliers if fewer than this many make their variance.
_FEW_OUTPUTS = 10
_AMPLE = 1000
# A probability that has moved less than this may move much further.
_ROOMY = 0.4
SURPRISE = 0.1
"""One more draw must not be able to move a weight by this share of the largest."""


def margins_of(
    leftovers: list[Leftover], geometry: Geometry, chosen: Indices, slopes: Floats, unit: float
) -> tuple[Floats, bool]:
    """Half the width of each 95% interval, and whether any rests on too few draws to be trusted.

    They come from each draw's pull on a fit on the chosen features. `unit` is the output's range.
    """
    rate, overlap = geometry.rate, geometry.overlap(len(chosen))
    variance, unsteadiness = np.zeros((2, len(chosen)))
    for leftover in leftovers:
        draws = leftover.draws
        masks = draws.masks.take(chosen, axis=1)
        # A draw pulls alike on all the features that it keeps, and on all that it hides.
        centre = rate + overlap * (hidden_sums(masks, np.ones(len(chosen))) - rate * len(chosen))
        effort = draws.randomness * (draws.weights * leftover.residuals / unit) ** 2
        kept, gone = (effort * (pull / geometry.own) ** 2 for pull in (centre, 1 - centre))
        first, second = hidden_totals(np.array([gone - kept, gone**2 - kept**2]), masks)
        share = np.broadcast_to(leftover.share, draws.masks.shape[1:])[chosen]
        variance += share * np.maximum(first + kept.sum(), 0)
        variance += (leftover.slack * slopes / unit) ** 2
        unsteadiness += share**2 * np.maximum(second + kept @ kept, 0)
    typical = _typical(leftovers[0].draws) / geometry.own
    margins, shaky = widened(variance, unsteadiness, np.abs(slopes) / unit, typical)
    return unit * margins, shaky


def widened(
    variance: Floats, unsteadiness: Floats, sizes: Floats, typical: float
) -> tuple[Floats, bool]:
    """The same from the sums of the pulls' second and fourth powers, for weights of these sizes.

    `typical` is how far a weight moves if a typical draw misses by one.
    """
    largest = float(sizes.max())
    # This is only a precaution, so it never gets a small weight dropped as noise.
    variance = variance + np.minimum(_UNSEEN * largest * typical, sizes / 8) ** 2
    # One over the number of draws that make the variance. Student's quantile grows by 2.4 times
    # that, and by up to 2.1 times more because so few pulls are lopsided.
    scarcity = unsteadiness / (variance**2 + 1e-300)
    margins = np.maximum((1.96 + 4 * scarcity) * np.sqrt(variance), _FINEST * largest)
    shaky = (margins > _WIDE * largest) & (scarcity > 1 / _FEW_DRAWS)
    return margins, bool(shaky.any())


def noise_margins(samples: Samples, geometry: Geometry, chosen: Indices) -> Floats:
    """What a model's own noise adds. `margins_of` sees it only in draws that may not be met."""
    assert samples.noise is not None
    pulls = geometry.slopes(~samples.masks[:, chosen] - geometry.rate)
    effort = (1 - samples.randomness) * (samples.weights * samples.noise) ** 2
    return np.asarray(1.96 * np.sqrt(effort @ pulls**2))


def has_extremes(samples: Samples, y: Floats) -> bool:
    """Whether a few large misses point to extreme outputs, and not to a proxy of few samples."""
    return len(y) >= _AMPLE or _few_decide(samples, y)


def open_tail(samples: Samples, y: Floats) -> bool:
    """Whether a probability has moved on a few samples only, and has room to move much further."""
    roomy = like_probabilities(y) and np.ptp(y) < _ROOMY
    return bool(roomy and len(y) < _AMPLE and _few_decide(samples, y))


def _few_decide(samples: Samples, y: Floats) -> bool:
    squares = samples.randomness * (samples.weights * (y - samples.weights @ y) / np.ptp(y)) ** 2
    return bool(squares.sum() ** 2 < _FEW_OUTPUTS * (squares @ squares))


def surprise(leftover: Leftover, geometry: Geometry) -> float:
    """How far a weight would move if one typical draw missed the proxy as widely as any has.

    A miss far from the instance has little weight, but shows what a nearer draw could do.
    """
    draws, typical = leftover.draws, _typical(leftover.draws)
    misses = (draws.randomness * leftover.residuals)[draws.weights > _REMOTE * typical]
    return float(np.abs(misses).max(initial=0)) * typical / geometry.own


def _typical(draws: Draws) -> float:
    """The weight of a draw that another seed might have met instead."""
    randomness, weights = draws.randomness[1:], draws.weights[1:]
    return float(randomness @ weights**2 / (weights.sum() + 1e-300))


def stand_ins_seen(samples: Samples) -> float:
    """The effective number of samples that hide any one feature."""
    hidden = 1 - samples.counts / samples.masks.shape[1]
    return float((samples.weights @ hidden) ** 2 / (samples.weights**2 @ hidden + 1e-300))
