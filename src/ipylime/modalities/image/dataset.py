"""Many images, whose regions are matched by colour and texture.

Histograms enter an appearance as square roots, so their distance is Hellinger's.
"""

from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np

from ...samples import Floats, Indices
from ..dataset import Appearance, Dataset, Entry
from .view import ImageView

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


def _spread(values: Floats, bins: int) -> Floats:
    """Each value from 0 to 1 shared between its two nearest bins, so that no edge splits a look."""
    places = np.clip(values, 0, 1)[..., None] * (bins - 1)
    return np.asarray(np.maximum(0, 1 - np.abs(places - np.arange(bins))))


def _colours(pixels: Floats) -> list[str]:
    gaps = np.array(list(_COLOURS.values())) / 255 - pixels[:, None]
    # A wrong hue misleads more than a wrong lightness.
    nearest = (gaps.mean(axis=2) ** 2 + 6 * gaps.var(axis=2)).argmin(axis=1)
    return list(map(list(_COLOURS).__getitem__, nearest.tolist()))


def _shades(pixels: Floats) -> list[str]:
    """Names for a region's colour, the plainest first."""
    usual = np.median(pixels, axis=0)
    [name] = _colours(usual[None])
    some = _colours(pixels[:: max(1, len(pixels) // 100)])
    others = Counter(other for other in some if other != name).most_common(1)
    mixtures = [f"{name} and {other}" for other, count in others if count > len(some) / 5]
    lighter = usual.mean() > np.mean(_COLOURS[name]) / 255
    return [name, *mixtures, f"{'lighter' if lighter else 'darker'} {name}"]


class ImageEntry(Entry[ImageView]):
    @cached_property
    def _picture(self) -> Any:
        from ...pictures import from_url

        picture = from_url(self.view.picture).convert("RGB")
        picture.thumbnail((_SIDE, _SIDE))
        return picture

    @cached_property
    def _pixels(self) -> Floats:
        return np.asarray(np.asarray(self._picture) / 255)

    @cached_property
    def _labels(self) -> Indices:
        from ...pictures import resized

        return resized(self.view.upright(self.segments), self._pixels.shape[:2])

    def _inside(self, feature: int) -> tuple[Any, Any]:
        rows, columns = np.nonzero(self._labels == feature)
        if len(rows):
            return rows, columns
        # The region is too thin to survive the shrinking.
        upright = self.view.upright(self.segments)
        places = np.nonzero(upright == feature)
        sizes = zip(places, self._labels.shape, upright.shape, strict=True)
        rows, columns = (place * new // old for place, new, old in sizes)
        return rows, columns

    def identify(self, feature: int) -> Appearance:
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
        # Both kinds of appearance share one space, so that a list may mix sizes of image.
        if max(height, width) <= _TINY:
            place = f"{_ROWS[int(3 * down)]} {_COLUMNS[int(3 * across)]}"
            return Appearance(
                np.hstack([0 * rich, plain]),
                tuple(f"{shade}, {place}" for shade in _shades(colours)),
            )
        feel = "smooth" if busy < 0.25 else "textured" if busy < 0.8 else "sharp-edged"
        return Appearance(
            np.hstack([rich, 0 * plain]), tuple(f"{feel} {shade}" for shade in _shades(colours))
        )

    def thumbnail(self, feature: int | None) -> str:
        from PIL import Image, ImageOps

        from ...pictures import to_url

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


class ImageDataset(Dataset):
    entry_type, noun, has_concepts = ImageEntry, "image", True

    def _unstack(self, X: Any) -> Any:
        if X.ndim == 2:
            raise self._not_several(X)
        return X
