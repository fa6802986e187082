"""An image as the user gave it: its array, its layout, and how it looks."""

import os
import re
from typing import Any

import numpy as np
import PIL.Image
import PIL.ImageOps
from numpy.typing import NDArray

from ...limits import Limit
from ...pictures import PLAIN_MODES, plain_mode
from ..arrays import require_numbers, unwrap


class Pixels:
    """A private copy of the image's array, and the way back to what the model expects."""

    def __init__(self, x: Any) -> None:
        self._pil: PIL.Image.Image | None = None
        if isinstance(x, str | os.PathLike):
            x = self._pil = _read(x)
        elif isinstance(x, PIL.Image.Image):
            Limit.PIXELS.check(x.width * x.height)
            x = self._pil = PIL.ImageOps.exif_transpose(x)
        array, self._wrap = unwrap(x)
        require_numbers(array, "image")
        self._batched = array.ndim == 4 and len(array) == 1
        array = array[0] if self._batched else array
        if array.ndim not in (2, 3):
            raise ValueError(
                f"An array of shape {array.shape} is not one image.\n"
                "Pass (height, width), (height, width, channels) or (channels, height, width)."
            )
        self.channel_axis = None if array.ndim == 2 else self._find_channels(array.shape, x)
        self.height, self.width, self.channels = self.planes(array).shape
        Limit.PIXELS.check(self.height * self.width)
        self.array = np.array(array, order="C")
        self._range = float(self.array.min()), float(self.array.max())
        if not np.isfinite(self._range).all():
            raise ValueError("The image holds NaN or infinity.\nReplace them with np.nan_to_num.")

    def _find_channels(self, shape: tuple[int, ...], x: Any) -> int:
        first, last = shape[0] in (1, 3, 4), shape[2] in (1, 3, 4)
        if self._pil is not None or (first and last):
            return 0 if hasattr(x, "detach") else 2
        return 0 if first or (not last and shape[0] < shape[2]) else 2

    def planes(self, array: NDArray[Any]) -> NDArray[Any]:
        """A (height, width, channels) view of an array in this image's layout."""
        if self.channel_axis is None:
            return array[..., None]
        return np.moveaxis(array, self.channel_axis, 2)

    def batch(self, arrays: NDArray[Any]) -> Any:
        return self._wrap(arrays) if self._pil is None else [self._as_pil(one) for one in arrays]

    def instance(self, arrays: NDArray[Any]) -> Any:
        return self.batch(arrays) if self._batched else self.batch(arrays)[0]

    def _as_pil(self, array: NDArray[Any]) -> PIL.Image.Image:
        assert self._pil is not None
        if self._pil.mode in PLAIN_MODES and "transparency" not in self._pil.info:
            return PIL.Image.fromarray(array)
        image = self._pil.copy()
        # Mode "1" packs eight pixels into a byte, and its array does not.
        image.frombytes(array.tobytes(), "raw", "1;8" if image.mode == "1" else image.mode)
        return image

    def in_rgb(self) -> "Pixels | None":
        """An RGB copy, if the numbers are palette entries, inks or the like."""
        unusual = self._pil is not None and self._pil.mode not in PLAIN_MODES
        return Pixels(self._pil.convert("RGB")) if self._pil and unusual else None

    def from_rgb(self, array: NDArray[Any]) -> NDArray[Any]:
        assert self._pil is not None
        image = PIL.Image.fromarray(array)
        if self._pil.mode in ("P", "PA"):
            palette = PIL.Image.new("P", (1, 1))
            palette.putpalette(self._pil.getpalette() or [])
            image = image.quantize(palette=palette, dither=PIL.Image.Dither.NONE)
        return np.array(image.convert(self._pil.mode))

    @property
    def black_and_white(self) -> tuple[float, float]:
        """The numbers that are drawn darkest and brightest."""
        low, high = self._range
        # Very dark bytes are more often a small scale, such as the digits' 0 to 16, than a night.
        dark = high <= 32 and not (self.array.dtype == np.uint8 and low == high)
        if low >= 0 and high <= 255 and not dark:
            return 0, 255
        return (0, 1) if low >= 0 and (0.2 < high <= 1 or high == 0) else (low, high)

    def picture(self, side: int, array: NDArray[Any] | None = None) -> PIL.Image.Image:
        """The image, or another array in its layout, for the screen."""
        array = self.array if array is None else array
        if rgb := self.in_rgb():
            return rgb.picture(side, np.asarray(self._as_pil(array).convert("RGB")))
        return self._render(array, side, self.black_and_white, alpha=self.channels in (2, 4))

    def stretched(self, side: int) -> NDArray[np.uint8]:
        """RGB at full contrast, and so the same whatever the scale of the numbers."""
        if rgb := self.in_rgb():
            return rgb.stretched(side)
        return np.asarray(self._render(self.array, side, None, alpha=False))

    def _render(
        self, array: NDArray[Any], side: int, levels: tuple[float, float] | None, *, alpha: bool
    ) -> PIL.Image.Image:
        stride = max(1, max(self.height, self.width) // (2 * side))
        bands = [0, 1, 2] if self.channels >= 3 else [0, 0, 0]
        planes = self.planes(array)[::stride, ::stride, bands + [-1] * alpha]
        planes = planes.astype(np.float32 if planes.itemsize < 4 else float)
        low, high = levels or (planes.min(), planes.max())
        # The extra thousandth stops rounding errors from deciding the exact halves.
        scaled = (planes - low) * (255 / ((high - low) or 1)) + 0.501
        image = PIL.Image.fromarray(np.ascontiguousarray(scaled.clip(0, 255), dtype=np.uint8))
        image.thumbnail((side, side))
        return image


def _read(path: str | os.PathLike[str]) -> PIL.Image.Image:
    """A file as it looks: upright, and in RGB or RGBA if it was stored with a palette or inks."""
    try:
        file = PIL.Image.open(path)
    except PIL.UnidentifiedImageError:
        raise ValueError(
            f"{os.fspath(path)!r} is neither an image nor a WAV file.\n"
            "Load it, and pass the text, the table row, or the array with its sample_rate."
        ) from None
    except (PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning) as error:
        # Pillow gives the size only in its message.
        try:
            Limit.PIXELS.check(int(re.findall(r"\d+", str(error))[0]))
        except ValueError as refusal:
            raise refusal from None
        raise
    with file:
        Limit.PIXELS.check(file.width * file.height)
        image = PIL.ImageOps.exif_transpose(file)
    return image if image.mode == plain_mode(image) else image.convert(plain_mode(image))
