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
from ..axes import axis_names, read_axes
from ..raster.raster import Raster, render
from .guesses import SPANS, guess_axes


class Pixels(Raster):
    """The image's array, and the way back to what the model expects."""

    def __init__(self, x: Any, axes: Any = None) -> None:
        self._pil: PIL.Image.Image | None = None
        if isinstance(x, str | os.PathLike):
            x = self._pil = _read(x)
        elif isinstance(x, PIL.Image.Image):
            Limit.PIXELS.check(x.width * x.height)
            x = self._pil = PIL.ImageOps.exif_transpose(x)
        array, self._wrap = unwrap(x)
        require_numbers(array, "image")
        self._batched = array.ndim == 4 and len(array) == 1 and axes is None
        array = array[0] if self._batched else array
        picture = self._pil is not None
        self.guessed = axes is None and not picture
        if axes is None or picture:
            names = guess_axes(array.shape, tensor=hasattr(x, "detach"), picture=picture)
        else:
            names = read_axes(axes, array.shape, "image", SPANS)
        if picture and axes is not None and axis_names(axes) != names:
            raise ValueError(
                f"axes={axis_names(axes)} does not suit a picture, whose axes are {names}.\n"
                "Leave axes out, or pass an array."
            )
        Limit.PIXELS.check(array.shape[names.index("height")] * array.shape[names.index("width")])
        super().__init__(array, names, "image")
        self.height, self.width = self.size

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

    def picture(self, side: int, array: NDArray[Any] | None = None) -> PIL.Image.Image:
        """The image, or another array in its layout, for the screen."""
        array = self.array if array is None else array
        if rgb := self.in_rgb():
            return rgb.picture(side, np.asarray(self._as_pil(array).convert("RGB")))
        return render(self.planes(array), side, self.black_and_white, alpha=self.channels in (2, 4))

    def stretched(self, side: int) -> NDArray[np.uint8]:
        """RGB at full contrast, and so the same whatever the scale of the numbers."""
        if rgb := self.in_rgb():
            return rgb.stretched(side)
        return np.asarray(render(self.planes(self.array), side, None))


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
