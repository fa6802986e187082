"""A neighbourhood of points in a rectangle, for an instance that has two continuous features."""

import numpy as np

from ..samples import Floats

CORNER = np.array([1.5, 1.0])
"""The rectangle runs from minus this to plus this. Distances are in the same units."""
_REACH = 2.0
_BLOCK = 1024


def scatter(instance: Floats, count: int, seed: int) -> Floats:
    """The instance, then points at a uniform distance from it, in a uniform direction.

    Masks are drawn the same way: first how far, then which way. The offsets depend on the seed
    alone, so the points travel with the instance. One that leaves the rectangle is passed over,
    so that no sample which counts is out of sight.
    """
    random = np.random.default_rng(seed)
    points = instance[None]
    while len(points) < count:
        distance, angle = (random.random((_BLOCK, 2)) * [_REACH, 2 * np.pi]).T
        drawn = instance + distance[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
        points = np.vstack([points, drawn[(np.abs(drawn) <= CORNER).all(axis=1)]])
    return points[:count]
