"""What stands in for a hidden region, and copies of the array with regions hidden."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...readable import loose
from ...samples import Codes, Indices
from ..arrays import cast, unwrap
from ..base import bad_choice
from .labels import runs
from .raster import Raster

_FILLS = "'mean', 'region', 'blur', a colour, a number or an array of the same shape"


class Occlusion:
    """Puts the fill in place of hidden regions. The label map has the array's order of axes."""

    def __init__(self, raster: Raster, segments: Indices, filled: NDArray[Any]) -> None:
        self._array = array = raster.array
        # Runs follow the array's own order in memory, so a mask needs no transposing.
        if raster.channel_axis in (None, segments.ndim):
            labels, lengths = runs(segments)
            self._runs = labels, lengths * raster.channels
        else:
            spread = np.expand_dims(segments, raster.channel_axis or 0)
            self._runs = runs(np.broadcast_to(spread, array.shape))
        self._bits = array.ravel().view(f"u{array.itemsize}")
        self._flips = self._bits ^ filled.ravel().view(self._bits.dtype)

    def __call__(self, codes: Codes) -> NDArray[Any]:
        """Flip each hidden pixel's bits to the fill's, which is exact for every dtype."""
        labels, lengths = self._runs
        out = np.empty((len(codes), self._bits.size), self._bits.dtype)
        hidden = np.empty(self._bits.size, np.uint8)
        # One byte carries eight masks, so they share the cost of spreading over the pixels.
        for group, packed in enumerate(np.packbits(codes, axis=0, bitorder="little")):
            spread = np.repeat(packed[labels], lengths)
            for bit, image in enumerate(out[8 * group : 8 * group + 8]):
                np.bitwise_and(spread, 1 << bit, out=hidden)
                np.not_equal(hidden, 0, out=hidden.view(bool))
                np.multiply(self._flips, hidden, out=image)
                image ^= self._bits
        return out.view(self._array.dtype).reshape(len(codes), *self._array.shape)


def filled_in(raster: Raster, segments: Indices, fill: Any) -> NDArray[Any]:
    """The array with every region hidden."""
    filled = raster.array.copy()
    planes, dtype = raster.planes(filled), filled.dtype
    choice = loose(fill) if isinstance(fill, str) else "mean" if fill is None else None
    if choice in ("mean", "region", "blur"):
        for plane in np.moveaxis(planes, -1, 0):
            plane[:] = _smoothed(plane, raster.upright(segments), choice)
        return filled
    values = _colour(fill, raster) if choice else unwrap(fill)[0]
    if values.dtype.kind not in "biuf":
        raise bad_choice("fill", fill, _FILLS)
    if values.shape == filled.shape:
        filled[:] = cast(values, dtype)
    elif values.ndim <= 1 and values.size in (1, raster.channels):
        planes[:] = cast(values, dtype)
    elif values.shape == (3,) and raster.channels == 4:
        planes[..., :3] = cast(values, dtype)
    else:
        raise bad_choice("fill", fill, _FILLS)
    return filled


def _smoothed(plane: NDArray[Any], segments: Indices, choice: str) -> NDArray[Any]:
    if choice == "mean":
        return cast(plane.mean(dtype=float), plane.dtype)
    if choice == "region":
        count = segments.max() + 1
        sums, sizes = np.zeros(count), np.zeros(count)
        # A slice at a time, since bincount makes 64-bit copies of what it is given.
        for at in np.ndindex(plane.shape[:-2]):
            sums += np.bincount(segments[at].ravel(), plane[at].ravel(), count)
            sizes += np.bincount(segments[at].ravel(), minlength=count)
        return cast(sums / sizes, plane.dtype)[segments]
    from scipy.ndimage import uniform_filter

    across = max(3, max(plane.shape[-2:]) // 8)
    size = *(max(3, length // 8) for length in plane.shape[:-2]), across, across
    return cast(uniform_filter(uniform_filter(plane.astype(np.float32), size), size), plane.dtype)


def _colour(name: str, raster: Raster) -> NDArray[Any]:
    """A CSS colour on the array's own scale."""
    from PIL.ImageColor import getcolor

    try:
        colour = getcolor(name, {1: "L", 2: "LA", 4: "RGBA"}.get(raster.channels, "RGB"))
    except ValueError:
        raise bad_choice("fill", name, _FILLS) from None
    black, white = raster.black_and_white
    return np.asarray(black + np.array(colour) / 255 * (white - black))
