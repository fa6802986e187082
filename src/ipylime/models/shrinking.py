"""Finding out whether a model would make the same input of a smaller picture."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ..layout import Layout, Shrinker, Shrinking
from .arrays import as_array
from .media import Pictures

Size: TypeAlias = tuple[int, int]
Resizing: TypeAlias = Callable[[Size], tuple[Size, int] | None]
"""From a picture's width and height: those that a model first gives it, and Pillow's filter."""

# A smaller saving of pixels does not repay the preparation.
_LEAST_SAVING = 3
# Two libraries that resize alike still round differently, by this share of the inputs' range.
_ROUNDING = 0.02
_NEAREST = 0


def shrinker(pictures: Pictures, resizing: Resizing, prepare: Callable[[Any], Any]) -> Shrinker:
    """`prepare` makes the network's input of one picture, and so checks what `resizing` claims."""

    def shrink(pair: Any, layout: Layout) -> Shrinking | None:
        whole, blank = pictures(pair, layout)
        if (claim := resizing(whole.size)) is None:
            return None
        size, method = claim
        scales = np.divide(whole.size, size)
        # A part of a picture is not sure to have the same nearest pixels as the whole.
        if scales.min() < 1 or scales.prod() < _LEAST_SAVING or method == _NEAREST:
            return None
        small = whole.resize(size, method)
        own, found = as_array(prepare(whole)), as_array(prepare(small))
        if own.shape != found.shape or np.abs(own - found).max() > _ROUNDING * np.ptp(own):
            return None
        return Shrinking(whole, blank, small, method, lossless=np.array_equal(own, found))

    return shrink


def through_processor(pictures: Pictures, processor: Any) -> Shrinker | None:
    """For a Hugging Face image processor, or one that holds it."""
    processor = getattr(processor, "image_processor", processor)
    if not (getattr(processor, "size", None) and getattr(processor, "resample", None)):
        return None

    def resizing(own: Size) -> tuple[Size, int] | None:
        asked = dict(processor.size)
        if asked.get("width"):
            return (asked["width"], asked["height"]), int(processor.resample)
        if not (side := asked.get("shortest_edge")):
            return None
        # ConvNeXt's processor, which ResNets share, crops small sizes and squashes large ones.
        if share := getattr(processor, "crop_pct", None):
            if side >= 384:
                return (side, side), int(processor.resample)
            side = int(side / share)
        width, height = (int(side * length / min(own)) for length in own)
        return (width, height), int(processor.resample)

    return shrinker(
        pictures, resizing, lambda one: processor(images=[one], return_tensors="pt")["pixel_values"]
    )
