"""Regions hidden at the size to which a model would shrink the picture anyway."""

import math
from typing import Self, TypeAlias

import numpy as np
import PIL.Image
from scipy.ndimage import find_objects

from ...layout import Shrinking
from ...samples import Codes, Indices, Masks

Area: TypeAlias = tuple[slice, slice]

# Lanczos, the widest of Pillow's filters, reads this many pixels of the smaller picture each way.
_REACH = 3
# Scattered regions have boxes that cover the picture many times over, and would be slow to prepare.
_MOST_COVERINGS = 30


class Miniature:
    """Resizing is linear, so hiding a region always adds the same patch to the shrunken picture.

    The sum of such patches is what the model would have made of the full picture, up to rounding.
    """

    def __init__(self, shrinking: Shrinking, patches: list[tuple[Area, Indices]]) -> None:
        self._instance = shrinking.small if shrinking.lossless else shrinking.whole
        self._small, self._patches = np.asarray(shrinking.small).astype(np.int16), patches
        self.input_bytes = self._small.size

    @classmethod
    def of(cls, shrinking: Shrinking, segments: Indices) -> Self | None:
        boxes = find_objects(segments + 1)
        if sum(segments[box].size for box in boxes) > _MOST_COVERINGS * segments.size:
            return None
        patches = [_patch(shrinking, box, segments[box] == i) for i, box in enumerate(boxes)]
        return cls(shrinking, patches)

    def batch(self, codes: Codes) -> list[PIL.Image.Image]:
        return [self._hiding(row) if row.any() else self._instance.copy() for row in codes]

    def _hiding(self, codes: Codes) -> PIL.Image.Image:
        pixels = self._small.copy()
        for region in np.flatnonzero(codes):
            reached, change = self._patches[region]
            pixels[reached] += change
        return PIL.Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _patch(shrinking: Shrinking, box: Area, inside: Masks) -> tuple[Area, Indices]:
    """The part of the small picture that a region reaches, and what hiding it adds there."""
    whole, small, (rows, columns) = shrinking.whole, shrinking.small, box
    down, top, bottom, first_row, last_row = _stretch(rows, whole.height, small.height)
    across, left, right, first, last = _stretch(columns, whole.width, small.width)
    part = whole.crop((left, top, right, bottom))
    blank = shrinking.blank.crop((columns.start, rows.start, columns.stop, rows.stop))
    part.paste(blank, (columns.start - left, rows.start - top), PIL.Image.fromarray(inside))
    before = small.crop((across.start, down.start, across.stop, down.stop))
    after = part.resize(before.size, shrinking.method, (first, first_row, last, last_row))
    return (down, across), np.subtract(np.asarray(after), np.asarray(before), dtype=np.int16)


def _stretch(span: slice, large: int, small: int) -> tuple[slice, int, int, float, float]:
    """Along one axis: the small pixels that a span reaches, the bounds of the large pixels that
    those are made from, and where the small ones begin and end within these bounds."""
    scale = large / small
    start = max(0, math.floor(span.start / scale) - _REACH)
    stop = min(small, math.ceil(span.stop / scale) + _REACH)
    low = max(0, math.floor((start - _REACH) * scale))
    high = min(large, math.ceil((stop + _REACH) * scale))
    return slice(start, stop), low, high, start * scale - low, min(stop * scale, high) - low
