"""An image as regions."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ...layout import Box, Layout
from ...readable import loose
from ...samples import Codes, Indices, Masks
from ..arrays import cast, unwrap
from ..base import Modality, Options, bad_choice
from .dataset import ImageDataset
from .view import ImageView

if TYPE_CHECKING:
    from .pixels import Pixels

_SHOWN_SIDE = 720
_FILLS = "'mean', 'region', 'blur', a colour, a number or an image of the same shape"


class Image(Modality):
    layout = Layout("image", "pixels")
    view_type = ImageView
    dataset_type = ImageDataset
    noun = "region"
    most_samples = 2000
    lasting_names = False
    segments: Indices

    def __init__(self, x: Any, options: Options) -> None:
        from .pixels import Pixels
        from .regions import method_and_count, runs, segment

        self._pixels = pixels = Pixels(x)
        self.layout = Layout("image", "pixels", pixels.channel_axis)
        self.input_bytes = pixels.array.nbytes
        self._method, self._asked = method_and_count(options.features)
        self.segments = segment(pixels, options.features)
        self.features = tuple(f"region {index}" for index in range(self.segments.max() + 1))
        rgb = pixels.in_rgb()
        self._filled = _filled(rgb or pixels, self.segments, options.fill)
        if rgb:
            self._filled = pixels.from_rgb(self._filled)
        # Runs follow the array's own order in memory, so a mask needs no transposing.
        labels, lengths = runs(self.segments)
        if pixels.channel_axis == 0:
            self._runs = np.tile(labels, pixels.channels), np.tile(lengths, pixels.channels)
        else:
            self._runs = labels, lengths * pixels.channels
        self._bits = pixels.array.ravel().view(f"u{pixels.array.itemsize}")
        self._flips = self._bits ^ self._filled.ravel().view(self._bits.dtype)

    def _arrays(self, codes: Codes) -> NDArray[Any]:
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
        array = self._pixels.array
        return out.view(array.dtype).reshape(len(codes), *array.shape)

    def batch(self, codes: Codes) -> Any:
        return self._pixels.batch(self._arrays(codes))

    def batch_form(self, codes: Codes) -> str:
        flat = self._pixels.array.ndim == 2
        hint = ", because a 2-D array is read as an image (for table rows, pass data=)" * flat
        return super().batch_form(codes) + hint

    def instance(self, codes: Codes) -> Any:
        return self._pixels.instance(self._arrays(codes[None]))

    def recounted(self, count: int) -> Any:
        return ("grid", count) if self._method == "grid" else count

    def unseen(self, seen: Box | None) -> Masks:
        if seen is None:
            return super().unseen(seen)
        edges = np.round(np.multiply(seen, self.segments.shape[::-1] * 2), 6)
        (left, top), (right, bottom) = np.floor(edges[:2]), np.ceil(edges[2:])
        unseen = np.ones(len(self.features), dtype=bool)
        unseen[self.segments[int(top) : int(bottom), int(left) : int(right)]] = False
        return unseen

    @cached_property
    def view(self) -> ImageView:
        from ...pictures import to_url

        return ImageView(to_url(self._pixels.picture(_SHOWN_SIDE)))

    def payload(self) -> dict[str, Any]:
        from ...pictures import to_url

        filled = to_url(self._pixels.picture(_SHOWN_SIDE, self._filled))
        return super().payload() | {"filled": filled, "asked": self._asked or len(self.features)}


def _filled(pixels: "Pixels", segments: Indices, fill: Any) -> NDArray[Any]:
    """The image with every region hidden."""
    filled = pixels.array.copy()
    planes, dtype = pixels.planes(filled), filled.dtype
    choice = loose(fill) if isinstance(fill, str) else "mean" if fill is None else None
    if choice in ("mean", "region", "blur"):
        for plane in np.moveaxis(planes, 2, 0):
            plane[:] = _smoothed(plane, segments, choice)
        return filled
    values = _colour(fill, pixels) if choice else unwrap(fill)[0]
    if values.dtype.kind not in "biuf":
        raise bad_choice("fill", fill, _FILLS)
    if values.shape == filled.shape:
        filled[:] = cast(values, dtype)
    elif values.ndim <= 1 and values.size in (1, pixels.channels):
        planes[:] = cast(values, dtype)
    elif values.shape == (3,) and pixels.channels == 4:
        planes[..., :3] = cast(values, dtype)
    else:
        raise bad_choice("fill", fill, _FILLS)
    return filled


def _smoothed(plane: NDArray[Any], segments: Indices, choice: str) -> NDArray[Any]:
    if choice == "mean":
        return cast(plane.mean(dtype=float), plane.dtype)
    if choice == "region":
        labels = segments.ravel()
        return cast(np.bincount(labels, plane.ravel()) / np.bincount(labels), plane.dtype)[segments]
    from scipy.ndimage import uniform_filter

    size = max(3, max(plane.shape) // 8)
    return cast(uniform_filter(uniform_filter(plane.astype(np.float32), size), size), plane.dtype)


def _colour(name: str, pixels: "Pixels") -> NDArray[Any]:
    """A CSS colour on the image's own scale."""
    from PIL.ImageColor import getcolor

    try:
        colour = getcolor(name, {1: "L", 2: "LA", 4: "RGBA"}.get(pixels.channels, "RGB"))
    except ValueError:
        raise bad_choice("fill", name, _FILLS) from None
    black, white = pixels.black_and_white
    return np.asarray(black + np.array(colour) / 255 * (white - black))
