"""What a region or a window looks like, read from an explanation alone.

Each look is a point on a fixed scale, where a distance of about one half separates things that a
person would call different. Histograms enter as square roots, so their distance is Hellinger's.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

import numpy as np
from msgspec import to_builtins

from ..explanation import Explanation
from ..export.report import display
from ..samples import Floats

_SIDE = 160
_THUMBNAIL = 48
# A region of an image this small is a few flat pixels, and only its place tells it from the rest.
_TINY = 32
_ROWS, _COLUMNS = ("top", "middle", "bottom"), ("left", "centre", "right")
_COLOURS = {
    "black": (15, 15, 15),
    "dark grey": (75, 75, 75),
    "grey": (140, 140, 140),
    "white": (235, 235, 235),
    "red": (200, 35, 35),
    "orange": (230, 135, 40),
    "brown": (115, 70, 40),
    "beige": (195, 160, 125),
    "yellow": (235, 220, 60),
    "green": (60, 155, 65),
    "cyan": (70, 200, 210),
    "blue": (50, 95, 205),
    "dark blue": (30, 45, 90),
    "purple": (150, 55, 170),
    "pink": (240, 110, 200),
}


@dataclass(frozen=True)
class Appearance:
    point: Floats
    words: str


class Appearances(Protocol):
    def look(self, feature: int) -> Appearance: ...

    def thumbnail(self, feature: int | None) -> str:
        """A small picture of one feature, or of the whole instance, as a data URL."""


def _spread(values: Floats, bins: int) -> Floats:
    """Each value from 0 to 1 shared between its two nearest bins, so that no edge splits a look."""
    places = np.clip(values, 0, 1)[..., None] * (bins - 1)
    return np.asarray(np.maximum(0, 1 - np.abs(places - np.arange(bins))))


def _colour(pixels: Floats) -> str:
    gaps = np.array(list(_COLOURS.values())) / 255 - np.median(pixels, axis=0)
    # A wrong hue misleads more than a wrong lightness.
    return list(_COLOURS)[int((gaps.mean(axis=1) ** 2 + 6 * gaps.var(axis=1)).argmin())]


class Regions:
    def __init__(self, explanation: Explanation) -> None:
        from ..pictures import from_url, resized

        assert explanation.segments is not None
        self._picture = from_url(to_builtins(display(explanation).instance)["picture"]).convert(
            "RGB"
        )
        self._picture.thumbnail((_SIDE, _SIDE))
        self._pixels = np.asarray(self._picture) / 255
        self._labels = resized(explanation.segments, self._pixels.shape[:2])
        self._segments = explanation.segments

    def _inside(self, feature: int) -> tuple[Any, Any]:
        rows, columns = np.nonzero(self._labels == feature)
        if len(rows):
            return rows, columns
        # The region is too thin to survive the shrinking.
        places = np.nonzero(self._segments == feature)
        sizes = zip(places, self._labels.shape, self._segments.shape, strict=True)
        rows, columns = (place * new // old for place, new, old in sizes)
        return rows, columns

    def look(self, feature: int) -> Appearance:
        rows, columns = self._inside(feature)
        height, width = self._labels.shape
        colours = self._pixels[rows, columns]
        red, green, blue = (_spread(channel, 4) for channel in colours.T)
        palette = np.einsum("pr,pg,pb->rgb", red, green, blue).ravel() / len(rows)
        steps = []
        for drop, shift in ((0, 1), (1, 0), (1, 1), (1, -1)):
            beside = np.minimum(rows + drop, height - 1), np.clip(columns + shift, 0, width - 1)
            # A region's own outline is an edge with its neighbour, and not part of its texture.
            own = self._labels[beside] == feature
            steps.append(np.abs(self._pixels[beside] - colours).max(axis=1) * own)
        contrast = np.max(steps, axis=0)
        texture = _spread(np.sqrt(contrast / 0.6), 4).mean(axis=0)
        grain = np.mean(steps, axis=1) / (contrast.mean() + 0.03)
        # Lettering is the same thing on any ground, so colour counts less where edges are strong.
        busy = float(np.clip(np.quantile(contrast, 0.85) / 0.3, 0, 1))
        rich = np.hstack([np.sqrt(palette) * (1 - 0.6 * busy), 0.6 * np.sqrt(texture), 0.5 * grain])
        down, across = (rows.mean() + 0.5) / height, (columns.mean() + 0.5) / width
        plain = np.hstack([0.55 * colours.mean(axis=0), 2 * down, 2 * across])
        # Both kinds of look share one space, so that a list may mix sizes of image.
        if max(height, width) <= _TINY:
            place = f"{_ROWS[int(3 * down)]} {_COLUMNS[int(3 * across)]}"
            return Appearance(np.hstack([0 * rich, plain]), f"{_colour(colours)}, {place}")
        feel = "smooth" if busy < 0.25 else "textured" if busy < 0.8 else "sharp-edged"
        return Appearance(np.hstack([rich, 0 * plain]), f"{feel} {_colour(colours)}")

    def thumbnail(self, feature: int | None) -> str:
        from PIL import Image, ImageOps

        from ..pictures import to_url

        if feature is None:
            side = min(_THUMBNAIL, *self._picture.size)
            return to_url(ImageOps.fit(self._picture, (side, side)))
        rows, columns = self._inside(feature)
        inside = np.zeros(self._labels.shape, dtype=bool)
        inside[rows, columns] = True
        faded = np.where(inside[..., None], self._pixels, 0.35 * self._pixels + 0.33)
        height, width = self._labels.shape
        side = max(np.ptp(rows), np.ptp(columns)) + 5
        side = min(_SIDE if max(height, width) <= _TINY else side, height, width)
        top, left = (
            int(np.clip((at.min() + at.max() + 1 - side) // 2, 0, length - side))
            for at, length in ((rows, height), (columns, width))
        )
        crop = Image.fromarray((255 * faded[top : top + side, left : left + side]).astype(np.uint8))
        crop.thumbnail((_THUMBNAIL, _THUMBNAIL))
        return to_url(crop)


class Windows:
    """An explanation keeps a signal's outline, so a look is that of level, swing and shape."""

    def __init__(self, explanation: Explanation) -> None:
        view = to_builtins(display(explanation).instance)
        self._tracks: Floats = np.array(view["tracks"])
        length = self._tracks.shape[2]
        starts = [min(math.floor(edge * length + 0.01), length - 1) for edge in view["edges"]]
        ends = pairwise([*starts[:-1], length])
        self._spans = [slice(start, max(stop, start + 1)) for start, stop in ends]

    def look(self, feature: int) -> Appearance:
        channels = np.zeros((6, 9))
        for parts, (low, high) in zip(channels, self._tracks, strict=False):
            span, middle = self._spans[feature], (low + high) / 2
            line, usual = middle[span], np.median(middle)
            power = np.abs(np.fft.rfft(line - line.mean(), max(len(line), 8))[1:]) ** 2
            bands = [np.sqrt(2 * band.sum()) / len(line) for band in np.array_split(power, 4)]
            third = max(1, len(line) // 3)
            parts[:] = (
                1.5 * (line.mean() - usual),
                high[span].max() - usual,
                low[span].min() - usual,
                (high[span] - low[span]).mean(),
                0.7 * (line[-third:].mean() - line[:third].mean()),
                *(2.5 * band for band in bands),
            )
        top, bottom = channels[np.abs(channels).sum(axis=1).argmax(), 1:3].tolist()
        swing = "flat" if top - bottom < 0.2 else "gentle" if top - bottom < 0.55 else "strong"
        side = "high" if top + bottom > 0.3 else "low" if top + bottom < -0.3 else "centred"
        return Appearance(channels.ravel(), f"{swing}, {side}")

    def thumbnail(self, feature: int | None) -> str:
        from PIL import Image, ImageDraw

        from ..pictures import to_url

        part = self._tracks if feature is None else self._tracks[:, :, self._spans[feature]]
        low, high = (2 + (1 - part[np.ptp(part, axis=(1, 2)).argmax()]) * (_THUMBNAIL - 4)).tolist()
        across = np.linspace(1, _THUMBNAIL - 2, len(low)).tolist()
        outline = [*zip(across, high, strict=True), *zip(across[::-1], low[::-1], strict=True)]
        picture = Image.new("LA", (_THUMBNAIL, _THUMBNAIL))
        pen = ImageDraw.Draw(picture)
        pen.polygon(outline, fill=(128, 255))
        pen.line(outline, fill=(128, 255), width=2)
        return to_url(picture)


APPEARANCES: dict[str, Callable[[Explanation], Appearances]] = {"image": Regions, "signal": Windows}
