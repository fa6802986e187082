"""How an array is read as an image when no `axes` are given, and what else it may be."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..axes import Axes

SPANS = (("height", "width"),)
_COLOURED = (1, 3, 4)


def guess_axes(shape: tuple[int, ...], *, tensor: bool, picture: bool) -> Axes:
    if len(shape) not in (2, 3):
        raise ValueError(
            f"An array of shape {shape} is not one image.\n"
            "Pass (height, width), (height, width, channels) or (channels, height, width). For a "
            "video or a scan, name its axes, as in axes=('time', 'height', 'width', 'channel')."
        )
    if len(shape) == 2:
        return "height", "width"
    first, last = shape[0] in _COLOURED, shape[2] in _COLOURED
    leading = first or (not last and shape[0] < shape[2])
    if picture or (first and last):
        leading = tensor
    return ("channel", "height", "width") if leading else ("height", "width", "channel")


def other_layouts(shape: tuple[int, ...], axes: Axes) -> tuple[str, ...]:
    """A note, unless just one end of the array can be its colours."""
    if len(shape) == 2 or (shape[0] in _COLOURED) != (shape[2] in _COLOURED):
        return ()
    count = shape[axes.index("channel")]
    others = "If its channels are elsewhere, name its axes in their order."
    if count not in _COLOURED:
        scan = tuple(name.replace("channel", "depth") for name in axes)
        others = f"For a scan pass axes={scan}, with 'time' for a video."
    return (
        f"The array of shape {shape} was read as one image with {count:,} "
        f"channel{'s' * (count > 1)}, which is axes={axes}. {others}",
    )


def other_kinds(planes: NDArray[Any]) -> tuple[str, ...]:
    """A note on a grey image, unless it has the bytes or the square shape of a picture."""
    height, width, channels = planes.shape
    oblong = max(height, width) / min(height, width)
    bytelike = planes.dtype in (np.uint8, np.bool_) and oblong <= 3
    if channels > 1 or bytelike or (oblong == 1 and planes.min() >= 0):
        return ()
    series = ("time", "channel") if height >= width else ("channel", "time")
    return (
        f"The {height:,} × {width:,} array was read as a grey image, which is "
        f"axes=('height', 'width'). For a series, pass axes={series}, or the reverse.",
    )
