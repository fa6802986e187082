"""An image or a signal with its weights painted on."""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import PIL.Image
import PIL.ImageDraw

from ..pictures import from_url, resized
from .summary import colour, tints

if TYPE_CHECKING:
    from ..explanation import Explanation


def image(explanation: "Explanation") -> PIL.Image.Image:
    """The selected regions tinted and outlined, and the rest dimmed."""
    from scipy.ndimage import maximum_filter, minimum_filter

    assert explanation.segments is not None
    picture = from_url(explanation._display["instance"]["picture"]).convert("RGB")
    if (zoom := 480 // max(picture.size)) > 1:
        size = zoom * picture.width, zoom * picture.height
        picture = picture.resize(size, PIL.Image.Resampling.NEAREST)
    labels = resized(explanation.segments, (picture.height, picture.width))
    effects, strength = tints(explanation)
    chosen = strength > 0
    paint = np.array([colour(effect) for effect in effects]) * chosen[:, None]
    opacity = np.where(chosen, 0.04 + 0.2 * strength, 0.3 * chosen.any())[labels]
    edges = maximum_filter(labels, 4) != minimum_filter(labels, 4)
    opacity = np.where(edges & chosen[labels], 0.5 + 0.5 * strength.max(), opacity)[..., None]
    painted = np.asarray(picture) * (1 - opacity) + paint[labels] * opacity
    return PIL.Image.fromarray(painted.astype(np.uint8))


def signal(explanation: "Explanation") -> PIL.Image.Image:
    """The waveform over its tinted windows, on a transparent ground."""
    view = explanation._display["instance"]
    width, band = 1200, max(120, 360 // len(view["tracks"]))
    picture = PIL.Image.new("RGBA", (width, band * len(view["tracks"])))
    pen, (effects, strength) = PIL.ImageDraw.Draw(picture), tints(explanation)
    windows = list(pairwise(view["edges"]))
    for index in np.flatnonzero(strength):
        start, stop = windows[index]
        tint = (*colour(effects[index]), round(25 + 130 * strength[index]))
        pen.rectangle((start * width, 0, stop * width, picture.height), fill=tint)
    for row, bounds in enumerate(view["tracks"]):
        low, high = band * (row + 0.95 - 0.9 * np.array(bounds))
        xs = (np.arange(len(low)) + 0.5) * width / len(low)
        outline = [*zip(xs, high, strict=True), *zip(xs[::-1], low[::-1], strict=True)]
        pen.polygon(outline, fill="#6b7480")
        pen.line(outline, fill="#6b7480", width=2)
    return picture


DRAWINGS = {"image": image, "signal": signal}
