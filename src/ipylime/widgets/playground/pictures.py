"""The background as an image, and the whole scene as one for pages that run no script."""

import numpy as np
from PIL import Image, ImageDraw

from ...sampling.scatter import CORNER
from .local import Local
from .surface import SHAPE, Landscape

_SIZE = (1200, 800)
_BANDS = 5
# Between the light and the dark theme's colours, since one translucent image serves both.
_BLUE, _ORANGE, _EDGE = (56, 132, 244), (244, 134, 36), (128, 134, 144)


def background(landscape: Landscape) -> Image.Image:
    """Bands that deepen into the blue and into the orange, with the boundary drawn."""
    depths = -landscape.depths if landscape.orange else landscape.depths
    above = (depths / (np.abs(depths).max() or 1)).astype(np.float32).reshape(SHAPE)
    fine = np.asarray(Image.fromarray(above).resize(_SIZE, Image.Resampling.BILINEAR))
    bands = np.clip(np.ceil(fine * _BANDS) + _BANDS - 1, 0, 2 * _BANDS - 1).astype(np.uint8)
    blue = fine > 0
    bands[1:-2, 1:-2][(blue[3:, 1:-2] != blue[:-3, 1:-2]) | (blue[1:-2, 3:] != blue[1:-2, :-3])] = (
        2 * _BANDS
    )
    alphas = [16 + 15 * band for band in range(_BANDS)]
    colours = [
        *((*_ORANGE, a) for a in alphas[::-1]),
        *((*_BLUE, a) for a in alphas),
        (*_EDGE, 200),
    ]
    image = Image.fromarray(bands)
    image.putpalette([channel for colour in colours for channel in colour], "RGBA")
    return image


def scene(local: Local) -> Image.Image:
    image = Image.new("RGBA", _SIZE, "white")
    image.alpha_composite(background(local.landscape).convert("RGBA"))
    pen, unit = ImageDraw.Draw(image), _SIZE[1] / 2
    places = (local.points * [1, -1] + CORNER) * unit
    for index in np.argsort(local.proximity):
        (x, y), r = places[index], 3 + 9 * local.proximity[index] ** 0.5
        colour = "#2470e0" if local.blue[index] else "#d9690a"
        pen.ellipse((x - r, y - r, x + r, y + r), colour, "white")
    if (ends := local.ends) is not None:
        start, stop = (ends * [1, -1] + CORNER) * unit
        stops = np.linspace(start, stop, 2 + 2 * int(np.linalg.norm(stop - start) / 40))
        for dash in stops.reshape(-1, 4):
            pen.line(dash.tolist(), "#1b1f24", 6)
    x, y = places[0]
    for colour, reach, width in (("white", 26, 16), ("#1b1f24", 22, 8)):
        pen.line((x - reach, y, x + reach, y), colour, width)
        pen.line((x, y - reach, x, y + reach), colour, width)
    return image.reduce(2)
