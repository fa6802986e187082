"""Pictures as data URLs, and label maps at a picture's size."""

import base64
import io
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray

PLAIN_MODES = ("1", "L", "LA", "RGB", "RGBA", "I", "I;16", "I;16B", "F")
"""Those in which the numbers are brightnesses."""
_PHOTO_SIDE = 200


def plain_mode(image: PIL.Image.Image) -> str:
    """The mode in which a picture's numbers say how it looks."""
    # Pillow would clip a 16-bit picture to give it transparency.
    if image.has_transparency_data and not image.mode.startswith(("LA", "I")):
        return "RGBA"
    return image.mode if image.mode in PLAIN_MODES else "RGB"


def backed(image: PIL.Image.Image) -> PIL.Image.Image:
    """A photo with transparency on a chequerboard, since as a PNG it is ten times the size."""
    if image.mode != "RGBA" or max(image.size) < _PHOTO_SIDE:
        return image
    rows, columns = np.indices(image.size[::-1], sparse=True)
    side = max(image.size) // 45
    # Both greys are far enough from white and from black for a drawing in either to show.
    board = np.where((rows // side + columns // side) % 2, 170, 200).astype(np.uint8)
    ground = PIL.Image.fromarray(board).convert("RGBA")
    return PIL.Image.alpha_composite(ground, image).convert("RGB")


def to_url(image: PIL.Image.Image, lossy: bool = False) -> str:
    """A photo as JPEG. PNG keeps transparency, and the pixels of an image that will be enlarged."""
    kind = "jpeg" if image.mode == "RGB" and (lossy or max(image.size) >= _PHOTO_SIDE) else "png"
    file = io.BytesIO()
    image.save(file, kind, quality=88)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def to_element(image: PIL.Image.Image, subject: str) -> str:
    """A picture with an explanation's tints on it, as HTML."""
    alt = f"{subject}, blue where it counts for the prediction and orange against"
    return f'<img src="{to_url(image)}" alt="{alt}" width="420" style="max-width:100%">'


def from_url(url: str) -> PIL.Image.Image:
    return PIL.Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))


def resized(values: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """The nearest values on a grid of another shape. Any further axes are left alone."""
    for axis, new in enumerate(shape):
        nearest = (2 * np.arange(new) + 1) * values.shape[axis] // (2 * new)
        values = values.take(nearest, axis=axis)
    return values
