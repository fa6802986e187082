"""When a Gaussian process takes the regression's place as the proxy, and how far it is trusted."""

from dataclasses import dataclass
from typing import Self

from ..samples import Floats, Samples
from .kriging import Kriging
from .terms import WORTHWHILE, Terms

# It is tried on up to so many features, where the regression misses over this share of the
# variance. It gains less on features that have no places.
_PLACED, _PLACELESS = (400, 0.03), (40, 0.1)
# With more samples, the spare draws' noise would outweigh its gain.
_MOST_SAMPLES = 2500
# While samples are few, a prior on near features is worth this much more variance out of fold.
_EXCUSED = 0.3
# With this many samples for each feature, half of what its residuals say is believed.
_HALF_BELIEVED = 12
# With this many, the prior has taken out half of their noise. With none, it leaves a weight unsure
# by the second share. Both were set by the coverage on photos.
_HALF_NOISE, _SLACK = 9, 0.3


@dataclass(frozen=True)
class Reliance:
    """How far the weights rest on the samples. By default, they rest on nothing else."""

    belief: float = 1.0
    """How much of the residuals to add back."""
    noise: float = 1.0
    """The share of the residuals' variance that reaches the weights."""
    slack: float = 0.0
    """The error that the prior may have left in a weight, as a share of that weight."""

    @classmethod
    def of(cls, each: float, *, smooth: bool) -> Self:
        """For features that have places, with this many samples for each."""
        belief = each**2 / (each**2 + _HALF_BELIEVED**2)
        noise = belief**2 + (1 - belief**2) * each / (each + _HALF_NOISE)
        # Where neighbours are not alike, the prior is a guess, and may not narrow the intervals.
        return cls(belief, noise if smooth else 1.0, _SLACK * (1 - noise))


@dataclass(frozen=True)
class Kriged:
    """Each fold's process as slopes, a curve in the number kept, and the rest at spare draws."""

    slopes: Floats
    by_size: Floats
    rest: Floats
    residuals: Floats
    misses: Floats
    variance: float
    reliance: Reliance


def krige(
    samples: Samples, y: Floats, terms: Terms, places: Floats | None, rival: float
) -> Kriged | None:
    """The process, if it does better than a regression that leaves the variance `rival`."""
    n, d = samples.masks.shape
    most, well_fitted = _PLACELESS if places is None else _PLACED
    if samples.covariate_count or not 2 < d <= most or n > _MOST_SAMPLES:
        return None
    effort = samples.randomness * samples.weights**2
    effort /= effort.sum() + 1e-300
    if rival <= well_fitted * effort @ (terms.y - effort @ terms.y) ** 2:
        return None
    kriging = Kriging(samples, y, places, len(terms.slopes))
    (own,), (taken,) = terms.guesses(lambda design: [kriging.guesses(design.masks)])
    reliance = Reliance() if places is None else Reliance.of(n / d, smooth=kriging.smooth)
    misses, bar = terms.y - own, WORTHWHILE + _EXCUSED * (1 - reliance.belief)
    if (variance := float(effort @ misses**2)) > bar * rival:
        return None
    spare = samples.spare().first(max(2048, 16 * n, 16 * d))
    parts = terms.split(spare, kriging.guesses(spare.masks))
    return Kriged(*parts, terms.y - taken, misses, variance, reliance)
