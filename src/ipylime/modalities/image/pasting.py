"""Copies of an image with some regions taken from its fill. Both ways are exact for every dtype."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...samples import Codes, Indices
from ..raster.hiding import Occlusion
from .pixels import Pixels

Paster = Callable[[Codes], NDArray[Any]]

# A rectangle with fewer bytes than this costs more to address than to copy.
_WORTH_A_COPY = 2000


def paster(pixels: Pixels, filled: NDArray[Any], segments: Indices) -> Paster:
    """The quicker way for this image."""
    upright = pixels.upright(segments)
    tops = np.append(0, np.flatnonzero((upright[1:] != upright[:-1]).any(axis=1)) + 1)
    rows = upright[tops]
    count = len(rows) + np.count_nonzero(rows[:, 1:] != rows[:, :-1])
    if filled.nbytes < _WORTH_A_COPY * count:
        return Occlusion(pixels, segments, filled)
    return _by_rectangles(pixels, filled, rows, np.append(tops, len(upright)))


def _by_rectangles(pixels: Pixels, filled: NDArray[Any], rows: Indices, edges: Indices) -> Paster:
    """A large image's regions were found on a small copy, so like rows come in bands."""
    starts = np.ones(rows.shape, dtype=bool)
    starts[:, 1:] = rows[:, 1:] != rows[:, :-1]
    bands, lefts = np.nonzero(starts)
    # Each rectangle ends where the next begins, and a band's last one at the edge.
    rights = (np.roll(lefts, -1) - 1) % rows.shape[1] + 1
    labels, bounds = rows[starts], np.column_stack([edges[bands], edges[bands + 1], lefts, rights])
    source = pixels.planes(filled)

    def paste(codes: Codes) -> NDArray[Any]:
        out = np.empty((len(codes), *filled.shape), filled.dtype)
        for image, hidden in zip(out, codes, strict=True):
            image[:] = pixels.array
            planes = pixels.planes(image)
            for top, bottom, left, right in bounds[hidden[labels] != 0].tolist():
                planes[top:bottom, left:right] = source[top:bottom, left:right]
        return out

    return paste
