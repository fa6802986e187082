"""Cutting a volume into regions. Its axes count as equally long, whatever their voxels."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...pictures import resized
from ...samples import Indices
from ..raster.labels import label_map, method_and_count, numbered
from ..raster.raster import Raster

_REGIONS = 64
_FEWEST_REGIONS = 8
_RUNS = 16
# Supervoxels are found on a copy no larger than this, so their cost does not grow with the volume.
_WORKING_VOXELS = 800_000
_MOST_BANDS = 4
_BLANK_SHARES = 0.25, 0.9
"""A black background is one region if its share lies between these."""


def levels(raster: Raster) -> tuple[float, float]:
    """The numbers that are drawn darkest and brightest. A few extreme voxels do not set them."""
    if raster.array.dtype == np.uint8 or raster.channels == 3:
        return raster.black_and_white
    some = resized(raster.planes(raster.array), tuple(min(n, 48) for n in raster.size))
    low, high = np.quantile(some.astype(float), [0.002, 0.998]).tolist()
    return (low, high) if low < high else raster.black_and_white


def _cuts(size: tuple[int, ...], count: int) -> tuple[int, int, int]:
    """How many blocks lie along each axis, for about this many in all."""
    slices, height, width = size
    layers = min(slices, max(round(count ** (1 / 3)), round(count / (height * width))))
    rows = min(
        height, max(1, round((count / layers * height / width) ** 0.5)), count // layers or 1
    )
    return layers, rows, min(width, max(1, round(count / layers / rows)))


def _blocks(cuts: tuple[int, ...]) -> Indices:
    return np.arange(math.prod(cuts)).reshape(cuts)


def _grid(raster: Raster, count: int | None) -> Indices:
    return _blocks(_cuts(raster.size, count or _usual(raster)))


def _slices(raster: Raster, count: int | None) -> Indices:
    return _blocks((min(count or _RUNS, raster.size[0]), 1, 1))


def _usual(raster: Raster) -> int:
    return min(_REGIONS, max(_FEWEST_REGIONS, math.prod(raster.size) // 64))


def _shades(raster: Raster, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """An upright copy of this shape, from 0 for black to 1 for white."""
    copy = resized(raster.planes(raster.array)[..., :_MOST_BANDS], shape).astype(float)
    black, white = levels(raster)
    return np.asarray(((copy - black) / ((white - black) or 1)).clip(0, 1), np.float32)


def _slic(raster: Raster, count: int | None) -> Indices:
    from skimage.segmentation import slic

    asked = count or _usual(raster)
    # Most of a scan can be empty, and would take most of the regions.
    blank = 1 - _shades(raster, tuple(min(n, 32) for n in raster.size)).any(axis=-1).mean()
    joined = _BLANK_SHARES[0] < blank < _BLANK_SHARES[1]
    cuts = _cuts(raster.size, round(asked / (1 - blank)) if joined else asked)
    count = math.prod(cuts)
    # The copy is stretched until each block is a cube, since that is how slic spreads its seeds.
    finest = max(-(-length // cut) for length, cut in zip(raster.size, cuts, strict=True))
    side = min(finest, int((_WORKING_VOXELS / count) ** (1 / 3)))
    copy = _shades(raster, tuple(side * n for n in cuts))
    labels: Indices = slic(
        copy,
        count,
        compactness=0.35 * copy.shape[-1] ** 0.5,
        max_num_iter=4,
        sigma=side / 20,
        convert2lab=False,
        min_size_factor=0.3,
    )
    # On noise, or on very few voxels, the supervoxels merge into a handful.
    if labels.max() <= count / 2:
        return _blocks(_cuts(raster.size, asked))
    if joined:
        flat = labels.ravel()
        filled = np.bincount(flat, copy.any(axis=-1).ravel()) > 0.1 * np.bincount(flat)
        labels[~filled[labels]] = 0
    return labels


METHODS: dict[str, Callable[[Raster, int | None], Indices]] = {
    "slic": _slic,
    "grid": _grid,
    "slices": _slices,
    "frames": _slices,
}


def segment(raster: Raster, choice: Any) -> Indices:
    """Each voxel's region, numbered from zero without gaps, in the array's order of axes."""
    method, count = method_and_count(choice, METHODS)
    if method is None:
        return label_map(choice, raster)
    coarse = METHODS[method](raster, count)
    # An axis that was stretched shrinks first, since a thin region can vanish on the way.
    coarse = numbered(resized(coarse, tuple(map(min, coarse.shape, raster.size))))
    return raster.as_given(resized(coarse, raster.size))
