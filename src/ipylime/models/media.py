"""Pictures and sound in the forms that pretrained networks read."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Holds, Layout
from ..readable import listing, number
from .arrays import as_array, channels_first, upright
from .predictor import UnsuitableInputError

Note = Callable[[str], None]

_MODES = {1: "L", 3: "RGB", 4: "RGBA"}
_WANTED = {
    "strings": ("texts", "a string"),
    "pixels": ("images", "a PIL image, an array of pixels or the path of a picture"),
    "waves": ("signals", "the path of a WAV file, or an array with sample_rate="),
}


def require(layout: Layout, holds: Holds) -> None:
    if layout.holds not in (holds, "anything"):
        wanted, example = _WANTED[holds]
        if layout.slots:
            raise UnsuitableInputError(
                f"This model reads one {wanted.removesuffix('s')}, and the instance has the parts "
                f"{listing(slot.name for slot in layout.slots)}.\n"
                f"Pass {example}, or a function that joins the parts and then calls the model."
            )
        raise UnsuitableInputError(
            f"This model reads {wanted}, not {layout.noun}s.\nPass {example}."
        )


def lone_part(batch: Any, layout: Layout, holds: Holds) -> tuple[Any, Layout]:
    """The batch for a model that reads one thing, which may be an instance's only part."""
    if len(layout.slots) == 1:
        batch, layout = layout.slots[0].of(batch), layout.slots[0].layout
    require(layout, holds)
    return batch, layout


def unit_pixels(array: NDArray[Any], note: Note) -> NDArray[Any]:
    """8-bit and 16-bit pixels as floats from 0 to 1. Other numbers are the user's own choice."""
    if array.dtype not in (np.uint8, np.uint16):
        return array
    white = np.iinfo(array.dtype).max
    note(
        f"The pixels were divided by {white} for the model, and not normalised. If it was "
        "trained on other values, pass the image as floats, prepared as in training."
    )
    return np.asarray(array / np.float32(white))


def declared_bands(shape: Sequence[int | None] | None) -> int | None:
    """The number of colour channels in the shape of a model's input."""
    if shape is None or len(shape) not in (2, 3):
        return None
    return 1 if len(shape) == 2 else next((n for n in (shape[2], shape[0]) if n in _MODES), None)


def in_bands(batch: Any, layout: Layout, bands: int | None, note: Note) -> tuple[Any, Layout]:
    """PIL pictures as they look, not as inks or palette entries, in this many colour channels."""
    mode = getattr(batch[0], "mode", None) if isinstance(batch, list) else None
    # Pillow clips 16-bit and float pictures when it converts them.
    if layout.holds != "pixels" or mode is None or mode.startswith(("I", "F")):
        return batch, layout
    from ..pictures import plain_mode

    wanted = _MODES.get(bands or 0) or plain_mode(batch[0])
    if wanted == mode:
        return batch, layout
    if wanted == "L" and mode not in ("1", "LA"):
        note("The picture was made grey, since the model reads one channel.")
    if wanted != "RGBA" and batch[0].has_transparency_data:
        note("The picture's transparency was dropped, since the model has no channel for it.")
    pictures = [one.convert(plain_mode(one)).convert(wanted) for one in batch]
    return pictures, replace(layout, channel_axis=None if wanted == "L" else 2)


class Pictures:
    """Makes RGB pictures of a batch. Its scale is set by the instance, so hiding cannot move it."""

    def __init__(self, note: Note) -> None:
        self._note = note
        self._levels: tuple[float, float] | None = None

    def __call__(self, batch: Any, layout: Layout) -> list[Any]:
        import PIL.Image

        batch, layout = lone_part(batch, layout, "pixels")
        # Pillow clips 16-bit and float pictures when it converts them.
        if isinstance(batch[0], PIL.Image.Image) and not batch[0].mode.startswith(("I", "F")):
            return [picture.convert("RGB") for picture in batch]
        if layout.holds == "anything":
            return list(batch)
        planes = np.moveaxis(upright(as_array(batch), layout), 1, -1)
        planes = planes[..., :3] if planes.shape[-1] >= 3 else planes[..., [0, 0, 0]]
        if planes.dtype == np.uint8:
            return [PIL.Image.fromarray(one) for one in planes]
        black, white = self._levels = self._levels or self._find_levels(planes[0])
        scaled = ((one.astype(np.float32) - black) * (255 / (white - black)) for one in planes)
        return [PIL.Image.fromarray(one.round().clip(0, 255).astype(np.uint8)) for one in scaled]

    def _find_levels(self, image: NDArray[Any]) -> tuple[float, float]:
        low, high = float(image.min()), float(image.max())
        if image.dtype == np.uint16:
            return 0, 65535
        if low >= 0 and high <= 255:
            return 0, (1 if high < 1.001 else 255)
        self._note(
            f"The pixels run from {number(low)} to {number(high)}, and were stretched from black "
            "to white for the model's image processor. Pass the picture before any normalising."
        )
        return low, max(high, low + 1e-6)


def sounds(batch: Any, layout: Layout, rate: int, note: Note) -> list[NDArray[Any]]:
    """Mono floats from -1 to 1, at the model's sample rate."""
    batch, layout = lone_part(batch, layout, "waves")
    tracks = channels_first(as_array(batch), layout)
    waves = tracks.mean(axis=1, dtype=np.float32)
    if tracks.dtype.kind in "iu" and tracks.dtype.itemsize <= 4:
        half = 2.0 ** (8 * tracks.dtype.itemsize - 1)
        waves = waves / half - (tracks.dtype.kind == "u")
    own = None if layout.sample_rate is None else round(layout.sample_rate)
    if own is None:
        note(f"The sound is taken to be at the model's {rate:,} Hz. If not, pass sample_rate.")
    elif own != rate:
        from scipy.signal import resample_poly

        note(f"The sound was resampled from {own:,} Hz to the {rate:,} Hz that the model reads.")
        common = math.gcd(own, rate)
        waves = resample_poly(waves, rate // common, own // common, axis=1)
    return list(waves.astype(np.float32))
