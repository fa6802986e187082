"""An array of pixels or voxels in the user's own order of axes."""

from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from ...layout import upright_order
from ...pictures import backed
from ..axes import Axes, channel_axis


class Raster:
    """A private copy of the array, and upright views of it."""

    def __init__(self, array: NDArray[Any], axes: Axes, noun: str) -> None:
        self.axes, self.noun, self.channel_axis = axes, noun, channel_axis(axes)
        self._order = upright_order(axes)
        self.array = np.array(array, order="C")
        *size, self.channels = self.planes(array).shape
        self.size: tuple[int, ...] = tuple(size)
        """The shape of an upright label map."""
        self._range = float(self.array.min()), float(self.array.max())
        if not np.isfinite(self._range).all():
            raise ValueError(f"The {noun} holds NaN or infinity.\nReplace them with np.nan_to_num.")

    def planes(self, array: NDArray[Any]) -> NDArray[Any]:
        """An upright view of an array in this layout, with the channels last."""
        last = array[..., None] if self.channel_axis is None else array
        last = np.moveaxis(last, -1 if self.channel_axis is None else self.channel_axis, -1)
        return last.transpose(*self._order, -1)

    def upright(self, labels: NDArray[Any]) -> NDArray[Any]:
        return labels.transpose(self._order)

    def as_given(self, upright: NDArray[Any]) -> NDArray[Any]:
        """An upright label map in the array's own order of axes."""
        return np.ascontiguousarray(upright.transpose(np.argsort(self._order)))

    @property
    def black_and_white(self) -> tuple[float, float]:
        """The numbers that are drawn darkest and brightest."""
        low, high = self._range
        # Very dark bytes are more often a small scale, such as the digits' 0 to 16, than a night.
        dark = high <= 32 and not (self.array.dtype == np.uint8 and low == high)
        if low >= 0 and high <= 255 and not dark:
            return 0, 255
        return (0, 1) if low >= 0 and (0.2 < high <= 1 or high == 0) else (low, high)


def render(
    planes: NDArray[Any], side: int, levels: tuple[float, float] | None, *, alpha: bool = False
) -> PIL.Image.Image:
    """A (height, width, channels) array as a picture. With no levels it has full contrast."""
    stride = max(1, max(planes.shape[:2]) // (2 * side))
    bands = [0, 1, 2] if planes.shape[2] >= 3 else [0, 0, 0]
    planes = planes[::stride, ::stride, bands + [-1] * alpha]
    planes = planes.astype(np.float32 if planes.itemsize < 4 else float)
    low, high = levels or (planes.min(), planes.max())
    # The extra thousandth stops rounding errors from deciding the exact halves.
    scaled = (planes - low) * (255 / ((high - low) or 1)) + 0.501
    image = PIL.Image.fromarray(np.ascontiguousarray(scaled.clip(0, 255), dtype=np.uint8))
    image.thumbnail((side, side))
    return backed(image)
